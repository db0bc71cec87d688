import { existsSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { sql as raw } from "kysely";
import { MemvouchError } from "../../../domain/errors.ts";
import { cannotWrite, writeWhole } from "../../whole-file.ts";
import type { Database } from "../sql/database.ts";

/** The copy appears under its name only once it is whole and on disk. */
export async function backUp(database: Database, path: string): Promise<void> {
  if (existsSync(path))
    throw new MemvouchError("CONFLICT", `${path} exists already, and was left as it is. Name a new file.`);
  await mkdir(dirname(path), { recursive: true }).catch((cause) => Promise.reject(cannotWrite(path, cause)));
  await writeWhole(path, async (partial) => {
    const file = await open(partial, "wx", 0o600);
    // VACUUM INTO reads one snapshot and blocks no writer, but leaves the syncing to its caller.
    await database
      .query((sql) => raw`vacuum into ${partial}`.execute(sql))
      // The database's own wording would blame the store's disk.
      .catch((error) => Promise.reject(error.cause ?? error))
      .then(() => file.sync())
      .finally(() => file.close());
  });
}
