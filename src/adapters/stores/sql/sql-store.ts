import { sql as raw } from "kysely";
import type { MemoryUsage, Run } from "../../../domain/audit.ts";
import type { SealedEntry } from "../../../domain/entry.ts";
import type { Scope } from "../../../domain/scope.ts";
import type { Measurements, ScopeRange } from "../../../ports/measurements.ts";
import type { KeyRecords, RequestRecords } from "../../../ports/server-records.ts";
import type { Durability, Head, Queue, ScopeReader, ScopeSummary, Store, Transaction } from "../../../ports/store.ts";
import type { Database, Sql } from "./database.ts";
import { measureStore } from "./measure.ts";
import { sqlQueue } from "./queue.ts";
import { toHead, toRun, toSealedEntry } from "./rows.ts";
import { keyRecords, requestRecords } from "./server-records.ts";
import { readHead, SqlReader } from "./sql-reader.ts";
import { SqlTransaction } from "./sql-transaction.ts";

/** The store on any SQL database. */
export class SqlStore implements Store {
  readonly lightWriteMs: number;
  readonly queue: Queue;
  readonly keys: KeyRecords;
  readonly requests: RequestRecords;
  readonly #db: Database;

  constructor(database: Database) {
    this.lightWriteMs = database.lightWriteMs;
    this.queue = sqlQueue(database);
    this.keys = keyRecords(database);
    this.requests = requestRecords(database);
    this.#db = database;
  }

  reader(scope: Scope): ScopeReader {
    return new SqlReader((work) => this.#db.query(work, scope), this.#db.dialect, scope);
  }

  transaction<T>(scope: Scope, work: (transaction: Transaction) => Promise<T>, weight?: Durability): Promise<T> {
    return this.#db.locked(scope, (sql) => work(new SqlTransaction(sql, this.#db.dialect, scope)), weight);
  }

  entries(scope: Scope, afterSeq: number, limit: number): Promise<{ head: Head; entries: SealedEntry[] }> {
    return this.#db.snapshot(async (sql) => {
      const ledger = sql.selectFrom("ledger").selectAll().where("scope", "=", scope.key);
      const rows = await ledger.where("seq", ">", afterSeq).orderBy("seq").limit(limit).execute();
      return { head: await readHead(sql, scope), entries: rows.map(toSealedEntry) };
    });
  }

  runs(scope: Scope, { id, before, limit }: { id?: string; before?: string; limit: number }): Promise<Run[]> {
    return this.#db.query(async (sql) => {
      let runs = sql.selectFrom("runs").selectAll().where("scope", "=", scope.key);
      if (id !== undefined) runs = runs.where("id", "=", id);
      if (before !== undefined) runs = runs.where("id", "<", before);
      return (await runs.orderBy("id", "desc").limit(limit).execute()).map(toRun);
    });
  }

  usage(scope: Scope): Promise<MemoryUsage[]> {
    return this.#db.query((sql) =>
      sql.selectFrom("usage").select(["memory", "uses", "used_at as usedAt"]).where("scope", "=", scope.key).execute(),
    );
  }

  measure(range: ScopeRange): Promise<Measurements> {
    return this.#db.snapshot((sql) => measureStore(sql, range));
  }

  scopes({ tenant, key, holding, from, after, limit }: Parameters<Store["scopes"]>[0]): Promise<ScopeSummary[]> {
    return this.#db.query(async (sql) => {
      let scopes = sql.selectFrom("scopes").selectAll();
      if (tenant !== undefined) scopes = scopes.where("tenant", "=", tenant);
      if (key !== undefined) scopes = scopes.where("scope", "=", key);
      if (after !== undefined) scopes = scopes.where("scope", ">", after);
      if (from) scopes = scopes.where("scope", ">=", from);
      if (holding) {
        scopes = scopes.where(({ exists, selectFrom }) =>
          exists(
            selectFrom("memories")
              .select("seq")
              .whereRef("memories.scope", "=", "scopes.scope")
              .where(raw<boolean>`outcome = 'held'`),
          ),
        );
      }
      const rows = await scopes.orderBy("scope").limit(limit).execute();
      return rows.map((row) => ({
        key: row.scope,
        tenant: row.tenant,
        subject: row.subject ?? undefined,
        head: toHead(row),
      }));
    });
  }

  strayLedgers(): Promise<string[]> {
    return this.#db.query(async (sql) => {
      const stray = sql
        .selectFrom("ledger")
        .leftJoin("scopes", "scopes.scope", "ledger.scope")
        .where("scopes.scope", "is", null);
      return (await stray.select("ledger.scope").distinct().execute()).map(({ scope }) => scope);
    });
  }

  setting(name: string): Promise<string | undefined> {
    return this.#db.query((sql) => settingIn(sql, name), "shared");
  }

  setSetting(name: string, value: string): Promise<void> {
    return this.changeSetting(name, () => value);
  }

  changeSetting(name: string, change: (value: string | undefined) => string): Promise<void> {
    return this.#db.locked("schema", async (sql) => {
      const value = change(await settingIn(sql, name));
      await sql
        .insertInto("settings")
        .values({ name, value })
        .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
        .execute();
    });
  }

  scrub(also: Parameters<Store["scrub"]>[0]): Promise<void> {
    return this.#db.scrub(also);
  }

  compact(when: Parameters<Store["compact"]>[0]): Promise<void> {
    return this.#db.compact(when);
  }

  close(): Promise<void> {
    return this.#db.close();
  }
}

async function settingIn(sql: Sql, name: string): Promise<string | undefined> {
  return (await sql.selectFrom("settings").select("value").where("name", "=", name).executeTakeFirst())?.value;
}
