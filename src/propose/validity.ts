import { countOf, DURATION, type TimePhrase } from "../domain/dates.ts";
import { Calendar, type Unit } from "../domain/dates-calendar.ts";
import type { Clause } from "../domain/language/clauses.ts";
import type { Proposal } from "../domain/proposal.ts";
import type { LocalTime } from "../domain/time.ts";

type Validity = Pick<Proposal, "validFrom" | "validTo">;

const OPENS = /\b(?:since|as of|as from|starting(?: from| on| in)?|effective|from)(?: the| early| late| mid)?[ -]$/i;
const CLOSES =
  /\b(?:until|till|til|through|thru|for(?= the)|from .{3,24} to)(?: the| early| late| mid| end of| rest of)*[ -]$/i;
const PRESENT_PERIOD = /^(?:today|tonight|this (?:morning|afternoon|evening|week|weekend|month))$/i;
const LASTING = new RegExp(String.raw`\bfor (?:another |about |just |only )?${DURATION}\b`, "i");
const LASTING_CHANGE = /\b(?:now|from|starting|as of|new|anymore|no longer)\b/i;

/** When a unit began and stops holding, as far as it says so. */
export function validityOf(
  text: string,
  main: Clause | undefined,
  times: readonly TimePhrase[],
  said: LocalTime,
): Validity {
  if (!main || (main.mood !== "assertion" && main.mood !== "request")) return {};
  const after = (cue: RegExp): TimePhrase | undefined =>
    times.find(({ start }) => cue.test(text.slice(Math.max(0, start - 40), start)));
  const done = main.tense === "past" || main.tense === "perfect";
  const opening = after(OPENS);
  const happened = done && times.length === 1 && !after(/\b(?:to|for|until|by) $/i) ? times[0] : undefined;
  const from = opening ?? (happened && happened.period.from <= said.at ? happened : undefined);
  const starts = from && (main.mood === "assertion" || from.period.from > said.at);
  const validFrom =
    starts && (done || !/\bfrom $/i.test(text.slice(0, from.start)) || after(CLOSES) || from.start < 8)
      ? from.period.from
      : undefined;
  const validTo = done ? undefined : (after(CLOSES)?.period.to ?? endOfState(text, main, times, said));
  return {
    ...(validFrom !== undefined && { validFrom }),
    ...(validTo !== undefined && validTo > (validFrom ?? said.at) && { validTo }),
  };
}

/** "I'm in Rome this week", "I'm on crutches for six weeks". */
function endOfState(text: string, main: Clause, times: readonly TimePhrase[], said: LocalTime): number | undefined {
  const passing = main.subject.type === "self" && main.tense === "present" && !main.negated;
  const state =
    (main.verb === "be" && /^(?:in|at|on|off|away|out|sick|ill|home|busy)$/.test(main.rest[0]?.text ?? "")) ||
    (main.progressive && /^(?:stay|visit|work|travel|live|take)$/.test(main.verb));
  if (!passing || !state || LASTING_CHANGE.test(text)) return undefined;
  const [, count, unit] = LASTING.exec(text) ?? [];
  if (unit) return new Calendar(said).shifted(unit.toLowerCase() as Unit, countOf(count)).to;
  return times.find(({ start, end }) => PRESENT_PERIOD.test(text.slice(start, end)))?.period.to;
}
