import type { Format } from "../events.ts";
import type { ReadSettings } from "../options.ts";
import type { Found } from "../turns/turn.ts";
import type { JsonRecord } from "./records.ts";

/** One way of laying out messages in JSON. */
export interface Shape {
  readonly format: Format;
  matches(value: unknown, settings: ReadSettings): boolean;
  /** Once one record has matched, a reader gets all the rest of the file, whatever they are. */
  reader(settings: ReadSettings, file: string): RecordReader;
}

/** Every record has to give a turn or a skip, at once or by the end. */
export interface RecordReader {
  read(record: JsonRecord): Iterable<Found>;
  end?(): Iterable<Found>;
}
