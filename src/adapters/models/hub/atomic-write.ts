import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

const DRAFT_SUFFIX = ".memvouch-draft";
const ABANDONED_AFTER_MS = 10 * 60_000;

/** Has `write` fill a draft, then moves it to `path`. Readers and rival writers see a whole file or none. */
export async function writeAtomically(path: string, write: (draft: string) => Promise<void>): Promise<void> {
  const directory = dirname(path);
  await mkdir(directory, { recursive: true });
  await removeAbandonedDrafts(directory);
  const draft = join(directory, randomUUID() + DRAFT_SUFFIX);
  try {
    await write(draft);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** A killed process leaves its draft behind. */
async function removeAbandonedDrafts(directory: string): Promise<void> {
  for (const name of await readdir(directory)) {
    if (!name.endsWith(DRAFT_SUFFIX)) continue;
    const draft = join(directory, name);
    const status = await stat(draft).catch(() => undefined);
    if (status && Date.now() - status.mtimeMs > ABANDONED_AFTER_MS) await rm(draft, { force: true });
  }
}
