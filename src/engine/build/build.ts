import type { Evidence } from "../../domain/evidence.ts";
import { groupBy } from "../../domain/group-by.ts";
import type { Candidate } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import type { LedgerRecord } from "../../ledger/ledger.ts";
import type { Engine } from "../engine.ts";
import { observe } from "../observe.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { ScopeWrite } from "../state/scope-write.ts";
import { candidatesOf, Derivation } from "./derive.ts";
import { rederive } from "./rederive.ts";

/** Large enough to embed efficiently, and small enough that the write lock is soon free again. */
const BATCH = { entries: 256, characters: 100_000 };

/**
 * Builds the ledger into memory, up to a position. The ledger is the queue: whatever a crash leaves unbuilt is taken up
 * by the next call, in any process.
 */
export function build(
  engine: Engine,
  scope: Scope,
  upTo: number,
  isCalledOff = (): boolean => false,
): Promise<ScopeState> {
  return engine.scopes.live(scope).building.run(async () => {
    for (;;) {
      const state = await engine.scopes.read(scope);
      if (state.head.built >= upTo || isCalledOff()) return state;
      await observe(engine, scope, "build", () => buildBatch(engine, scope, state));
    }
  });
}

/** Builds one batch, if any entry waits. */
export async function buildNext(engine: Engine, scope: Scope): Promise<ScopeState> {
  const { built, seq } = (await engine.scopes.read(scope)).head;
  return build(engine, scope, Math.min(built + 1, seq));
}

/** The scope with everything built that is on its ledger now. */
export async function buildAll(engine: Engine, scope: Scope): Promise<ScopeState> {
  const state = await engine.scopes.read(scope);
  return state.head.built < state.head.seq ? build(engine, scope, state.head.seq) : state;
}

async function buildBatch(engine: Engine, scope: Scope, state: ScopeState): Promise<void> {
  const { built, epoch, seq } = state.head;
  const batch = nextBatch(state);
  const proposed = batch.flatMap((record) => state.ledger.evidenceIn(record) ?? []).flatMap(candidatesOf);
  const candidates = await engine.vectors.attach(proposed);
  engine.activity.count(scope, "embeddedTexts", candidates.filter(({ embedding }) => embedding).length);
  await engine.scopes.write(scope, async (write) => {
    // Another process built it first, or something was erased while the embedder ran.
    if (write.state.head.built !== built || write.state.head.epoch !== epoch) return;
    const vectors = engine.vectors.join(write.state.head, candidates.find(({ embedding }) => embedding)?.embedding);
    write.setHead({ built: batch.at(-1)?.seq ?? seq, vectors });
    await commit(engine, write, batch, candidates);
  });
}

async function commit(
  engine: Engine,
  write: ScopeWrite,
  batch: LedgerRecord[],
  candidates: readonly Candidate[],
): Promise<void> {
  const byEvidence = groupBy(candidates, ({ evidence }) => evidence.id);
  const derivation = new Derivation(write.state, engine.policy, ({ id }: Evidence) => byEvidence.get(id) ?? []);
  for (const record of batch) derivation.apply(record);
  if (batch.some(({ type }) => type === "rollback")) {
    await write.replaceMemories(rederive(write.state, engine.policy, write.state.head.built).memories.values());
  } else await write.save(derivation.changed.values());
}

function nextBatch({ ledger, head }: ScopeState): LedgerRecord[] {
  const batch: LedgerRecord[] = [];
  let characters = 0;
  for (const record of ledger.after(head.built)) {
    batch.push(record);
    characters += ledger.evidenceIn(record)?.content.length ?? 0;
    if (batch.length === BATCH.entries || characters >= BATCH.characters) break;
  }
  return batch;
}
