import type { Span } from "../../domain/proposal.ts";
import type { LocalTime, Period } from "../../domain/time.ts";
import { Calendar, type CalendarUnit } from "./calendar.ts";
import { FOREIGN_TIME, readForeignTime } from "./foreign.ts";
import { type Direction, directionAt, tenseAt } from "./tense.ts";
import { readWrittenDate } from "./written.ts";

export interface TimePhrase extends Span {
  readonly period: Period;
}

type Reader = (match: RegExpMatchArray, calendar: Calendar, direction: () => Direction) => Period | undefined;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "mon tue wed thu fri sat sun".split(" ");
/** First months, in the northern hemisphere. */
const SEASONS: Readonly<Record<string, number>> = { spring: 2, summer: 5, autumn: 8, fall: 8, winter: 11 };
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

const FULL_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december";
const MONTH = String.raw`(?:${FULL_MONTH}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)`;
const DAY_NUMBER = String.raw`\d\d?(?:st|nd|rd|th)?(?: ?[-–] ?\d\d?(?:st|nd|rd|th)?)?`;
const YEAR = String.raw`(?:19|20)\d\d`;
const SEASON = Object.keys(SEASONS).join("|");
const WHICH = "last|this past|past|previous|this coming|coming|next|this";
export const DURATION = String.raw`(\d{1,3}|an?|${NUMBERS.join("|")}|(?:a )?couple(?: of)?|(?:a )?few|several) (day|week|month|year)s?`;

export function countOf(word = "1"): number {
  const lower = word.toLowerCase();
  if (/couple/.test(lower)) return 2;
  if (/few|several/.test(lower)) return 3;
  return /^\d/.test(lower) ? Number(lower) : Math.max(1, NUMBERS.indexOf(lower));
}

const monthOf = (name = ""): number => MONTHS.indexOf(name.slice(0, 3).toLowerCase());
const unitOf = (name = ""): CalendarUnit => name.toLowerCase() as CalendarUnit;

function stepOf(which: string | undefined): Direction {
  return /last|past|previous/i.test(which ?? "") ? -1 : /next|coming/i.test(which ?? "") ? 1 : 0;
}

/** The occurrence that is meant of something yearly or weekly. `strict` leaves out the one now running. */
function occurrence(nth: (step: number) => Period, calendar: Calendar, direction: Direction, strict: boolean): Period {
  const today = calendar.days(0).from;
  const options = [-2, -1, 0, 1].map(nth);
  const distance = ({ from, to }: Period): number => Math.max(from - today, today - to + 1, 0);
  const fits = ({ from, to }: Period): boolean =>
    direction === 0 || (direction < 0 ? (strict ? to : from) <= today : strict ? from > today : to > today);
  return options.filter(fits).sort((a, b) => distance(a) - distance(b))[0] ?? nth(0);
}

const writtenDate: Reader = ({ 0: phrase, input = "", index = 0 }, calendar, direction) => {
  const date = /\bmay\b/.test(phrase) && !/\d{4}|\d(?:st|nd|rd|th)/.test(phrase) ? undefined : readWrittenDate(phrase);
  if (!date) return undefined;
  const inYear = (year: number): Period => calendar.date(year, date.month, date.day, date.days);
  if (date.year !== undefined) return inYear(date.year);
  // A date within 90 days takes the nearest year ("I bought tickets for March 5"). If its verb has a clear tense, the
  // limit is 14 days.
  const reach = tenseAt(input, index) === 0 ? 90 : 14;
  const nearest = occurrence((step) => inYear(calendar.year + step), calendar, 0, false);
  const near = nearest.from > calendar.days(-reach).from && nearest.from < calendar.days(reach).from;
  return near ? nearest : occurrence((step) => inYear(calendar.year + step), calendar, direction(), false);
};

function yearly(first: (name: string) => number, length: number): Reader {
  return ([, which, name = "", year], calendar, direction) => {
    const month = first(name.toLowerCase());
    if (year) return calendar.months(Number(year), month, length);
    const step = stepOf(which);
    const way = step || (/this/i.test(which ?? "") ? 0 : direction());
    return occurrence((n) => calendar.months(calendar.year + n, month, length), calendar, way, step !== 0);
  };
}

function weekly(first: (name: string) => number, length: number): Reader {
  return ([, which, name = ""], calendar, direction) => {
    const nth = (n: number): Period => calendar.days(7 * n + first(name.toLowerCase()) - calendar.weekday, length);
    return occurrence(nth, calendar, stepOf(which) || direction() || 1, stepOf(which) !== 0);
  };
}

/** Earlier forms win where two overlap. */
const FORMS: readonly (readonly [string, Reader])[] = [
  [
    String.raw`${YEAR}[-/]\d\d?[-/]\d\d?(?!\d)|\d\d?[/.]\d\d?[/.]${YEAR}\b|(?<=\b(?:on|by|until) )\d\d?/\d\d(?![\d/])`,
    writtenDate,
  ],
  [
    String.raw`${MONTH} ${DAY_NUMBER}\b(?![:%]|[.,]\d)(?:,? ${YEAR}\b)?|${DAY_NUMBER} (?:of )?${MONTH}(?![a-z])(?:,? ${YEAR}\b)?`,
    writtenDate,
  ],
  [String.raw`()(${MONTH})(?:,| of)? (${YEAR})\b`, yearly(monthOf, 1)],
  [
    String.raw`(?:(${WHICH}) |(?<=\b(?:in|since|until|till|by|from|through|during|of|early|late|mid|before|after|for|to|and)[ -]))(${FULL_MONTH})\b(?<!(?:this|to|and|for) may)`,
    yearly(monthOf, 1),
  ],
  [String.raw`()(${SEASON})(?: of)? (${YEAR})\b`, yearly((name) => SEASONS[name] ?? 0, 3)],
  [String.raw`(${WHICH}) (${SEASON})\b`, yearly((name) => SEASONS[name] ?? 0, 3)],
  [
    String.raw`(?<=\b(?:in|since|until|from|of|during|by|before|after|around|year) )(${YEAR})\b(?![-.,/]?\d| ?(?:words|dollars|euros|calories|miles|km|ms|users|steps))`,
    ([, year], calendar) => calendar.months(Number(year), 0, 12),
  ],
  [
    String.raw`(?:the )?day (before yesterday|after tomorrow)\b`,
    ([, way = ""], calendar) => calendar.days(/before/i.test(way) ? -2 : 2),
  ],
  [String.raw`yesterday\b|last night\b`, (_, calendar) => calendar.days(-1)],
  [String.raw`today\b|tonight\b|this (?:morning|afternoon|evening)\b`, (_, calendar) => calendar.days(0)],
  [String.raw`tomorrow\b`, (_, calendar) => calendar.days(1)],
  [String.raw`the other day\b`, (_, calendar) => calendar.days(-7, 7)],
  [String.raw`${DURATION} (?:ago|back)\b`, ([, count, unit], calendar) => about(calendar, unitOf(unit), count, -1)],
  [
    String.raw`in ${DURATION}\b`,
    ([, count, unit], calendar, direction) => (direction() > 0 ? about(calendar, unitOf(unit), count, 1) : undefined),
  ],
  [
    String.raw`(?:last|past|previous) ${DURATION}\b|the (?:last|past) ()(week|month|year)\b(?! of)`,
    ([, count, unit, , single], calendar) => ({
      from: calendar.shifted(unitOf(unit ?? single), -countOf(count)).from,
      to: calendar.days(0).to,
    }),
  ],
  [
    String.raw`(?:next|coming) ${DURATION}\b`,
    ([, count, unit], calendar) => ({
      from: calendar.days(0).from,
      to: calendar.shifted(unitOf(unit), countOf(count)).to,
    }),
  ],
  [String.raw`(${WHICH}|(?<=over )the) (weekend)\b`, weekly(() => 5, 2)],
  [
    String.raw`(${WHICH}|(?<=(?:end|rest) of )the) (week|month|year)\b(?! of)`,
    ([, which, unit], calendar) => calendar.unit(unitOf(unit), stepOf(which)),
  ],
  [
    String.raw`(?<!(?:every|each|other) )(?:(${WHICH}) )?((?:mon|tues|wednes|thurs|fri|satur|sun)day\b|(?<=(?:last|next|this) )(?:mon|tues?|wed|thur?s?|fri)\b)(?!,? (?:the )?(?:${MONTH} \d|\d\d?\S* (?:of )?${MONTH}))`,
    weekly((name) => WEEKDAYS.indexOf(name.slice(0, 3)), 1),
  ],
];

/** "Three weeks ago" is not a day but about a week, and "a few days ago" is several. */
function about(calendar: Calendar, unit: CalendarUnit, count: string | undefined, sign: 1 | -1): Period {
  const steps = sign * countOf(count);
  const spread = /few|several/i.test(count ?? "") ? 1 : 0;
  const nth = (n: number): Period => (unit === "week" ? calendar.days(7 * n - 3, 7) : calendar.unit(unit, n));
  return { from: nth(steps - spread).from, to: nth(steps + spread).to };
}

const ENGLISH = FORMS.map(([source, read]) => [new RegExp(String.raw`\b(?:${source})`, "gi"), read] as const);
const FOREIGN = [[new RegExp(FOREIGN_TIME, "gi"), readForeignTime]] as const;
const MAY_BE_ENGLISH = new RegExp(
  String.raw`day|night|tomorrow|\b(?:week|month|year|morning|afternoon|evening|${YEAR}|\d\d?/\d\d|(?:${MONTH}|${SEASON}|mon|tues?|wed|thur?s?|fri)\b)`,
  "i",
);
const PLAINLY_ENGLISH = /\b(?:the|and|you|with|my|is)\b/;

/** The phrases of a text that name a time, in order. */
export function timePhrasesIn(text: string, said: LocalTime): TimePhrase[] {
  const forms = [...(MAY_BE_ENGLISH.test(text) ? ENGLISH : []), ...(PLAINLY_ENGLISH.test(text) ? [] : FOREIGN)];
  const phrases: TimePhrase[] = [];
  let calendar: Calendar | undefined;
  let taken: Uint8Array | undefined;
  for (const [pattern, read] of forms) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = [match.index, pattern.lastIndex];
      calendar ??= new Calendar(said);
      taken ??= new Uint8Array(text.length);
      const period = taken.subarray(start, end).includes(1)
        ? undefined
        : read(match, calendar, () => directionAt(text, start));
      if (!period) continue;
      taken.fill(1, start, end);
      phrases.push({ start, end, period });
    }
  }
  return phrases.sort((a, b) => a.start - b.start);
}

/** The times that a text mentions, as whole days, weeks, months or years on the clock of whoever said it. */
export function datesIn(text: string, said: LocalTime): Period[] {
  return periodsOf(timePhrasesIn(text, said));
}

export function periodsOf(phrases: readonly TimePhrase[]): Period[] {
  if (phrases.length < 2) return phrases.map(({ period }) => period);
  return [...new Map(phrases.map(({ period }) => [`${period.from}/${period.to}`, period])).values()];
}
