import { MemvouchError } from "../domain/errors.ts";
import { parseTime } from "../domain/time.ts";
import { FORMATS, type Format, quoted } from "./events.ts";

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface ReadOptions {
  /** Detected from the content, by default. */
  readonly format?: Format;
  /** How to read 01/02/2024 when no other date in the file shows it. */
  readonly dateOrder?: DateOrder;
  /** The offset of times that state none: "+01:00", or minutes east of UTC. UTC, by default. */
  readonly utcOffset?: string | number;
  /** Which speaker is the user. In a mem0 dump, whose memories to take. */
  readonly user?: string;
  /** For a file that is neither Unicode nor Windows-1252, such as "shift_jis". */
  readonly encoding?: string;
  /** The session of messages whose file names none. */
  readonly session?: string;
  /** What to call a stream in reasons, and the origin of a document read from it. */
  readonly name?: string;
}

/** Options that have been checked. */
export interface Settings extends ReadOptions {
  readonly utcOffset?: number;
}

export function settingsFrom(options: ReadOptions): Settings {
  checkChoice("format", options.format, FORMATS);
  checkChoice("date order", options.dateOrder, DATE_ORDERS);
  if (options.encoding !== undefined) checkEncoding(options.encoding);
  return { ...options, utcOffset: options.utcOffset === undefined ? undefined : minutesEast(options.utcOffset) };
}

function checkChoice(label: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new MemvouchError("INVALID_INPUT", `Unknown ${label} ${quoted(value)}. Use one of: ${choices.join(", ")}.`);
}

function checkEncoding(label: string): void {
  try {
    new TextDecoder(label);
  } catch {
    const remedy = "Use a name such as utf-8, windows-1251, shift_jis, gbk or euc-kr.";
    throw new MemvouchError("INVALID_INPUT", `Unknown encoding ${quoted(label)}. ${remedy}`);
  }
}

function minutesEast(offset: string | number): number {
  const minutes =
    typeof offset === "number"
      ? offset
      : parseTime(`2000-01-01T00:00${offset.replace(/^(?:UTC|GMT)/i, "").replace(/^([+-])(\d)(?!\d)/, "$10$2")}`)
          ?.utcOffset;
  if (minutes !== undefined && Number.isInteger(minutes) && Math.abs(minutes) < 24 * 60) return minutes;
  throw new MemvouchError("INVALID_INPUT", `${quoted(String(offset))} is not a UTC offset. Write it like +01:00.`);
}
