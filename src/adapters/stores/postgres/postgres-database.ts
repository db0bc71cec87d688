import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql as raw } from "kysely";
import pg from "pg";
import { MemvouchError } from "../../../domain/errors.ts";
import type { Scope } from "../../../domain/scope.ts";
import type { Durability } from "../../../ports/store.ts";
import type { Database, Sql } from "../sql/database.ts";
import type { Tables } from "../sql/tables.ts";
import { postgresDialect } from "./dialect.ts";
import { explainPostgresFailure } from "./failures.ts";

const DEFAULT_SCHEMA = "memvouch";
const PATIENCE_MS = 120_000;
const CONNECT_MS = 10_000;
const HOLD_ERASABLE = ["ledger", "memories", "lists", "runs", "usage", "requests", "scopes"];

/** Every big integer here is a count or a time, far below 2^53. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export class PostgresDatabase implements Database {
  dialect = postgresDialect("public");
  readonly lightWriteMs = 1000;
  /** The server and database, without credentials. */
  readonly name: string;
  readonly schema: string;
  readonly #root: Sql;
  readonly #sql: Sql;

  constructor(url: string) {
    if (!URL.canParse(url)) {
      throw new MemvouchError(
        "INVALID_INPUT",
        "The database URL is malformed. Write postgres://user:password@host/database, with special characters percent-encoded.",
      );
    }
    const { host, pathname, searchParams } = new URL(url);
    this.name = host + pathname;
    this.schema = searchParams.get("schema") ?? DEFAULT_SCHEMA;
    if (!/^[a-z_][a-z0-9_]{0,62}$/.test(this.schema)) {
      throw new MemvouchError("INVALID_INPUT", "The URL's schema must be lower-case letters, digits and underscores.");
    }
    const pool = new pg.Pool({
      connectionString: url,
      types,
      connectionTimeoutMillis: CONNECT_MS,
      keepAlive: true,
      allowExitOnIdle: true,
    });
    // A lost connection fails the query that is on it. With no listener, these events would also end the process.
    pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
    this.#root = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: explaining(pool, this.name) }) });
    this.#sql = this.#root.withSchema(this.schema);
  }

  /** Learns where pgvector is. Supabase, for one, keeps it in the schema `extensions`. */
  async findVectors(sql: Sql = this.#sql): Promise<void> {
    const { rows } = await raw<{ nspname: string }>`select nspname from pg_extension
      join pg_namespace on pg_namespace.oid = extnamespace where extname = 'vector'`.execute(sql);
    if (rows[0]) this.dialect = postgresDialect(rows[0].nspname);
  }

  query<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return work(this.#sql);
  }

  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#sql.transaction().setIsolationLevel("repeatable read").setAccessMode("read only").execute(work);
  }

  /** Read committed, whatever the server's default: the work must see what the lock's last holder wrote. */
  locked<T>(lock: Scope | "schema", work: (sql: Sql) => Promise<T>, weight?: Durability): Promise<T> {
    const name = `${this.schema}/${lock === "schema" ? "" : lock.key}`;
    return this.#sql
      .transaction()
      .setIsolationLevel("read committed")
      .execute(async (sql) => {
        const patience = raw`set_config('lock_timeout', ${String(PATIENCE_MS)}, true)`;
        const commit = weight === "light" ? raw`set_config('synchronous_commit', 'off', true),` : raw``;
        await raw`select ${patience}, ${commit} pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(sql);
        return work(sql);
      });
  }

  /** Frees the old row versions at once. PostgreSQL's log and backups keep them: docs/production.md says for how long. */
  async scrub(): Promise<void> {
    await raw`vacuum (skip_locked) ${raw.join(HOLD_ERASABLE.map((table) => raw.id(this.schema, table)))}`.execute(
      this.#sql,
    );
  }

  /** There is nothing to do, as PostgreSQL's autovacuum reclaims the space. */
  async compact(): Promise<void> {}

  close(): Promise<void> {
    return this.#root.destroy();
  }
}

/** The pool, with its failures put in the user's terms. */
function explaining(pool: pg.Pool, name: string): PostgresPool {
  const explain = (error: unknown): never => {
    throw explainPostgresFailure(error, name);
  };
  return {
    end: () => pool.end(),
    async connect() {
      // The pool throws at once for a certificate's file that it cannot read.
      const client = await Promise.resolve()
        .then(() => pool.connect())
        .catch(explain);
      const query = (text: string, parameters: readonly unknown[]): Promise<unknown> =>
        client.query(text, [...parameters]).catch(explain);
      return { query, release: () => client.release() } as PostgresPoolClient;
    },
  };
}
