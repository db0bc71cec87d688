import type { Format } from "../events.ts";
import type { Settings } from "../options.ts";
import type { Found } from "../turns/turn.ts";
import type { JsonRecord } from "./records.ts";

/** One way of laying out messages in JSON. */
export interface Shape {
  readonly format: Format;
  matches(value: unknown, settings: Settings): boolean;
  /** Once one record has matched, a reader gets all the rest of the file, whatever they are. */
  reader(settings: Settings, file: string): Reader;
}

/** Every record has to give a turn or a skip, at once or by the end. */
export interface Reader {
  read(record: JsonRecord): Iterable<Found>;
  end?(): Iterable<Found>;
}
