import { MemvouchError, messageOf } from "../../domain/errors.ts";
import { BUNDLING_REMEDY } from "../../package/paths.ts";
import type { Store } from "../../ports/store.ts";
import type { Database } from "./sql/database.ts";
import { SqlStore } from "./sql/sql-store.ts";

export function isPostgres(url: string): boolean {
  return /^postgres(ql)?:\/\//i.test(url);
}

/** Loads only the driver that the URL needs. */
export async function openDatabase(url: string): Promise<Database> {
  if (isPostgres(url)) return (await import("./postgres/open.ts").catch(noDriver)).openPostgres(url);
  if (/^~[/\\]/.test(url))
    throw new MemvouchError("INVALID_INPUT", "Only a shell reads ~ as the home folder. Give the store's full path.");
  const scheme = /^([a-z][a-z0-9+.-]+:)\//i.exec(url)?.[1] ?? /^(?:file|sqlite|postgres(?:ql)?):/i.exec(url)?.[0];
  if (scheme === undefined) return (await import("./sqlite/open.ts").catch(noDriver)).openSqlite(url);
  throw new MemvouchError(
    "INVALID_INPUT",
    `This ${scheme} URL names no store. Give a file's path, ":memory:" or a postgres:// URL.`,
  );
}

function noDriver(cause: unknown): never {
  const problem = `The database's driver could not be loaded: ${messageOf(cause).split("\n")[0]}`;
  throw new MemvouchError("STORE_UNAVAILABLE", `${problem}. ${BUNDLING_REMEDY}.`, { cause });
}

export async function openStore(url: string): Promise<Store> {
  return new SqlStore(await openDatabase(url));
}
