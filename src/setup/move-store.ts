import { existsSync } from "node:fs";
import { isPostgres, openDatabase } from "../adapters/stores/open-store.ts";
import { copyDatabase } from "../adapters/stores/sql/copy.ts";
import type { Database } from "../adapters/stores/sql/database.ts";
import { MemvouchError } from "../domain/errors.ts";
import type { Notify } from "../domain/notice.ts";
import type { Verification } from "../engine/verify/verify.ts";
import { openMemory } from "./open-memory.ts";

export interface Transfer {
  readonly from: string;
  readonly to: string;
  readonly notify?: Notify;
}

export interface Transferred {
  /** Whether every ledger in the copy verifies. For a migration, also whether each ends where its source does. */
  readonly ok: boolean;
  readonly ledgers: number;
  readonly entries: number;
}

async function using<Opened extends Database, T>(
  opening: Promise<Opened>,
  work: (database: Opened) => Promise<T>,
): Promise<T> {
  const database = await opening;
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

async function verified(url: string, notify: Notify | undefined): Promise<Verification> {
  const memory = await openMemory({ url, embedder: false, notify });
  return memory.verify().finally(() => memory.close());
}

function summary({ ok, scopes }: Verification): Transferred {
  return { ok, ledgers: scopes.length, entries: scopes.reduce((sum, { entries }) => sum + entries, 0) };
}

function requireStore(url: string): void {
  if (!isPostgres(url) && !existsSync(url))
    throw new MemvouchError("NOT_FOUND", `There is no store at ${url}. Check the path.`);
}

/** Copies a whole store into an empty one of either kind, vectors and keys included, and verifies the copy. */
export async function migrateStore({ from, to, notify }: Transfer): Promise<Transferred> {
  requireStore(from);
  let done = 0;
  const onRows = (count: number): void => {
    done += count;
    notify?.({ type: "progress", task: "Copying", unit: "items", done });
  };
  await using(openDatabase(from), (source) =>
    using(openDatabase(to), (target) => copyDatabase(source, target, onRows)),
  );
  const [source, copy] = [await verified(from, notify), await verified(to, notify)];
  const hashes = ({ scopes }: Verification): string =>
    scopes
      .map(({ hash }) => hash)
      .sort()
      .join();
  return summary({ ...copy, ok: copy.ok && hashes(copy) === hashes(source) });
}

/** Writes a consistent copy of a SQLite store, which may be in use meanwhile, and verifies the copy. */
export async function backupStore({ from, to, notify }: Transfer): Promise<Transferred> {
  if (isPostgres(from))
    throw new MemvouchError("INVALID_INPUT", "backup is for SQLite stores. Back PostgreSQL up with pg_dump.");
  requireStore(from);
  const { openSqlite } = await import("../adapters/stores/sqlite/open.ts");
  const { backUp } = await import("../adapters/stores/sqlite/backup.ts");
  await using(openSqlite(from), (database) => backUp(database, to));
  return summary(await verified(to, notify));
}

export interface Distributed {
  readonly statements: string[];
  /** False for a dry run. */
  readonly applied: boolean;
}

/** Shards a PostgreSQL store across a Citus cluster. */
export async function distributeStore({ url, dryRun }: { url: string; dryRun?: boolean }): Promise<Distributed> {
  if (!isPostgres(url))
    throw new MemvouchError("INVALID_INPUT", "Only a PostgreSQL store can be distributed. Give a postgres:// URL.");
  const { openPostgres } = await import("../adapters/stores/postgres/open.ts");
  const { distribute, distributionStatements } = await import("../adapters/stores/postgres/distribute.ts");
  const statements = await using(openPostgres(url), async (database) =>
    dryRun ? distributionStatements(database.schema) : distribute(database),
  );
  return { statements, applied: !dryRun };
}
