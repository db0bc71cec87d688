import type { Format } from "../events.ts";
import type { Settings } from "../options.ts";
import type { Found } from "../turns/turn.ts";
import type { JsonRecord } from "./records.ts";

/** One way of laying out messages in JSON. */
export interface Shape {
  readonly format: Format;
  matches(value: unknown, settings: Settings): boolean;
  /** Once one record has matched, this gets all the rest of the file, whatever they are. */
  read(record: JsonRecord, settings: Settings): Iterable<Found>;
}
