import type { Run, Usage } from "../../../domain/audit.ts";
import { chunks } from "../../../domain/chunks.ts";
import type { SealedEntry } from "../../../domain/entry.ts";
import { pace } from "../../../domain/pace.ts";
import type { Scope } from "../../../domain/scope.ts";
import type { Tally } from "../../../domain/tally.ts";
import type { Instant } from "../../../domain/time.ts";
import type { Changes, Head, MemoryRow, Transaction } from "../../../ports/store.ts";
import { readChanges, readHead } from "./changes.ts";
import type { Sql, VectorColumn } from "./database.ts";

/** Keeps a statement well under both databases' limits on parameters. */
const ROWS_PER_STATEMENT = 256;

export class SqlTransaction implements Transaction {
  readonly #sql: Sql;
  readonly #vectors: VectorColumn;
  readonly #scope: Scope;

  constructor(sql: Sql, vectors: VectorColumn, scope: Scope) {
    this.#sql = sql;
    this.#vectors = vectors;
    this.#scope = scope;
  }

  head(): Promise<Head> {
    return readHead(this.#sql, this.#scope);
  }

  changesSince(known: Head): Promise<Changes> {
    return readChanges(this.#sql, this.#vectors, this.#scope, known);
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

  async putMemories(memories: readonly MemoryRow[], version: number): Promise<void> {
    const rows = memories.map(({ embedding, ...row }) => ({
      ...row,
      scope: this.#scope.key,
      version,
      embedding: embedding ? this.#vectors.encode(embedding) : null,
    }));
    for (const some of chunks(rows, ROWS_PER_STATEMENT)) {
      await this.#sql
        .insertInto("memories")
        .values(some)
        .onConflict((conflict) =>
          conflict.columns(["scope", "seq", "start"]).doUpdateSet(({ ref }) => ({
            version: ref("excluded.version"),
            outcome: ref("excluded.outcome"),
            detail: ref("excluded.detail"),
            embedding: ref("excluded.embedding"),
          })),
        )
        .execute();
    }
  }

  async deleteMemories(seqs: readonly number[] | "all"): Promise<void> {
    const all = this.#sql.deleteFrom("memories").where("scope", "=", this.#scope.key);
    if (seqs === "all") await all.execute();
    else for (const some of chunks(seqs, ROWS_PER_STATEMENT)) await all.where("seq", "in", some).execute();
  }

  async setHead({ subject, vectors, ...head }: Head): Promise<void> {
    const row = {
      ...head,
      subject: subject ?? null,
      embedder: vectors?.embedder ?? null,
      dimensions: vectors?.dimensions ?? null,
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

  async addUsage(usage: readonly Usage[]): Promise<void> {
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
