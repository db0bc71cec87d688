import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import { unreadable } from "../events.ts";
import type { InputFile } from "./files.ts";
import type { Meter } from "./meter.ts";

export interface Peeked<Chunk> {
  readonly head: readonly Chunk[];
  /** The head again, then the rest. */
  readonly all: AsyncIterable<Chunk>;
  close(): Promise<void>;
}

/** Reads at least `length` ahead, if there is that much, without using it up. */
export async function peek<Chunk extends string | Uint8Array>(
  chunks: AsyncIterable<Chunk>,
  length: number,
): Promise<Peeked<Chunk>> {
  const iterator = chunks[Symbol.asyncIterator]();
  const head: Chunk[] = [];
  for (let size = 0; size < length; ) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    size += next.value.length;
  }
  async function* all(): AsyncGenerator<Chunk> {
    yield* head;
    yield* { [Symbol.asyncIterator]: (): AsyncIterator<Chunk> => iterator };
  }
  const close = async (): Promise<void> => {
    await iterator.return?.();
  };
  return { head, all: all(), close };
}

export async function* gunzip(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  meter: Meter,
): AsyncGenerator<Uint8Array> {
  const inflater = createGunzip({ chunkSize: 64 * 1024 });
  // A failure on either side destroys the inflater, and so reaches the loop below.
  pipeline(chunks, inflater).catch(() => {});
  try {
    for await (const chunk of inflater as AsyncIterable<Buffer>) {
      meter.expand(chunk.length, name);
      yield chunk;
    }
  } catch (error) {
    throw damaged(name, "gzip file", error);
  }
}

export function damaged(name: string, kind: string, error: unknown): MemvouchError {
  if (error instanceof MemvouchError) return error;
  return unreadable(name, `the ${kind} is damaged or cut short (${messageOf(error)}). Get a fresh copy.`, error);
}

/** Zips and databases are read out of order, so one that is not a file gets a private temporary copy. */
export async function* withPath<Event>(
  input: InputFile,
  bytes: AsyncIterable<Uint8Array>,
  read: (path: string) => AsyncIterable<Event>,
): AsyncGenerator<Event> {
  if (input.path !== undefined) return yield* read(input.path);
  const folder = await mkdtemp(join(tmpdir(), "memvouch-import-"));
  try {
    const path = join(folder, "copy");
    await pipeline(bytes, createWriteStream(path));
    yield* read(path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
