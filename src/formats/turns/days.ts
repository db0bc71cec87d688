import { DAY } from "../../domain/time.ts";
import type { DateOrder } from "../options.ts";

const NUMERIC = /(?<![\d:])(\d{1,4})([/.-]) ?(\d{1,2})\2 ?(\d{1,4})(?![\d:])/;
const LOCALES = ["en", "de", "fr", "es", "pt", "it", "nl"];

let namesByMonth: readonly (readonly string[])[] | undefined;
let weekdays: ReadonlySet<string> | undefined;

/** The day in a text with no clock in it, as YYYY-MM-DD. It may not exist. */
export function dayOf(text: string, order: DateOrder | undefined): string | undefined {
  const plain = text.replace(/[年月년월] ?/g, "-").replace(/[日일]/, " ");
  const numeric = NUMERIC.exec(plain);
  if (!numeric) return namedDay(plain);
  if (/\d/.test(plain.replace(numeric[0], ""))) return undefined;
  const [, first = "", separator, second = "", third = ""] = numeric;
  const known = first.length === 4 ? "ymd" : (order ?? (separator === "." || first === second ? "dmy" : undefined));
  if (known === undefined) return undefined;
  if (known === "ymd") return join(first, second, third);
  return known === "dmy" ? join(third, second, first) : join(third, first, second);
}

/** What a time shows about its file: 31/01/2024 is day first, and 01/02/2024 could be "either". */
export function orderShownBy(time: string): DateOrder | "either" | undefined {
  const [, first = "", separator, second = ""] = NUMERIC.exec(time.slice(0, 100).normalize("NFKC")) ?? [];
  if (!separator || first.length > 2) return undefined;
  const [one, two] = [Number(first), Number(second)];
  if (one > 12) return two > 12 ? undefined : "dmy";
  if (two > 12) return "mdy";
  // Wherever dates are written with dots, the day comes first.
  return separator === "." || first === second ? undefined : "either";
}

export function isWeekday(word: string): boolean {
  weekdays ??= weekdayNames();
  return weekdays.has(word.toLowerCase().replace(/\.$/, ""));
}

function weekdayNames(): Set<string> {
  const formats = LOCALES.flatMap((locale) =>
    (["long", "short"] as const).map((weekday) => new Intl.DateTimeFormat(locale, { weekday, timeZone: "UTC" })),
  );
  const week = Array.from({ length: 7 }, (_, day) => day * DAY);
  return new Set(formats.flatMap((format) => week.map((at) => format.format(at).toLowerCase().replace(/\.$/, ""))));
}

function namedDay(text: string): string | undefined {
  const [first, second, ...more] = text.match(/\d+/g) ?? [];
  // The last name wins, since a weekday such as the Spanish "mar" can look like a month.
  const month = (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map(monthNamed).findLast((found) => found > 0);
  if (!month || first === undefined || second === undefined || more.length > 0) return undefined;
  return first.length === 4 ? join(first, String(month), second) : join(second, String(month), first);
}

function monthNamed(word: string): number {
  namesByMonth ??= monthNames();
  const fits = (names: readonly string[]): boolean => names.some((name) => name.startsWith(word));
  const index = namesByMonth.findIndex(fits);
  return index === namesByMonth.findLastIndex(fits) ? index + 1 : 0;
}

function monthNames(): string[][] {
  const formats = LOCALES.map((locale) => new Intl.DateTimeFormat(locale, { month: "long", timeZone: "UTC" }));
  return Array.from({ length: 12 }, (_, month) =>
    formats.map((format) => format.format(Date.UTC(2000, month)).toLowerCase()),
  );
}

function join(year: string, month: string, day: string): string {
  const century = year.length === 2 ? (Number(year) < 70 ? "20" : "19") : "";
  return `${century}${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}
