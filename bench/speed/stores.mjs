import { copyFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { localComparer, localEmbedder } from "../../dist/adapters/models/index.js";
import { openMemory } from "../../dist/index.js";
import { cachedEmbedder } from "../../dist/lab/index.js";
import { messages } from "./corpus.mjs";
import { report, thousands, timed } from "./measure.mjs";

/** Kept between runs, since embedding 100,000 sentences takes minutes. */
export const WORK = fileURLToPath(new URL("../.work/", import.meta.url));
export const SIZES = [1000, 2000, 10_000, 20_000, 100_000];
export const OWNER = { subject: "ana" };
const BATCH = 1000;

mkdirSync(WORK, { recursive: true });
export const model = localEmbedder();
const cached = cachedEmbedder(model, `${WORK}cache`);

/** Stored text comes from the cache. A query is always embedded anew, and is part of every timing. */
export const embedder = {
  id: model.id,
  embed: (texts, purpose) => (purpose === "query" ? model : cached).embed(texts, purpose),
};

/** For filling the large stores, which would otherwise take hours. Every timed write uses the real model. */
const findsNothing = {
  id: "none",
  compare: async (pairs) => pairs.map(() => ({ relation: "unrelated", probability: 1 })),
};
export const comparer = localComparer();

export const OURS = fileURLToPath(new URL("../../", import.meta.url));
export const libraryIn = (checkout) => import(pathToFileURL(resolve(checkout, "dist/index.js")));

export const pathOf = (size) => `${WORK}memvouch-${size}.db`;

export function remove(path) {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(path + suffix, { force: true });
}

export async function withMemory(options, work) {
  const memory = await openMemory({ embedder, comparer, ...options });
  return work(memory.scope(OWNER), memory).finally(() => memory.close());
}

export async function rememberAll(scope, some) {
  for (let start = 0; start < some.length; start += BATCH) await scope.remember(some.slice(start, start + BATCH));
}

/** Grows one store, and keeps a copy of it at each size. With another checkout, that one builds them and this one migrates copies. */
export async function buildStores(sizes, { reuse, beside }) {
  if (reuse && sizes.every((size) => existsSync(pathOf(size)))) return;
  const builder = await libraryIn(beside ?? OURS);
  const url = pathOf("growing");
  const all = messages(sizes.at(-1));
  remove(url);
  // Version 0.1 has no revision model to stand in for.
  const memory = await builder.openMemory({ url, embedder, ...(!beside && { comparer: findsNothing }) });
  for (const [index, size] of sizes.entries()) {
    await rememberAll(memory.scope(OWNER), all.slice(sizes[index - 1] ?? 0, size));
    const to = pathOf(beside ? `beside-${size}` : size);
    remove(to);
    await builder.backupStore({ from: url, to });
    if (beside) report(`migrating ${thousands(size)}`, `${Math.round(await migrated(to, pathOf(size)))} ms`);
  }
  await memory.close();
  remove(url);
}

export function migrated(from, to) {
  remove(to);
  copyFileSync(from, to);
  return timed(() => withMemory({ url: to }, async () => {}));
}
