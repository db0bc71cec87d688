import { withoutDebris } from "../turns/clean.ts";

/** The date and clock that open a line of a WhatsApp export, which follow the phone's language. */
export interface Stamp {
  /** In Latin digits and on a 24-hour clock, with the date in the file's own order. */
  readonly time: string;
  /** iPhones bracket it, and Android ends it with a dash. */
  readonly isBracketed: boolean;
  readonly rest: string;
}

const DATE = String.raw`\p{Nd}{1,4}\p{Cf}?[/.-] ?\p{Nd}{1,2}\p{Cf}?[/.-] ?\p{Nd}{1,4}(?!\p{Nd})`;
const WORDS = String.raw`[\p{L}\p{M}\p{Cf}\s.,،]{0,16}?`;
const STAMP = new RegExp(
  String.raw`^[\p{Cf} ]{0,4}(\[?)\p{Cf}?(${DATE})(${WORDS})(\p{Nd}{1,2})(?:[:.]| h )(\p{Nd}{2})(?:[:.](\p{Nd}{2}))?(${WORDS})(\]|\s[-–]\s)\s*`,
  "u",
);
const LOCALES = "en de es pt fr nl sv tr el cs hu ar fa he hi bn ta th vi id ms zh zh-TW ja ko ru".split(" ");

let hoursByPeriod: ReadonlyMap<string, ReadonlySet<number>> | undefined;

export function stampOf(raw: string): Stamp | undefined {
  const line = withoutDebris(raw);
  const match = STAMP.exec(line);
  if (!match) return undefined;
  const [whole, bracket, date = "", before = "", hours = "", minutes = "", seconds = "00", after = "", closer] = match;
  if ((bracket === "[") !== (closer === "]") || /utc|gmt|^z$|^\s[A-Z]{2,3}T$/i.test(after)) return undefined;
  const hour = Number(inLatin(hours));
  const period = hoursOf(after) ?? hoursOf(before);
  // A word such as "at night" spans midnight, and then the hour decides.
  const isLate =
    period &&
    (Math.min(...period) >= 12 || (period.has(hour + 12) && !period.has(hour)) || (hour === 12 && period.has(12)));
  const onClock = hour > 12 || !period ? hour : (hour % 12) + (isLate ? 12 : 0);
  const time = inLatin(`${date.replace(/[\p{Cf} ]/gu, "")} ${onClock}:${minutes}:${seconds}`);
  return { time, isBracketed: bracket === "[", rest: line.slice(whole.length) };
}

/** Unicode keeps the digits of each script in a row, from zero to nine. */
function inLatin(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    let value = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - value - 1))) value += 1;
    return String(value % 10);
  });
}

/** The hours that a word such as "PM", "nachm." or "晚上" stands for. */
function hoursOf(words: string): ReadonlySet<number> | undefined {
  const word = lettersOf(words);
  if (word === "") return undefined;
  hoursByPeriod ??= periods();
  return hoursByPeriod.get(word);
}

function periods(): Map<string, Set<number>> {
  const found = new Map<string, Set<number>>();
  for (const locale of LOCALES) {
    for (const dayPeriod of [undefined, "short", "narrow"] as const) {
      const format = new Intl.DateTimeFormat(locale, {
        hour: "numeric",
        minute: "numeric",
        hour12: true,
        timeZone: "UTC",
        dayPeriod,
      });
      for (let hour = 0; hour < 24; hour++) {
        const parts = format.formatToParts(Date.UTC(2000, 0, 1, hour, 30));
        const word = lettersOf(parts.find(({ type }) => type === "dayPeriod")?.value ?? "");
        found.set(word, (found.get(word) ?? new Set<number>()).add(hour));
      }
    }
  }
  return found;
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{M}]/gu, "");
}
