import { sql as raw } from "kysely";
import type { Entry } from "../../../domain/entry.ts";
import type { Scope } from "../../../domain/scope.ts";
import { PLACES_PER_ENTRY, type Place, placeAt, seqOf } from "../../../indexing/postings.ts";
import {
  type Chunk,
  EMPTY_HEAD,
  type Fetched,
  type FetchRequest,
  type Head,
  type MemoryRow,
  type ScopeReader,
} from "../../../ports/store.ts";
import { cosine, type Embedding } from "../../../vectors/embedding.ts";
import type { Dialect, Sql } from "./database.ts";
import { entryFromRow, toHead } from "./rows.ts";

export const CHUNK_COLUMNS = ["key", "chunk", "width", "bytes"] as const;

type WithSql = <T>(work: (sql: Sql) => Promise<T>) => Promise<T>;

export async function readHead(sql: Sql, scope: Scope): Promise<Head> {
  const row = await sql.selectFrom("scopes").selectAll().where("scope", "=", scope.key).executeTakeFirst();
  return row ? toHead(row) : EMPTY_HEAD;
}

/** Chooses the rows of `memories` at some places. */
export function atPlaces({ among }: Dialect, places: readonly Place[]): ReturnType<Dialect["among"]> {
  const place = raw`seq * ${raw.lit(PLACES_PER_ENTRY)} + start`;
  return raw`${among(raw`seq`, [...new Set(places.map(seqOf))])} and ${among(place, places)}`;
}

/** Reads one scope, inside a transaction or with none. */
export class SqlReader implements ScopeReader {
  readonly #run: WithSql;
  readonly #dialect: Dialect;
  readonly #scope: Scope;

  constructor(run: WithSql, dialect: Dialect, scope: Scope) {
    this.#run = run;
    this.#dialect = dialect;
    this.#scope = scope;
  }

  head(): Promise<Head> {
    return this.#run((sql) => readHead(sql, this.#scope));
  }

  fetch({ seqs = [], ids = [], refs = [], lists = [] }: FetchRequest): Promise<Fetched> {
    return this.#run(async (sql) => {
      const named = [...(await this.#entries(sql, "id", ids)), ...(await this.#entries(sql, "ref_digest", refs))];
      const entries = [...(await this.#entries(sql, "seq", seqs)), ...named].sort((a, b) => a.seq - b.seq);
      const memories = await this.#memories(sql, [...seqs, ...named.map(({ seq }) => seq)]);
      const chunks = sql.selectFrom("lists").select(CHUNK_COLUMNS).where("scope", "=", this.#scope.key);
      return {
        entries,
        memories,
        chunks: lists.length > 0 ? await chunks.where(this.#dialect.among(raw`key`, lists)).execute() : [],
      };
    });
  }

  chunksAfter(last: Chunk | undefined, limit: number): Promise<Chunk[]> {
    return this.#run((sql) =>
      sql
        .selectFrom("lists")
        .select(CHUNK_COLUMNS)
        .where("scope", "=", this.#scope.key)
        .where(raw<boolean>`(key, chunk) > (${last?.key ?? -1}, ${last?.chunk ?? -1})`)
        .orderBy("key")
        .orderBy("chunk")
        .limit(limit)
        .execute(),
    );
  }

  async vectors(places: readonly Place[]): Promise<Map<Place, Embedding>> {
    const { read, decode } = this.#dialect.vectors;
    return new Map(
      (await this.#ofVectors(places, read)).map(({ seq, start, value }) => [placeAt(seq, start), decode(value)]),
    );
  }

  async cosines(direction: Embedding, places: readonly Place[]): Promise<Map<Place, number>> {
    const inDatabase = this.#dialect.vectors.cosineWith?.(direction);
    if (!inDatabase)
      return new Map(Array.from(await this.vectors(places), ([place, vector]) => [place, cosine(direction, vector)]));
    // A vector of zeros has no direction, and pgvector gives NaN for it.
    return new Map(
      (await this.#ofVectors(places, inDatabase)).map(({ seq, start, value }) => [
        placeAt(seq, start),
        Number(value) || 0,
      ]),
    );
  }

  #ofVectors(
    places: readonly Place[],
    value: Dialect["vectors"]["read"],
  ): Promise<{ seq: number; start: number; value: unknown }[]> {
    return this.#run((sql) =>
      sql
        .selectFrom("memories")
        .select(["seq", "start", value.as("value")])
        .where("scope", "=", this.#scope.key)
        .where(atPlaces(this.#dialect, places))
        .where("embedding", "is not", null)
        .execute(),
    );
  }

  async #entries(
    sql: Sql,
    column: "seq" | "id" | "ref_digest",
    values: readonly (number | string)[],
  ): Promise<Entry[]> {
    if (values.length === 0) return [];
    const rows = await sql
      .selectFrom("ledger")
      .select(["seq", "id", "type", "recorded_at", "ref_digest", "payload"])
      .where("scope", "=", this.#scope.key)
      .where(this.#dialect.among(raw.ref(column), values))
      .execute();
    return rows.map(entryFromRow);
  }

  async #memories(sql: Sql, seqs: readonly number[]): Promise<MemoryRow[]> {
    if (seqs.length === 0) return [];
    const { vectors, among } = this.#dialect;
    const rows = await sql
      .selectFrom("memories")
      .select(["seq", "start", "outcome", "detail", vectors.read.as("embedding")])
      .where("scope", "=", this.#scope.key)
      .where(among(raw`seq`, seqs))
      .execute();
    // Sorted here, since ORDER BY would tempt the planner to walk the whole scope by its primary key.
    return rows
      .sort((a, b) => a.seq - b.seq || a.start - b.start)
      .map(({ seq, start, outcome, detail, embedding }) => ({
        seq,
        start,
        outcome,
        detail,
        embedding: embedding === null ? undefined : vectors.decode(embedding),
      }));
  }
}
