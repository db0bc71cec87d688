import type { Outcome } from "../../domain/memory.ts";
import { OUTCOMES } from "../../domain/memory.ts";
import type { Engine } from "../engine.ts";
import { type Reach, scopesIn } from "./scopes.ts";

export interface Stats {
  readonly subjects: number;
  /** Ledger entries, the erased ones included. */
  readonly entries: number;
  readonly erasedEntries: number;
  /** Entries that are durable, but not yet built into memory. */
  readonly unbuiltEntries: number;
  readonly memories: Readonly<Record<Outcome, number>>;
  /** Payloads, memories and vectors, without the database's own overhead. */
  readonly bytes: number;
  readonly embedder?: string;
  readonly policy: string;
}

export async function stats(engine: Engine, reach: Reach = {}): Promise<Stats> {
  const total = { subjects: 0, entries: 0, erasedEntries: 0, unbuiltEntries: 0, bytes: 0 };
  const memories = { promoted: 0, held: 0, rejected: 0 };
  for await (const scope of scopesIn(engine, reach)) {
    const size = await engine.store.size(scope);
    total.subjects += size.head.subject === undefined ? 0 : 1;
    total.entries += size.head.seq;
    total.erasedEntries += size.erasedEntries;
    total.unbuiltEntries += size.head.seq - size.head.built;
    total.bytes += size.bytes;
    for (const outcome of OUTCOMES) memories[outcome] += size.memories[outcome];
  }
  return { ...total, memories, embedder: await engine.vectors.stored(), policy: engine.policy.version };
}
