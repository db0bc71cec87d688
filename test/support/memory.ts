import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { type MemoryOptions, openMemory } from "../../src/index.ts";
import { postgresUrl } from "./postgres.ts";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "memvouch-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function sqlitePath() {
  return join(scratchFolder(), "memory.db");
}

/** The URL of a new, empty store that several handles can share. */
export async function storeUrl() {
  return process.env.MEMVOUCH_TEST_STORE === "postgres" ? postgresUrl() : sqlitePath();
}

/** A store that closes with the test. It has no model unless one is given. */
export async function open(options: MemoryOptions = {}) {
  const memory = await openMemory({
    embedder: false,
    comparer: false,
    reranker: false,
    ...options,
    url: options.url ?? (await storeUrl()),
  });
  onTestFinished(() => memory.close());
  return memory;
}

export async function openScope(options: MemoryOptions = {}) {
  return (await open(options)).scope({ subject: "ana" });
}

/** Every byte of a SQLite store, its journal included. Read by another process, as closing a file drops its locks. */
export function bytesOnDisk(path: string) {
  const files = readdirSync(dirname(path)).map((name) => join(dirname(path), name));
  return execFileSync("cat", files, { encoding: "latin1", maxBuffer: 2 ** 30 });
}

export function texts({ items }: { items: readonly { text: string }[] }) {
  return items.map(({ text }) => text);
}

export function said(content: string, at: string, more = {}) {
  return { role: "user" as const, content, at, ...more };
}

/** An embedder whose vectors count hashed words: quick and repeatable, for tests that are not about meaning. */
export function wordEmbedder(id = "words", dimensions = 64) {
  return {
    id,
    async embed(batch: readonly string[]) {
      return batch.map((text) => {
        const vector = new Array(dimensions).fill(0);
        for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) {
          vector[[...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 7) % dimensions] += 1;
        }
        return vector;
      });
    },
  };
}

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** A promise that a test settles when it chooses, to hold a model still. */
export function latch() {
  let release = () => {};
  const promise = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { promise, release };
}
