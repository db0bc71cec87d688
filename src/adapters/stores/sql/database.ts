import type { ColumnDataType, Expression, Kysely, RawBuilder } from "kysely";
import type { Embedding } from "../../../domain/embedding.ts";
import type { Scope } from "../../../domain/scope.ts";
import type { Weight } from "../../../ports/store.ts";
import type { Tables } from "./tables.ts";

export type Sql = Kysely<Tables>;

export interface VectorColumn {
  readonly type: ColumnDataType | Expression<unknown>;
  /** Selects the column in the form that `decode` takes. */
  readonly read: RawBuilder<unknown>;
  encode(embedding: Embedding): unknown;
  decode(value: unknown): Embedding;
}

/** All that differs between SQL databases. Every method rejects with a MemvouchError when the database fails. */
export interface Database {
  readonly vectors: VectorColumn;
  /** How long a read may wait for the light write that records it. */
  readonly lightWriteMs: number;
  /** Runs single statements. */
  query<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  /** Runs reads that all see the same moment. */
  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  /** Runs a transaction that holds a scope's write lock, or the lock on the schema. */
  locked<T>(lock: Scope | "schema", work: (sql: Sql) => Promise<T>, weight?: Weight): Promise<T>;
  scrub(): Promise<void>;
  close(): Promise<void>;
}
