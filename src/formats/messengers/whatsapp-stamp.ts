import { DAY, toIso } from "../../domain/time.ts";
import { withoutDebris } from "../turns/clean.ts";
import { hourOfDay } from "../turns/day-periods.ts";

/** The date and clock that open a line of a WhatsApp export, which follow the phone's language. */
export interface Stamp {
  /** In Latin digits and on a 24-hour clock, with the date in the file's own order. */
  readonly time: string;
  /** iPhones bracket it, and Android ends it with a dash. */
  readonly isBracketed: boolean;
  readonly rest: string;
}

const NUMERIC = String.raw`\p{Nd}{1,4}\p{Cf}?[/.年년-] ?\p{Nd}{1,2}\p{Cf}?[/.月월-] ?\p{Nd}{1,4}(?!\p{Nd})[日일]?`;
const DATE = String.raw`(?<date>${NUMERIC}|(?:\p{L}{3,9}\.? \d\d?,|\d\d?\.? \p{L}{3,9}\.?) \d{4})`;
const WORDS = String.raw`[\p{L}\p{M}\p{Cf}\s.,،]{0,16}?`;
const CLOCK = String.raw`(?<before>${WORDS})(?<hours>\p{Nd}{1,2})(?:[:.]| h )(?<minutes>\p{Nd}{2})(?:[:.](?<seconds>\p{Nd}{2}))?(?<after>${WORDS})`;
/** The clock comes first in Vietnamese. Until 2017 iPhones ended the stamp with a colon, as logs do after an ISO date. */
const STAMPS = [DATE + CLOCK, CLOCK + DATE].map(
  (time) =>
    new RegExp(
      String.raw`^[\p{Cf} ]{0,4}(?<bracket>\[?)\p{Cf}?${time}(?<closer>\]|\s[-–]\s|(?<!\d{4}[/-].*): )\s*`,
      "u",
    ),
);

export function stampOf(raw: string): Stamp | undefined {
  const line = withoutDebris(raw);
  const match = STAMPS.map((stamp) => stamp.exec(line)).find(Boolean);
  if (!match?.groups) return undefined;
  const { bracket, date = "", before = "", hours = "", minutes, seconds = "00", after = "", closer } = match.groups;
  if ((bracket === "[") !== (closer === "]") || /utc|gmt|^z$|^\s[A-Z]{2,3}T$/i.test(after)) return undefined;
  const onClock = hourOfDay(Number(inLatin(hours)), after, before);
  const day = inGregorian(inLatin(date.replace(/\p{Cf}|(?<=\p{Nd}[/.-]) (?=\p{Nd})/gu, "")));
  const time = `${day} ${onClock}:${inLatin(`${minutes}:${seconds}`)}`;
  return { time, isBracketed: bracket === "[", rest: line.slice(match[0].length) };
}

/** Thai phones count Buddhist years, and Iranian ones use the Persian calendar. No chat is from 2568, '68 or 1403. */
function inGregorian(date: string): string {
  const [year = 0, month = 0, day = 0] = date.split("/").map(Number);
  if (!(year > 1380 && year < 1430))
    return date.replace(/(?<=\/\d\d?\/)(?:25)?([5-9]\d)$/, (_, late: string) => String(2500 + Number(late) - 543));
  const persian = new Intl.DateTimeFormat("en-u-ca-persian", { day: "numeric", timeZone: "UTC" });
  // Its year starts on 20 or 21 March, with six months of 31 days and then months of 30.
  const at = Date.UTC(year + 621, 2, 19 + 31 * (month - 1) - Math.max(0, month - 7) + day);
  return toIso(Number(persian.format(at)) === day ? at : at + DAY).slice(0, 10);
}

/** Unicode keeps the digits of each script in a row, from zero to nine. */
function inLatin(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    let value = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - value - 1))) value += 1;
    return String(value % 10);
  });
}
