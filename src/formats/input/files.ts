import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { extname, join, resolve } from "node:path";
import { type MemvouchError, messageOf } from "../../domain/errors.ts";
import { unreadable } from "../events.ts";
import { isClutter } from "./left-out.ts";
import type { Meter } from "./meter.ts";

export interface InputFile {
  /** What to call it in reasons and errors. */
  readonly name: string;
  /** Its lasting identity, the same from any working directory. A nameless stream has none. */
  readonly origin?: string;
  /** Set if it is a regular file, which can be read out of order. */
  readonly path?: string;
  open(): AsyncIterable<Uint8Array>;
}

/** A file in a folder or zip. */
export interface Member extends InputFile {
  /** Its path from there, with forward slashes. */
  readonly inside: string;
  readonly problem?: string;
}

/** In lower case, with no dot, and looking through ".gz". */
export function extensionOf(name: string): string {
  return extname(name.toLowerCase().replace(/\.gz$/, "")).slice(1);
}

export function openStream(stream: AsyncIterable<Uint8Array>, name: string | undefined, meter: Meter): InputFile {
  const shown = name ?? "standard input";
  return { name: shown, origin: name, open: () => metered(() => stream, shown, meter) };
}

/** Gives nothing for a folder. */
export async function openPath(path: string, meter: Meter): Promise<InputFile | undefined> {
  const stats = await stat(path).catch((error: unknown) => Promise.reject(cannotRead(path, error)));
  if (stats.isDirectory()) return undefined;
  // A pipe has no size, and its name says nothing about what comes through it.
  if (!stats.isFile()) return { name: path, open: fileAt(path, meter).open };
  meter.expect(stats.size);
  return fileAt(path, meter);
}

/** Every file below a folder, in order of name. Links are not followed, so nothing outside it is read. */
export async function listFolder(folder: string, meter: Meter): Promise<Member[]> {
  const members: Member[] = [];
  const visit = async (below: string): Promise<void> => {
    const entries = await readdir(join(folder, below), { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (isClutter(entry.name)) continue;
      const inside = below + entry.name;
      const member = { ...fileAt(join(folder, inside), meter), inside };
      try {
        if (entry.isDirectory()) await visit(`${inside}/`);
        else if (entry.isFile()) {
          meter.expect((await stat(member.name)).size);
          members.push(member);
        } else members.push({ ...member, problem: "a link or special file; import it by name to read it" });
      } catch (error) {
        members.push({ ...member, problem: explain(error) });
      }
    }
  };
  await visit("").catch((error: unknown) => Promise.reject(cannotRead(folder, error)));
  return members;
}

function fileAt(path: string, meter: Meter): InputFile {
  return { name: path, origin: resolve(path), path, open: () => metered(() => createReadStream(path), path, meter) };
}

async function* metered(open: () => AsyncIterable<Uint8Array>, name: string, meter: Meter): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of open()) {
      meter.advance(chunk.length);
      // A stream on which setEncoding was called gives strings.
      yield typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    }
  } catch (error) {
    throw cannotRead(name, error);
  }
}

function cannotRead(name: string, error: unknown): MemvouchError {
  return unreadable(name, explain(error), error);
}

function explain(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return "no such file or folder. Check the path.";
  if (code === "EACCES" || code === "EPERM") return "permission denied. Check that you may read it.";
  return `reading failed (${messageOf(error)}). Check the source and import it again.`;
}
