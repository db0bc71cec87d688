import type { Proposal } from "../domain/proposal.ts";
import type { Instant, LocalTime } from "../domain/time.ts";
import { Calendar, type CalendarUnit } from "../text/dates/calendar.ts";
import { countOf, DURATION, type TimePhrase } from "../text/dates/dates.ts";
import type { Clause } from "../text/language/clauses.ts";

const OPENS =
  /(?:\b(?:since|as of|as from|starting(?: from| on| in)?|effective)|^from)(?: the| early| late| mid)?[ -]$/i;
const OPENS_RANGE = /\bfrom (?:the )?$/i;
const CLOSES =
  /\b(?:until|till|til|through|thru|for(?= the)|from .{3,24} to)(?: the| early| late| mid| end of| rest of)*[ -]$/i;
/** In "I moved it to Friday" the date is not when the moving was done. */
const AIMS_AT = /\b(?:to|for|until|by) $/i;
/** "Moving it from Monday to Friday" gives two dates and no period, and nor does "delayed until May". */
const RESCHEDULES =
  /\b(?:reschedul|mov|chang|postpon|push|shift)\w* .{0,40}\bfrom\b|\b(?:delayed|postponed|pushed(?: back)?|extended) (?:until|till)\b/i;
const WEEKDAY_ALONE = /^\w+days?\b\D*$/i;
const PRESENT_PERIOD = /^(?:today|tonight|this (?:morning|afternoon|evening|week|weekend|month))$/i;
const LASTING = new RegExp(String.raw`\bfor (?:another |about |just |only )?${DURATION}\b`, "i");
const FOR_GOOD = /\b(?:now|from|starting|as of|new|anymore|no longer)\b/i;

/** When a unit began and stops holding, as far as it says so. */
export function validTimeOf(
  text: string,
  main: Clause | undefined,
  times: readonly TimePhrase[],
  said: LocalTime,
): Pick<Proposal, "validFrom" | "validTo"> {
  if (!main || (main.mood !== "assertion" && main.mood !== "request")) return {};
  const after = (cue: RegExp): TimePhrase | undefined =>
    times.find(({ start }) => cue.test(text.slice(Math.max(0, start - 40), start)));
  if (main.tense === "past" || main.tense === "perfect") {
    const happened = after(OPENS) ?? (times.length === 1 && !after(AIMS_AT) ? times[0] : undefined);
    return happened && happened.period.from <= said.at ? { validFrom: happened.period.from } : {};
  }
  const closing = RESCHEDULES.test(text) ? undefined : after(CLOSES);
  // "From Friday night to Saturday" comes round every week.
  if (closing && after(OPENS_RANGE) && times.every(({ start, end }) => WEEKDAY_ALONE.test(text.slice(start, end))))
    return {};
  const start = (after(OPENS) ?? (closing && after(OPENS_RANGE)))?.period.from;
  // A past date sets a start only in an assertion, and not in a request such as "List my orders since May".
  const validFrom = main.mood === "assertion" || (start ?? 0) > said.at ? start : undefined;
  const end = closing?.period.to ?? endOfState(text, main, times, said);
  return { validFrom, validTo: (end ?? -Infinity) > (validFrom ?? said.at) ? end : undefined };
}

/** "I'm in Rome this week", "I'm on crutches for six weeks". */
function endOfState(text: string, main: Clause, times: readonly TimePhrase[], said: LocalTime): Instant | undefined {
  const { subject, tense, negated, verb, rest, progressive } = main;
  if (subject.type !== "self" || tense !== "present" || negated) return undefined;
  const passing = progressive
    ? /^(?:stay|visit|work|travel|live|take)$/.test(verb)
    : verb === "be" && /^(?:in|at|on|off|away|out|sick|ill|home|busy)$/.test(rest[0]?.text ?? "");
  if (!passing || FOR_GOOD.test(text)) return undefined;
  const [, count, unit] = LASTING.exec(text) ?? [];
  if (unit) return new Calendar(said).shifted(unit.toLowerCase() as CalendarUnit, countOf(count)).to;
  return times.find(({ start, end }) => PRESENT_PERIOD.test(text.slice(start, end)))?.period.to;
}
