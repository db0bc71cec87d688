import type { LedgerRecord } from "../../domain/entry.ts";
import type { Evidence } from "../../domain/evidence.ts";
import type { Candidate, Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { groupBy } from "../../util/group-by.ts";
import { pace } from "../../util/pace.ts";
import type { Engine } from "../engine.ts";
import { observe } from "../observe.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { ScopeWrite } from "../state/scope-write.ts";
import { candidatesOf, Derivation, evidenceToBuild } from "./derive.ts";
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
  lastSeq: number,
  isCalledOff = (): boolean => false,
): Promise<ScopeState> {
  return engine.scopes.building.run(scope.key, async () => {
    let ahead: Batch | undefined;
    for (;;) {
      const state = await engine.scopes.open(scope);
      // A store that was restored from a backup may end before `lastSeq`.
      if (state.head.built >= Math.min(lastSeq, state.head.seq) || isCalledOff()) return state;
      await observe(engine, scope, "build", async () => {
        const isAhead = await state.read(() => ahead && isNext(ahead, state));
        const batch = ahead && isAhead ? ahead : await startBatch(engine, state, state.head.built);
        // The embedder works on the next batch while this one is decided and stored.
        ahead = batch.end < lastSeq ? await startBatch(engine, state, batch.end) : undefined;
        return finishBatch(engine, scope, state, batch);
      });
    }
  });
}

/** Builds one batch, if any entry waits. */
export async function buildNext(engine: Engine, scope: Scope): Promise<ScopeState> {
  const { built, seq } = (await engine.scopes.open(scope)).head;
  return build(engine, scope, Math.min(built + 1, seq));
}

/** The scope with everything built that is on its ledger now. */
export async function buildAll(engine: Engine, scope: Scope): Promise<ScopeState> {
  const state = await engine.scopes.open(scope);
  return state.head.built < state.head.seq ? build(engine, scope, state.head.seq) : state;
}

/** The entries after `start` and up to `end`, on their way through the embedder. */
interface Batch {
  readonly start: number;
  readonly end: number;
  readonly erased: number;
  readonly records: LedgerRecord[];
  readonly candidates: Promise<readonly Candidate[]>;
}

async function startBatch(engine: Engine, state: ScopeState, start: number): Promise<Batch> {
  const { head } = state;
  const records = await state.read(() => recordsAfter(state, start, head.seq));
  const messages = await state.read(() => new Set(records.flatMap((record) => evidenceToBuild(state, record) ?? [])));
  const candidates = proposedIn(messages).then((proposed) => engine.vectors.attach(proposed));
  // A batch may be abandoned before it ends, and its failure must not become an unhandled rejection.
  candidates.catch(() => undefined);
  return {
    start,
    end: records.at(-1)?.seq ?? Math.min(head.seq, start + BATCH.entries),
    erased: head.erased,
    records,
    candidates,
  };
}

async function proposedIn(messages: Iterable<Evidence>): Promise<Candidate[]> {
  const proposed: Candidate[][] = [];
  for (const message of messages) {
    proposed.push(candidatesOf(message));
    await pace();
  }
  return proposed.flat();
}

/** False once another process has built it, or something has been erased or restored since it was read. */
function isNext({ start, end, erased, records }: Batch, state: ScopeState): boolean {
  return state.head.built === start && state.head.erased === erased && state.recordAt(end)?.id === records.at(-1)?.id;
}

async function finishBatch(engine: Engine, scope: Scope, state: ScopeState, batch: Batch): Promise<void> {
  const embedded = await batch.candidates;
  engine.activity.count(scope, "embeddedTexts", embedded.filter(({ embedding }) => embedding).length);
  const candidates = await engine.comparisons.attach(engine, scope, state, embedded);
  // What has been said since a candidate was held has not been compared with it.
  const approved = await engine.comparisons.attach(
    engine,
    scope,
    state,
    await state.read(() => approvedIn(batch, state)),
  );
  await engine.scopes.write(scope, async (write) => {
    if (!(await write.read((now) => isNext(batch, now)))) return;
    const vectors = engine.vectors.join(write.state.head, candidates.find(({ embedding }) => embedding)?.embedding);
    write.setHead({ built: batch.end, vectors });
    await write.read((now) => approved.map(({ id }) => now.memory(id)));
    for (const memory of approved) write.state.put(memory);
    await commit(engine, write, batch.records, candidates);
  });
}

function approvedIn({ records }: Batch, state: ScopeState): Memory[] {
  return records.flatMap(({ type, payload }) => {
    const memory = type === "review" && payload?.verdict === "approved" && state.memory(payload.memory);
    return memory && memory.decision.outcome === "held" ? memory : [];
  });
}

async function commit(
  engine: Engine,
  write: ScopeWrite,
  batch: LedgerRecord[],
  candidates: readonly Candidate[],
): Promise<void> {
  const byEvidence = groupBy(candidates, ({ evidence }) => evidence.id);
  const derivation = new Derivation(write, engine.policy, ({ id }: Evidence) => byEvidence.get(id) ?? []);
  await derivation.prepare(candidates);
  for (const record of batch) await derivation.apply(record);
  if (batch.some(({ type }) => type === "rollback"))
    await write.replaceMemories(await rederive(await write.whole(), engine.policy, write.state.head.built));
}

function recordsAfter(state: ScopeState, seq: number, end: number): LedgerRecord[] {
  const batch: LedgerRecord[] = [];
  let characters = 0;
  for (const record of state.ledger.between(seq, Math.min(end, seq + BATCH.entries))) {
    batch.push(record);
    characters += evidenceToBuild(state, record)?.content.length ?? 0;
    if (characters >= BATCH.characters) break;
  }
  return batch;
}
