import type { Scope } from "../../../domain/scope.ts";
import { type Changes, EMPTY_HEAD, type Head } from "../../../ports/store.ts";
import type { Sql, VectorColumn } from "./database.ts";
import { toEntry, toHead } from "./rows.ts";

export async function readHead(sql: Sql, scope: Scope): Promise<Head> {
  const row = await sql.selectFrom("scopes").selectAll().where("scope", "=", scope.key).executeTakeFirst();
  return row ? toHead(row) : EMPTY_HEAD;
}

export async function readChanges(sql: Sql, vectors: VectorColumn, scope: Scope, known: Head): Promise<Changes> {
  const head = await readHead(sql, scope);
  if (head.version === known.version) return { head, isWhole: false, entries: [], memories: [] };
  // A version that has gone back means that the database was restored from a backup.
  const isWhole = head.epoch !== known.epoch || head.version < known.version;
  const since = isWhole ? EMPTY_HEAD : known;
  const entries = await sql
    .selectFrom("ledger")
    .select(["seq", "id", "type", "recorded_at", "ref_digest", "payload"])
    .where("scope", "=", scope.key)
    .where("seq", ">", since.seq)
    .orderBy("seq")
    .execute();
  const rows = await sql
    .selectFrom("memories")
    .select(["seq", "start", "outcome", "detail", vectors.read.as("embedding")])
    .where("scope", "=", scope.key)
    .where("version", ">", since.version)
    .execute();
  // Sorted here, since ORDER BY would tempt the planner to walk the whole scope by its primary key.
  rows.sort((a, b) => a.seq - b.seq || a.start - b.start);
  return {
    head,
    isWhole,
    entries: entries.map(toEntry),
    memories: rows.map(({ seq, start, outcome, detail, embedding }) => ({
      seq,
      start,
      outcome,
      detail,
      embedding: embedding === null ? undefined : vectors.decode(embedding),
    })),
  };
}
