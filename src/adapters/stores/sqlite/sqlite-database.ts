import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseSyncInstance } from "@photostructure/sqlite";
import { Kysely, sql as raw, SqliteDialect } from "kysely";
import { MemvouchError } from "../../../domain/errors.ts";
import { Mutex } from "../../../domain/mutex.ts";
import type { Weight } from "../../../ports/store.ts";
import type { Database, Sql, VectorColumn } from "../sql/database.ts";
import { forKysely } from "./connection.ts";
import { explainFailure, isBusy } from "./failures.ts";

const PATIENCE_MS = 120_000;

export class SqliteDatabase implements Database {
  readonly vectors: VectorColumn = {
    type: "blob",
    read: raw`embedding`,
    encode: ({ buffer, byteOffset, length }) => new Uint8Array(buffer, byteOffset, length),
    decode: (value) => {
      const { buffer, byteOffset, length } = value as Uint8Array;
      return new Int8Array(buffer, byteOffset, length);
    },
  };
  /** A write takes no turn of the event loop unless the file is locked, and that lock may be another tenant's. */
  readonly lightWriteMs = 0;
  readonly #connection: DatabaseSyncInstance;
  readonly #path: string;
  readonly #sql: Sql;
  readonly #turns = new Mutex();
  #isJournalling = false;

  constructor(connection: DatabaseSyncInstance, path: string) {
    this.#connection = connection;
    this.#path = path;
    this.#sql = new Kysely({ dialect: new SqliteDialect({ database: forKysely(connection) }) });
  }

  /** Lets readers go on while another process writes. It alters the file, so it waits until the file is known to be ours. */
  async startJournal(): Promise<void> {
    await this.#whenFree(async () => this.#connection.exec("pragma journal_mode = wal"));
    this.#isJournalling = true;
  }

  query<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#whenFree(() => work(this.#sql));
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#whenFree(() => this.#transaction("begin", work));
  }

  /** SQLite has one write lock for the whole file. Once it is held nothing is busy, so the work never runs twice. */
  locked<T>(_lock: unknown, work: (sql: Sql) => Promise<T>, weight?: Weight): Promise<T> {
    return this.#whenFree(async () => {
      if (weight === "light") this.#connection.exec("pragma synchronous = normal");
      try {
        return await this.#transaction("begin immediate", work);
      } finally {
        if (weight === "light") this.#connection.exec("pragma synchronous = full");
      }
    });
  }

  /** `secure_delete` misses the copies that page splits leave behind, so the file is rewritten. */
  async scrub(): Promise<void> {
    await this.#whenFree(async () => this.#connection.exec("vacuum"));
    await this.#whenFree(async () => {
      const { busy } = this.#connection.prepare("pragma wal_checkpoint(truncate)").get() as { busy: number };
      if (busy) throw Object.assign(new Error("the journal is in use"), { errcode: 5 });
    });
  }

  close(): Promise<void> {
    return this.#turns.run(async () => {
      if (!this.#connection.isOpen) return;
      if (this.#isJournalling) this.#foldJournal();
      this.#connection.close();
    });
  }

  /**
   * The driver keeps a closed connection alive until its statements are garbage-collected, so SQLite's own tidying at
   * close would come late. Done here, it leaves one whole file that can be copied or replaced at once.
   */
  #foldJournal(): void {
    try {
      this.#connection.exec("pragma wal_checkpoint(truncate); pragma journal_mode = delete");
    } catch {
      // Another handle still has the file, or the disk is failing. The journal is durable either way.
    }
  }

  async #transaction<T>(begin: string, work: (sql: Sql) => Promise<T>): Promise<T> {
    this.#connection.exec(begin);
    try {
      const result = await work(this.#sql);
      this.#connection.exec("commit");
      return result;
    } finally {
      if (this.#connection.isTransaction) this.#connection.exec("rollback");
    }
  }

  /** SQLite's own wait would block the event loop, and with it another handle in this process that holds the lock. */
  async #whenFree<T>(work: () => Promise<T>): Promise<T> {
    const deadline = performance.now() + PATIENCE_MS;
    for (let pause = 1; ; pause = Math.min(pause * 2, 32)) {
      try {
        return await this.#turns.run(() => {
          if (!this.#connection.isOpen) throw new MemvouchError("CLOSED", "The store was closed. Open it again.");
          return work();
        });
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw explainFailure(error, this.#path);
        await sleep(pause * (0.5 + Math.random()));
      }
    }
  }
}
