import { createRequire } from "node:module";
import type { Chrono, ParsedComponents } from "chrono-node";
import { DAY, type LocalTime, MINUTE, type Period } from "./time.ts";

const MAY_HOLD_DATE =
  /\b(?:yesterday|today|tonight|tomorrow|ago|(?:last|next|this) (?:night|week|month|year)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december|\d{4}-\d\d)/i;

let parser: Chrono | undefined;

/** The times that a text mentions, as whole days, months or years on the clock of whoever said it. */
export function datesIn(text: string, said: LocalTime): Period[] {
  if (!MAY_HOLD_DATE.test(text)) return [];
  parser ??= (createRequire(import.meta.url)("chrono-node/en") as { casual: Chrono }).casual;
  return parser
    .parse(text, { instant: new Date(said.at), timezone: said.utcOffset })
    .map(({ start }) => dayOf(start, said.utcOffset));
}

function dayOf(parts: ParsedComponents, utcOffset: number): Period {
  const from =
    Date.UTC(parts.get("year") ?? 0, (parts.get("month") ?? 1) - 1, parts.get("day") ?? 1) - utcOffset * MINUTE;
  return { from, to: from + DAY };
}
