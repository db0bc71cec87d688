import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { MemvouchError, messageOf } from "../../domain/errors.ts";

type Database = InstanceType<typeof DatabaseSync>;

const BUSY_MILLISECONDS = 60_000;

/** Bytes by key, in a SQLite file that several processes may share. It opens on first use and reads only what is asked. */
export class DiskCache {
  readonly #directory: string;
  readonly #name: string;
  #database: Database | undefined;

  constructor(directory: string, name: string) {
    this.#directory = directory;
    this.#name = name;
  }

  get(keys: readonly string[]): (Uint8Array | undefined)[] {
    return this.#using((database) => {
      const select = database.prepare("SELECT value FROM entries WHERE key = ?");
      return keys.map((key) => select.get(digest(key))?.value as Uint8Array | undefined);
    });
  }

  set(entries: readonly (readonly [key: string, value: Uint8Array])[]): void {
    this.#using((database) => {
      const insert = database.prepare("INSERT OR REPLACE INTO entries (key, value) VALUES (?, ?)");
      database.exec("BEGIN IMMEDIATE");
      try {
        for (const [key, value] of entries) insert.run(digest(key), value);
        database.exec("COMMIT");
      } finally {
        if (database.isTransaction) database.exec("ROLLBACK");
      }
    });
  }

  #using<T>(work: (database: Database) => T): T {
    const path = join(this.#directory, `${this.#name}.sqlite`);
    try {
      this.#database ??= open(this.#directory, path);
      return work(this.#database);
    } catch (cause) {
      const message = `Cannot use the cache ${path}: ${messageOf(cause)}. Delete it, or choose another directory.`;
      throw new MemvouchError("STORE_UNAVAILABLE", message, { cause });
    }
  }
}

function open(directory: string, path: string): Database {
  mkdirSync(directory, { recursive: true });
  const database = new DatabaseSync(path, { timeout: BUSY_MILLISECONDS });
  database.exec("PRAGMA page_size = 16384; PRAGMA synchronous = NORMAL");
  try {
    database.exec("PRAGMA journal_mode = WAL");
  } catch {
    // SQLite does not wait for this lock. Whichever process holds it is making the same switch.
  }
  database.exec("CREATE TABLE IF NOT EXISTS entries (key BLOB NOT NULL UNIQUE, value BLOB NOT NULL)");
  return database;
}

function digest(key: string): Uint8Array {
  return createHash("sha256").update(key).digest().subarray(0, 16);
}
