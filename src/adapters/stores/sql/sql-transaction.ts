import { type RawBuilder, sql as raw } from "kysely";
import type { MemoryUsage, Run } from "../../../domain/audit.ts";
import type { SealedEntry } from "../../../domain/entry.ts";
import type { Scope } from "../../../domain/scope.ts";
import type { Instant } from "../../../domain/time.ts";
import type { Chunk, Head, MemoryRow, Transaction } from "../../../ports/store.ts";
import { chunks } from "../../../util/chunks.ts";
import { groupBy } from "../../../util/group-by.ts";
import { pace } from "../../../util/pace.ts";
import type { Tally } from "../../../util/tally.ts";
import type { Dialect, Sql } from "./database.ts";
import { atPlaces, CHUNK_COLUMNS, SqlReader } from "./sql-reader.ts";

/** Keeps a statement well under both databases' limits on parameters. */
const ROWS_PER_STATEMENT = 256;

const CHUNKS_PER_STATEMENT = 256;

export class SqlTransaction extends SqlReader implements Transaction {
  readonly #sql: Sql;
  readonly #dialect: Dialect;
  readonly #scope: Scope;

  constructor(sql: Sql, dialect: Dialect, scope: Scope) {
    super((work) => work(sql), dialect, scope);
    this.#sql = sql;
    this.#dialect = dialect;
    this.#scope = scope;
  }

  async append(entries: readonly SealedEntry[]): Promise<void> {
    const rows = entries.map(({ recordedAt, refDigest = null, payload = null, salt = null, ...entry }) => ({
      ...entry,
      scope: this.#scope.key,
      recorded_at: recordedAt,
      ref_digest: refDigest,
      payload,
      salt,
    }));
    for (const some of chunks(rows, ROWS_PER_STATEMENT)) {
      await this.#sql.insertInto("ledger").values(some).execute();
      await pace();
    }
  }

  async erase(seqs: readonly number[], memoryIds: readonly string[]): Promise<void> {
    const { key } = this.#scope;
    const entries = this.#sql.updateTable("ledger").set({ payload: null, salt: null }).where("scope", "=", key);
    for (const some of chunks(seqs, ROWS_PER_STATEMENT)) await entries.where("seq", "in", some).execute();
    await this.#sql
      .updateTable("requests")
      .set({ state: "erased", reply: null })
      .where("scope", "=", key)
      .where("state", "!=", "failed")
      .execute();
    const usage = this.#sql.deleteFrom("usage").where("scope", "=", key);
    for (const some of chunks(memoryIds, ROWS_PER_STATEMENT)) await usage.where("memory", "in", some).execute();
    await this.#sql
      .updateTable("runs")
      .set({ words: null })
      .where("scope", "=", key)
      .where("words", "is not", null)
      .execute();
  }

  async addMemories(memories: readonly MemoryRow[]): Promise<void> {
    const rows = memories.map(({ embedding, ...row }) => ({
      ...row,
      scope: this.#scope.key,
      embedding: embedding ? this.#dialect.vectors.encode(embedding) : null,
    }));
    for (const some of chunks(rows, ROWS_PER_STATEMENT)) await this.#sql.insertInto("memories").values(some).execute();
  }

  async deleteMemories(which: Parameters<Transaction["deleteMemories"]>[0]): Promise<void> {
    const dialect = this.#dialect;
    if (which !== "all" && ("seqs" in which ? which.seqs : which.places).length === 0) return;
    const chosen =
      which === "all"
        ? raw`true`
        : "seqs" in which
          ? dialect.among(raw`seq`, which.seqs)
          : atPlaces(dialect, which.places);
    await dialect.deleteMemories(this.#sql, raw`"scope" = ${this.#scope.key} and ${chosen}`);
  }

  async chunks(wanted: readonly Pick<Chunk, "key" | "chunk">[]): Promise<Chunk[]> {
    const found: Chunk[][] = [];
    const lists = this.#sql.selectFrom("lists").select(CHUNK_COLUMNS).where("scope", "=", this.#scope.key);
    for (const [chunk, some] of groupBy(wanted, (one) => one.chunk))
      found.push(await lists.where("chunk", "=", chunk).where(this.#hasKeyOf(some)).execute());
    return found.flat();
  }

  async putChunks(all: readonly Chunk[], how: "append" | "replace"): Promise<void> {
    const { chunkRows, joinBytes } = this.#dialect;
    const [emptied, filled] = [
      all.filter(({ bytes }) => bytes.length === 0),
      all.filter(({ bytes }) => bytes.length > 0),
    ];
    const lists = this.#sql.deleteFrom("lists").where("scope", "=", this.#scope.key);
    for (const [chunk, some] of groupBy(emptied, (one) => one.chunk))
      await lists.where("chunk", "=", chunk).where(this.#hasKeyOf(some)).execute();
    const bytes = how === "append" ? joinBytes(raw`lists.bytes`, raw`excluded.bytes`) : raw<Uint8Array>`excluded.bytes`;
    for (const some of chunks(filled, CHUNKS_PER_STATEMENT)) {
      await this.#sql
        .insertInto("lists")
        .columns(["scope", "key", "chunk", "width", "padding", "bytes"])
        .expression(raw`select ${this.#scope.key}, ${chunkRows(some)}`)
        .onConflict((conflict) => conflict.columns(["scope", "key", "chunk"]).doUpdateSet({ bytes }))
        .execute();
      await pace();
    }
  }

  async deleteChunks(): Promise<void> {
    await this.#sql.deleteFrom("lists").where("scope", "=", this.#scope.key).execute();
  }

  #hasKeyOf(some: readonly Pick<Chunk, "key">[]): RawBuilder<boolean> {
    return this.#dialect.among(
      raw`key`,
      some.map(({ key }) => key),
    );
  }

  async setHead({ subject, vectors, ...head }: Head): Promise<void> {
    const row = {
      ...head,
      subject: subject ?? null,
      embedder: vectors?.embedder ?? null,
      dimensions: vectors?.dimensions ?? null,
      floor: vectors?.floor ?? null,
    };
    await this.#sql
      .insertInto("scopes")
      .values({ ...row, scope: this.#scope.key, tenant: this.#scope.tenant, claimed_until: 0 })
      .onConflict((conflict) => conflict.column("scope").doUpdateSet(row))
      .execute();
  }

  async addRuns(runs: readonly Run[]): Promise<void> {
    const rows = runs.map(({ id, at, words, ...detail }) => ({
      scope: this.#scope.key,
      id,
      at,
      detail: JSON.stringify(detail),
      words: words ? JSON.stringify(words) : null,
    }));
    for (const some of chunks(rows, ROWS_PER_STATEMENT)) await this.#sql.insertInto("runs").values(some).execute();
  }

  async deleteRuns(before: Instant): Promise<void> {
    await this.#sql.deleteFrom("runs").where("scope", "=", this.#scope.key).where("at", "<", before).execute();
  }

  async addTallies(tallies: readonly Tally[]): Promise<void> {
    const rows = tallies.map((tally) => ({ ...tally, scope: this.#scope.key }));
    for (const some of chunks(rows, ROWS_PER_STATEMENT)) {
      await this.#sql
        .insertInto("tallies")
        .values(some)
        .onConflict((conflict) =>
          conflict.columns(["scope", "day", "name", "bucket"]).doUpdateSet((eb) => ({
            count: eb("tallies.count", "+", eb.ref("excluded.count")),
            total: eb("tallies.total", "+", eb.ref("excluded.total")),
          })),
        )
        .execute();
    }
  }

  async addUsage(usage: readonly MemoryUsage[]): Promise<void> {
    const rows = usage.map(({ memory, uses, usedAt }) => ({ scope: this.#scope.key, memory, uses, used_at: usedAt }));
    for (const some of chunks(rows, ROWS_PER_STATEMENT)) {
      await this.#sql
        .insertInto("usage")
        .values(some)
        .onConflict((conflict) =>
          conflict.columns(["scope", "memory"]).doUpdateSet((eb) => ({
            uses: eb("usage.uses", "+", eb.ref("excluded.uses")),
            used_at: eb.ref("excluded.used_at"),
          })),
        )
        .execute();
    }
  }
}
