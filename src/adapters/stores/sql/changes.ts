import { type RawBuilder, sql as raw } from "kysely";
import { pace } from "../../../domain/pace.ts";
import type { Scope } from "../../../domain/scope.ts";
import { type Changes, EMPTY_HEAD, type Head, type MemoryRow } from "../../../ports/store.ts";
import type { Database, Sql, VectorColumn } from "./database.ts";
import { toEntry, toHead } from "./rows.ts";

const PAGE = 200;

export async function readHead(sql: Sql, scope: Scope): Promise<Head> {
  const row = await sql.selectFrom("scopes").selectAll().where("scope", "=", scope.key).executeTakeFirst();
  return row ? toHead(row) : EMPTY_HEAD;
}

/** Reads a whole scope a page at a time, so that others are served meanwhile, and then mends what changed under it. */
export async function changesSince(db: Database, scope: Scope, known: Head): Promise<Changes> {
  const head = await db.query((sql) => readHead(sql, scope));
  if (isSame(head, known)) return { head, isWhole: false, entries: [], memories: [] };
  const since = (from: Head): Promise<Changes> => db.snapshot((sql) => readChanges(sql, db.vectors, scope, from));
  if (head.seq <= PAGE || (known.version > 0 && head.epoch === known.epoch)) return since(known);
  const entries: Changes["entries"][] = [];
  const rows = new Map<string, MemoryRow>();
  const keep = (memories: readonly MemoryRow[]): void => {
    for (const row of memories) rows.set(`${row.seq} ${row.start}`, row);
  };
  for (let after = 0; after < head.seq; after += PAGE) {
    const range = raw<boolean>`seq > ${after} and seq <= ${Math.min(after + PAGE, head.seq)}`;
    entries.push(await db.query((sql) => readEntries(sql, scope, range)));
    keep(await db.query((sql) => readMemories(sql, db.vectors, scope, range)));
    await pace();
  }
  const rest = await since(head);
  if (rest.isWhole) return rest;
  keep(rest.memories);
  const memories = [...rows.values()].sort(inLedgerOrder);
  return { head: rest.head, isWhole: true, entries: [...entries, rest.entries].flat(), memories };
}

/** Call it inside a snapshot or a transaction. */
export async function readChanges(sql: Sql, vectors: VectorColumn, scope: Scope, known: Head): Promise<Changes> {
  const head = await readHead(sql, scope);
  if (isSame(head, known)) return { head, isWhole: false, entries: [], memories: [] };
  const isWhole = known.version === 0 || !(await goesOnFrom(sql, scope, head, known));
  const since = isWhole ? EMPTY_HEAD : known;
  const entries = await readEntries(sql, scope, raw`seq > ${since.seq}`);
  const memories = await readMemories(sql, vectors, scope, raw`version > ${since.version}`);
  return { head, isWhole, entries, memories };
}

function isSame(head: Head, known: Head): boolean {
  return head.version === known.version && head.hash === known.hash;
}

/** False after a removal, and after the database was restored from a backup that lacks something known. */
async function goesOnFrom(sql: Sql, scope: Scope, head: Head, known: Head): Promise<boolean> {
  if (head.epoch !== known.epoch || head.version <= known.version || head.built < known.built) return false;
  if (head.hash === known.hash) return true;
  const ledger = sql.selectFrom("ledger").select("hash").where("scope", "=", scope.key);
  return (await ledger.where("seq", "=", known.seq).executeTakeFirst())?.hash === known.hash;
}

async function readEntries(sql: Sql, scope: Scope, which: RawBuilder<boolean>): Promise<Changes["entries"]> {
  const entries = await sql
    .selectFrom("ledger")
    .select(["seq", "id", "type", "recorded_at", "ref_digest", "payload"])
    .where("scope", "=", scope.key)
    .where(which)
    .orderBy("seq")
    .execute();
  return entries.map(toEntry);
}

async function readMemories(
  sql: Sql,
  vectors: VectorColumn,
  scope: Scope,
  which: RawBuilder<boolean>,
): Promise<MemoryRow[]> {
  const rows = await sql
    .selectFrom("memories")
    .select(["seq", "start", "outcome", "detail", vectors.read.as("embedding")])
    .where("scope", "=", scope.key)
    .where(which)
    .execute();
  // Sorted here, since ORDER BY would tempt the planner to walk the whole scope by its primary key.
  return rows.sort(inLedgerOrder).map(({ seq, start, outcome, detail, embedding }) => ({
    seq,
    start,
    outcome,
    detail,
    embedding: embedding === null ? undefined : vectors.decode(embedding),
  }));
}

function inLedgerOrder(a: Pick<MemoryRow, "seq" | "start">, b: typeof a): number {
  return a.seq - b.seq || a.start - b.start;
}
