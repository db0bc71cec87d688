import { existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { sql as raw } from "kysely";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { Database } from "../sql/database.ts";

/** The copy appears under its name only once it is whole and on disk. */
export async function backUp(database: Database, path: string): Promise<void> {
  if (existsSync(path))
    throw new MemvouchError("CONFLICT", `${path} exists already, and was left as it is. Name a new file.`);
  const partial = `${path}.${process.pid}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(partial, "wx", 0o600);
    // VACUUM INTO reads one snapshot and blocks no writer, but leaves the syncing to its caller.
    await database
      .query((sql) => raw`vacuum into ${partial}`.execute(sql))
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(partial, path);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw new MemvouchError("STORE_UNAVAILABLE", `Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}
