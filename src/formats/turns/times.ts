import { DAY, type LocalTime, MINUTE, parseTime, toIso } from "../../domain/time.ts";
import type { DateOrder } from "../options.ts";
import { hourOfDay } from "./day-periods.ts";
import { dayOf } from "./days.ts";

export interface TimeSettings {
  readonly dateOrder?: DateOrder;
  readonly utcOffset?: number;
}

const NO_TIME = /^(?:|-+|n\/?a|null|none|nan|nat|unknown|undefined)$/i;
const CLOCK =
  /(?<![\d:])(\d{1,2})(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|(?= ?[ap]\.?m\b))(?: ?([ap])\.? ?m\b\.?)?(?: ?(z\b|(?:utc|gmt)?[+-]\d{1,2}(?::?\d\d)?(?![\d/.-])|utc|gmt|msk|[a-z]{1,3}t\b(?<!\b(?:oct|okt|out|sept?|set|sat|at))))?/i;
/** Abbreviations with one meaning. CST, IST and BST each have several. */
const ZONE_HOURS = new Map(
  Object.entries({ z: 0, utc: 0, gmt: 0, est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 }).concat(
    Object.entries({ wet: 0, west: 1, cet: 1, cest: 2, eet: 2, eest: 3, msk: 3, jst: 9, kst: 9, aest: 10, aedt: 11 }),
  ),
);
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** Reads a time in any common spelling. "none" is a blank, or a clock or counter with no day to go with it. */
export function readTime(value: string | number, settings: TimeSettings): LocalTime | "none" | "unreadable" {
  if (typeof value === "number") return fromNumber(value, settings);
  if (value.length > 100) return "unreadable";
  const text = value.normalize("NFKC").replace(/\s+/g, " ").trim();
  if (NO_TIME.test(text)) return "none";
  if (/^\d+(?:[.,]\d+)?(?:e\+?\d+)?$/i.test(text)) return fromNumber(Number(text.replace(",", ".")), settings);
  const spaced = text
    .replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/, "$1-$2-$3 $4:$5:$6")
    .replace(/(?<=\d)T(?=\d)/i, " ")
    .replace(
      /(\p{Lo}{2}) ?(\d\d?)(?=:\d\d)/u,
      (_, word: string, hour: string) => `${word} ${hourOfDay(Number(hour), word)}`,
    )
    .replace(/(?<=[\dm] )\((\w+)\)$/i, (remark, zone: string) => (ZONE_HOURS.has(zone.toLowerCase()) ? zone : remark))
    .replace(/\([^()]*\)|\[[^[\]]*\]$/g, " ");
  const clock = CLOCK.exec(spaced);
  const rest = clock ? spaced.replace(clock[0], " ") : spaced;
  if (clock && rest.trim() === "") return "none";
  const day = dayOf(rest, settings.dateOrder);
  const utcOffset = offsetOf(clock?.[6], settings);
  const wall = day && parseTime(`${day}T${clock ? clockOf(clock) : "00:00"}`);
  return wall && utcOffset !== undefined ? { at: wall.at - utcOffset * MINUTE, utcOffset } : "unreadable";
}

/** ISO 8601 that keeps the offset, which decides what the speaker's "yesterday" means. */
export function writeTime({ at, utcOffset }: LocalTime): string {
  const wall = toIso(at + utcOffset * MINUTE).replace(/(?:\.000)?Z$/, "");
  if (utcOffset === 0) return `${wall}Z`;
  return `${wall}${utcOffset < 0 ? "-" : "+"}${toIso(Math.abs(utcOffset) * MINUTE).slice(11, 16)}`;
}

function clockOf([, hours = "", minutes = "00", seconds = "00", fraction = "0", half]: RegExpExecArray): string {
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  return `${String(hour).padStart(2, "0")}:${minutes}:${seconds}.${fraction.slice(0, 3).padEnd(3, "0")}`;
}

function offsetOf(zone: string | undefined, settings: TimeSettings): number | undefined {
  if (zone === undefined) return settings.utcOffset ?? 0;
  const [, sign, hours, minutes = "0"] = /([+-])(\d{1,2}?)(?::?(\d\d))?$/.exec(zone) ?? [];
  if (sign) {
    const east = Number(hours) * 60 + Number(minutes);
    return east >= 24 * 60 ? undefined : sign === "-" ? 0 - east : east;
  }
  const known = ZONE_HOURS.get(zone.toLowerCase());
  return known === undefined ? settings.utcOffset : known * 60;
}

/** The ranges of spreadsheet serials, YYYYMMDD and Unix times in each unit do not overlap for any likely date. */
function fromNumber(value: number, settings: TimeSettings): LocalTime | "none" | "unreadable" {
  const utcOffset = settings.utcOffset ?? 0;
  if (value >= 0 && value < 20_000) return "none";
  if (value >= 20_000 && value < 80_000) {
    return { at: SPREADSHEET_EPOCH + Math.round((value * DAY) / 1000) * 1000 - utcOffset * MINUTE, utcOffset };
  }
  const compact = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d))?$/.exec(String(value));
  if (compact) {
    const [, year, month, day, hours = "00", minutes = "00", seconds = "00"] = compact;
    return readTime(`${year}-${month}-${day} ${hours}:${minutes}:${seconds}`, settings);
  }
  const at = [1000, 1, 1e-3, 1e-6].map((unit) => value * unit).find((instant) => instant >= 1e11 && instant < 1e13);
  return at === undefined ? "unreadable" : { at: Math.round(at), utcOffset };
}
