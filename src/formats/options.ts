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
  /** Whose memory it is for. Where `user` is not given, a speaker of this name is the user. */
  readonly subject?: string;
  /** Reads Markdown or text as rules that the user wrote, with the user's trust. Of a folder, only CLAUDE.md and AGENTS.md. */
  readonly asRules?: boolean;
  /** Such as "windows-1250". Detected, by default. */
  readonly encoding?: string;
  /** The session of messages whose file names none. */
  readonly session?: string;
  /** What to call a stream in reasons, and the origin of a document read from it. */
  readonly name?: string;
}

/** Options that have been checked. */
export interface ReadSettings extends ReadOptions {
  readonly utcOffset?: number;
}

export function settingsFrom(options: ReadOptions): ReadSettings {
  checkChoice("format", options.format, FORMATS);
  checkChoice("date order", options.dateOrder, DATE_ORDERS);
  return { ...options, utcOffset: options.utcOffset === undefined ? undefined : minutesEast(options.utcOffset) };
}

function checkChoice(label: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new MemvouchError("INVALID_INPUT", `Unknown ${label} ${quoted(value)}. Use one of: ${choices.join(", ")}.`);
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
