import { createRequire } from "node:module";
import type { Chrono, ParsedComponents } from "chrono-node";

/** A date as it is written, which may leave out its year. Months count from 0. */
export interface WrittenDate {
  readonly year?: number;
  readonly month: number;
  readonly day: number;
  /** More than 1 for a range such as "July 12-15". */
  readonly days: number;
}

/** Mid-year in a leap year, so that every date of the calendar exists. No result depends on it otherwise. */
const ANY_TIME = { instant: new Date("2024-07-01T12:00:00Z"), timezone: 0 };
const MOST_CACHED = 5000;

const cache = new Map<string, WrittenDate | undefined>();
let chrono: Chrono | undefined;

/** Reads one date such as "5th of March", "July 12-15, 2024" or "04/28". Slashed dates are month first if they can be. */
export function readWrittenDate(phrase: string): WrittenDate | undefined {
  if (cache.has(phrase)) return cache.get(phrase);
  // Loading takes longer than most commands run, and most text has no such date.
  chrono ??= (createRequire(import.meta.url)("chrono-node/en") as { casual: Chrono }).casual;
  const [result] = chrono.parse(phrase, ANY_TIME);
  const date = result?.start.isCertain("day") ? toWrittenDate(result.start, result.end ?? result.start) : undefined;
  if (cache.size >= MOST_CACHED) cache.clear();
  cache.set(Buffer.from(phrase).toString(), date);
  return date;
}

function toWrittenDate(start: ParsedComponents, end: ParsedComponents): WrittenDate {
  const day = start.get("day") ?? 1;
  return {
    year: start.isCertain("year") ? (start.get("year") ?? undefined) : undefined,
    month: (start.get("month") ?? 1) - 1,
    day,
    days: Math.max(1, (end.get("day") ?? day) - day + 1),
  };
}
