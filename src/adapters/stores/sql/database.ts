import type { ColumnDataType, Expression, Kysely, RawBuilder } from "kysely";
import type { Scope } from "../../../domain/scope.ts";
import type { Chunk, Durability, Store } from "../../../ports/store.ts";
import type { Embedding } from "../../../vectors/embedding.ts";
import type { Tables } from "./tables.ts";

export type Sql = Kysely<Tables>;

export interface VectorColumn {
  readonly type: ColumnDataType | Expression<unknown>;
  /** Selects the column in the form that `decode` takes. */
  readonly read: RawBuilder<unknown>;
  encode(embedding: Embedding): unknown;
  decode(value: unknown): Embedding;
  /** The column's cosine with a direction, if the database can work that out. */
  cosineWith?(direction: Embedding): RawBuilder<number>;
}

/** The SQL that differs between databases. A list of values is one parameter, so a statement is the same for any number. */
export interface Dialect {
  readonly vectors: VectorColumn;
  readonly bytes: ColumnDataType;
  /** Ends the definition of a table that is read only by its primary key. */
  readonly keyedTable: Expression<unknown>;
  among(value: Expression<unknown>, values: readonly (number | string)[]): RawBuilder<boolean>;
  /** The rest of a SELECT that gives the key, chunk, width, padding and bytes of each chunk. */
  chunkRows(chunks: readonly Chunk[]): RawBuilder<unknown>;
  joinBytes(first: Expression<unknown>, second: Expression<unknown>): RawBuilder<Uint8Array>;
  deleteMemories(sql: Sql, which: RawBuilder<boolean>): Promise<void>;
}

/** All that differs between SQL databases. Every method rejects with a MemvouchError when the database fails. */
export interface Database {
  readonly dialect: Dialect;
  /** How long a read may wait for the light write that records it. */
  readonly lightWriteMs: number;
  /** Runs single statements. Work that says what it `reads`, and writes nothing, need not wait for another scope's writer. */
  query<T>(work: (sql: Sql) => Promise<T>, reads?: Scope | "shared"): Promise<T>;
  /** Runs reads that all see the same moment. */
  snapshot<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  /** Runs a transaction that holds a scope's write lock, or the lock on the schema. */
  locked<T>(lock: Scope | "schema", work: (sql: Sql) => Promise<T>, weight?: Durability): Promise<T>;
  scrub: Store["scrub"];
  compact: Store["compact"];
  close(): Promise<void>;
}
