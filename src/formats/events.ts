import { MemvouchError } from "../domain/errors.ts";
import type { Message } from "../domain/message.ts";

/** Each format is described in docs/import.md. */
export const FORMATS = [
  "json",
  "csv",
  "transcript",
  "chatgpt",
  "claude",
  "claude-code",
  "mem0",
  "mcp-memory",
  "markdown",
  "text",
  "html",
  "pdf",
  "memvouch",
  "codex",
  "slack",
  "telegram",
  "whatsapp",
] as const;

export type Format = (typeof FORMATS)[number];

export interface Detected {
  readonly type: "format";
  readonly format: Format;
  readonly file: string;
}

export interface Skipped {
  readonly type: "skipped";
  readonly where: string;
  readonly reason: string;
}

/** Something was assumed that may be wrong. The message says how to put it right. */
export interface Warning {
  readonly type: "warning";
  readonly where: string;
  readonly message: string;
  /** The candidates, when nothing says who the user is. The warning comes before the messages that it is about. */
  readonly speakers?: readonly string[];
}

export type ReadEvent =
  | Detected
  | Skipped
  | Warning
  /** `isChosen` marks a person whose role follows from the option `user`, and not from the file. */
  | {
      readonly type: "message";
      readonly message: Message & { readonly ref: string };
      readonly where: string;
      readonly isChosen?: true;
    }
  /** Follows a document's last section. `refs` are all the sections that it has now. */
  | { readonly type: "document"; readonly origin: string; readonly refs: readonly string[] }
  /** Follows the files of a folder or zip. `origins` are all that it has now, whether or not they could be read. */
  | { readonly type: "folder"; readonly origin: string; readonly origins: readonly string[] }
  /** One line of memvouch's own export, the header included. */
  | { readonly type: "record"; readonly value: unknown; readonly where: string }
  | { readonly type: "progress"; readonly bytes: number; readonly total?: number };

export function skipped(where: string, reason: string): Skipped {
  return { type: "skipped", where, reason };
}

export function warning(where: string, message: string): Warning {
  return { type: "warning", where, message };
}

/** A fault of one file. It stops the import of that file alone, and a folder or zip carries on with the next. */
export function unreadable(where: string, problem: string, cause?: unknown): MemvouchError {
  return new MemvouchError("UNREADABLE_FILE", `${where}: ${problem}`, { cause });
}

/** A value from a file, made short and printable for a reason or an error. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}
