import { MemvouchError } from "../../../domain/errors.ts";
import type { Dialect, Sql } from "./database.ts";
import { createTables } from "./format-1.ts";
import { addIndexes } from "./format-2.ts";

/** A store's format version is the number of these that it has been through. Released ones are never edited. */
const MIGRATIONS = [createTables, allowVerdicts, addIndexes];

/** Rows may now hold verdicts. No table changes, but a release that would drop them must refuse the store. */
async function allowVerdicts(): Promise<void> {}

export const FORMAT_VERSION = MIGRATIONS.length;

/** Where PostgreSQL keeps the version. SQLite keeps it in the file's header. */
export const FORMAT_SETTING = "format";

export function refuseNewer(version: number, name: string): void {
  if (version <= FORMAT_VERSION) return;
  throw new MemvouchError(
    "STORE_NEWER",
    `${name} is in format ${version}, and this memvouch reads up to ${FORMAT_VERSION}. Upgrade memvouch to open it.`,
  );
}

/** Brings a store up from a version. The caller holds the lock on the schema, and records the new version. */
export async function migrate(sql: Sql, from: number, dialect: Dialect): Promise<void> {
  for (const migration of MIGRATIONS.slice(from)) await migration(sql, dialect);
}
