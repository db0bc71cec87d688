import type { Scope } from "../../domain/scope.ts";
import { ChainCheck, type ChainFault } from "../../ledger/chain-check.ts";
import { EMPTY_HEAD } from "../../ports/store.ts";
import type { Engine } from "../engine.ts";
import { type Reach, scopesIn } from "../reach.ts";
import { ledgerPages } from "../state/ledger-pages.ts";
import { memoryFaults } from "./memories.ts";

export interface VerifiedScope {
  readonly tenant: string;
  /** Absent for an erased subject. */
  readonly subject?: string;
  readonly entries: number;
  /** Keep this elsewhere to prove later that the whole chain was not rewritten. */
  readonly hash: string;
  readonly faults: ChainFault[];
}

export interface Verification {
  readonly ok: boolean;
  readonly scopes: VerifiedScope[];
}

/** Recomputes every hash, and finds entries and memories that were altered, removed or reordered. */
export async function verify(engine: Engine, reach: Reach = {}): Promise<Verification> {
  const scopes: VerifiedScope[] = [];
  let done = 0;
  for await (const scope of ledgersIn(engine, reach)) {
    const check = new ChainCheck(scope);
    let head = EMPTY_HEAD;
    for await (const page of ledgerPages(engine, scope)) {
      for (const entry of page.entries) check.add(entry);
      head = page.head;
      done += page.entries.length;
      engine.notify({ type: "progress", task: "Verifying", unit: "items", done });
    }
    const broken = check.finish(head);
    // Memories cannot be checked against a ledger that is itself in doubt.
    const faults = broken.length > 0 ? broken : await memoryFaults(engine, scope);
    scopes.push({ tenant: scope.tenant, subject: head.subject, entries: head.seq, hash: head.hash, faults });
  }
  return { ok: scopes.every(({ faults }) => faults.length === 0), scopes };
}

async function* ledgersIn(engine: Engine, reach: Reach): AsyncGenerator<Scope> {
  yield* scopesIn(engine, reach);
  if (reach.tenant !== undefined || reach.subject !== undefined) return;
  for (const key of await engine.store.strayLedgers()) yield { key, tenant: "(unknown)" };
}
