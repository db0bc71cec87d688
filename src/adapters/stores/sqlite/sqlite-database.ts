import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseSyncInstance } from "@photostructure/sqlite";
import { Kysely, SqliteDialect } from "kysely";
import { MemvouchError } from "../../../domain/errors.ts";
import type { Scope } from "../../../domain/scope.ts";
import type { Durability } from "../../../ports/store.ts";
import { Mutex } from "../../../util/mutex.ts";
import type { Database, Sql } from "../sql/database.ts";
import { forKysely } from "./connection.ts";
import { EMPTIED, SQLITE } from "./dialect.ts";
import { explainSqliteFailure, isBusy } from "./failures.ts";

const PATIENCE_MS = 120_000;
/** The share of emptied rows from which a file is worth rewriting. */
const SPARSE = 0.6;

export class SqliteDatabase implements Database {
  readonly dialect = SQLITE;
  /** A read never waits for its audit row. The write is instant unless the file is locked, perhaps by another tenant. */
  readonly lightWriteMs = 0;
  readonly #connection: DatabaseSyncInstance;
  readonly #path: string;
  readonly #sql: Sql;
  readonly #turns = new Mutex();
  readonly #guests = new Mutex();
  /** The key of the scope whose transaction is open. */
  #writing?: string;
  #isFenced = false;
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

  query<T>(work: (sql: Sql) => Promise<T>, reads?: Scope | "shared"): Promise<T> {
    const isGuest =
      this.#writing !== undefined && reads !== undefined && (reads === "shared" || reads.key !== this.#writing);
    return isGuest ? this.#asGuest(work) : this.#whenFree(() => work(this.#sql));
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#whenFree(() => this.#transaction("begin", work));
  }

  /** SQLite has one write lock for the whole file. Once it is held nothing is busy, so the work never runs twice. */
  locked<T>(lock: Scope | "schema", work: (sql: Sql) => Promise<T>, weight?: Durability): Promise<T> {
    const hosting = async (sql: Sql): Promise<T> => {
      this.#writing = lock === "schema" ? undefined : lock.key;
      try {
        return await work(sql);
      } finally {
        this.#writing = undefined;
        await this.#guests.run(async () => undefined);
      }
    };
    return this.#whenFree(async () => {
      if (weight === "light") this.#connection.exec("pragma synchronous = normal");
      try {
        return await this.#transaction("begin immediate", hosting);
      } finally {
        if (weight === "light") this.#connection.exec("pragma synchronous = full");
      }
    });
  }

  /** The ledger, the memories and the indexes need no more than `secure_delete`, as dialect.ts explains. Other tables are rewritten. */
  async scrub({ audit, subjects }: Parameters<Database["scrub"]>[0]): Promise<void> {
    const tables = ["requests", ...(audit ? ["runs"] : []), ...(subjects ? ["scopes"] : [])];
    await this.locked("schema", async () => {
      for (const table of tables) this.#rewrite(table);
    });
    await this.#emptyJournal();
  }

  async compact(when: Parameters<Database["compact"]>[0]): Promise<void> {
    const share = `select (select count(*) from memories where scope = '${EMPTIED}') * 1.0 / max(rowid) as share from memories`;
    const isWorthIt = await this.query(
      async () => when === "always" || Number(this.#connection.prepare(share).get().share) > SPARSE,
    );
    if (!isWorthIt) return;
    // Deleting the emptied rows would rebalance the others, and leave copies of them if the process died before the vacuum.
    await this.locked("schema", async () => this.#rewrite("memories", `scope != '${EMPTIED}'`));
    await this.query(async () => this.#connection.exec("vacuum"));
    await this.#emptyJournal();
  }

  /** Emptying a whole table frees its pages, which clears them. */
  #rewrite(table: string, kept = "true"): void {
    this.#connection.exec(`create table rewritten as select * from ${table} where ${kept}; delete from ${table};
      insert into ${table} select * from rewritten; drop table rewritten`);
  }

  async #emptyJournal(): Promise<void> {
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

  /** Reads inside another scope's open transaction, which changes none of the rows that are read. */
  #asGuest<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#guests.run(() =>
      work(this.#sql).catch((error) => {
        // A failing disk can end the transaction, and its remaining statements must not then commit one by one.
        this.#isFenced ||= !this.#connection.isTransaction;
        if (!this.#connection.isTransaction) this.#connection.exec("begin");
        throw explainSqliteFailure(error, this.#path);
      }),
    );
  }

  async #transaction<T>(begin: string, work: (sql: Sql) => Promise<T>): Promise<T> {
    this.#connection.exec(begin);
    try {
      const result = await work(this.#sql);
      if (this.#isFenced) throw new Error("the transaction was ended by a failure of the disk");
      this.#connection.exec("commit");
      return result;
    } finally {
      if (this.#connection.isTransaction) this.#connection.exec("rollback");
      this.#isFenced = false;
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
        if (!isBusy(error) || performance.now() > deadline) throw explainSqliteFailure(error, this.#path);
        await sleep(pause * (0.5 + Math.random()));
      }
    }
  }
}
