import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import { FORMAT_VERSION, migrate, refuseNewer } from "../sql/migrations.ts";
import { damagedFile, foreignFile } from "./failures.ts";
import { SqliteDatabase } from "./sqlite-database.ts";

/** "MVCH", in the file's header. */
const APPLICATION_ID = 0x4d564348;
const IN_MEMORY = ":memory:";
/** A full check reads every page, so in a larger file damage is found when it is read. */
const CHECKED_PAGES = 2048;

export async function openSqlite(path: string): Promise<SqliteDatabase> {
  const connection = connect(path);
  const database = new SqliteDatabase(connection, path);
  try {
    const version = await database.snapshot(async () => {
      const found = formatVersion(connection, path);
      const isSmall = Number(pragma(connection, "page_count")) <= CHECKED_PAGES;
      if (isSmall && pragma(connection, "quick_check(1)") !== "ok") throw damagedFile(path);
      return found;
    });
    // FULL makes an acknowledged write survive a power cut, and not only a crash.
    await database.query(async () => connection.exec("pragma synchronous = full; pragma secure_delete = on"));
    if (version < FORMAT_VERSION) {
      await database.locked("schema", async (sql) => {
        // Read again: another process may have got here first.
        await migrate(sql, formatVersion(connection, path), database.dialect);
        connection.exec(`pragma application_id = ${APPLICATION_ID}; pragma user_version = ${FORMAT_VERSION}`);
      });
    }
    await database.startJournal();
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

function connect(path: string): DatabaseSyncInstance {
  try {
    if (path !== IN_MEMORY) prepareFile(path);
    return new DatabaseSync(path);
  } catch (error) {
    if (error instanceof MemvouchError) throw error;
    const message = `Cannot open ${path}: ${messageOf(error)}. Give the path of a file in a writable folder.`;
    throw new MemvouchError("STORE_UNAVAILABLE", message, { cause: error });
  }
}

function prepareFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  // SQLite takes a file of one byte for an empty database, and would overwrite it.
  if (size === 1) throw foreignFile(path);
  // Memories are private, and SQLite gives its journals the file's permissions. An existing file is not opened here:
  // closing it would release the locks of every other handle in this process.
  if (size === undefined) closeSync(openSync(path, "a", 0o600));
}

function pragma(connection: DatabaseSyncInstance, name: string): unknown {
  return Object.values(connection.prepare(`pragma ${name}`).get())[0];
}

function formatVersion(connection: DatabaseSyncInstance, path: string): number {
  const isEmpty = connection.prepare("select 1 from sqlite_schema limit 1").get() === undefined;
  const application = pragma(connection, "application_id");
  if (isEmpty && application === 0) return 0;
  if (application !== APPLICATION_ID) throw foreignFile(path);
  const version = Number(pragma(connection, "user_version"));
  refuseNewer(version, path);
  return version;
}
