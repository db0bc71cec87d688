import { MemvouchError } from "../../domain/errors.ts";
import type { Utterance } from "../../domain/evidence.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Scope } from "../../domain/scope.ts";
import { digestOfRef, type LooseEntry, toEntry } from "../../ledger/chain.ts";
import { catchUpOnVectors } from "../build/backlog.ts";
import { build } from "../build/build.ts";
import { catchUpOnVerdicts } from "../build/recompare.ts";
import type { Engine } from "../engine.ts";
import { keepBounded } from "../maintain/maintain.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { type EvidenceReceipt, type Receipt, receiptFor } from "./receipt.ts";

type Utterances = (state: ScopeState) => readonly Utterance[];
/** Receipts for the first few utterances, where the ledger has them already. */
type Known = (state: ScopeState) => EvidenceReceipt[];

/** Makes evidence durable, and then builds it into memory. */
export async function store(engine: Engine, scope: Scope, utterancesFor: Utterances, known?: Known): Promise<Receipt> {
  const { evidence, seq } = await append(engine, scope, utterancesFor, known);
  const state = await build(engine, scope, seq);
  const receipt = await state.read(() => receiptFor(state, evidence, seq, engine.now()));
  await catchUpOnVectors(engine, scope, state);
  await catchUpOnVerdicts(engine, scope, state);
  await keepBounded(engine, scope, state);
  return receipt;
}

/** Makes evidence durable, and leaves the building to the queue. */
export async function defer(
  engine: Engine,
  scope: Scope,
  utterances: readonly Utterance[],
  known: Known,
): Promise<Receipt> {
  if ((await engine.store.queue.length(scope.tenant)) + utterances.length > LIMITS.deferredEntries) {
    const limit = LIMITS.deferredEntries.toLocaleString("en");
    throw new MemvouchError(
      "BUSY",
      `A tenant may have ${limit} messages waiting to be built, so these were not stored. Try again shortly.`,
    );
  }
  const { evidence, seq } = await append(engine, scope, () => utterances, known);
  engine.builder?.wake();
  return { evidence, promoted: [], held: [], rejected: [], seq, deferred: true };
}

/** Stores all of it or none. `utterancesFor` runs under the lock. */
async function append(
  engine: Engine,
  scope: Scope,
  utterancesFor: Utterances,
  known?: Known,
): Promise<Pick<Receipt, "evidence" | "seq">> {
  await engine.vectors.check(await engine.store.reader(scope).head());
  return engine.scopes.write(scope, async (write) => {
    const now = engine.now();
    const drafts = (await write.read(utterancesFor)).map((payload, index) => {
      const entry = toEntry({ type: "evidence", payload }, now);
      // A request can fail after its messages are stored, and its retry must find them though they have no ref.
      const unnamed = engine.attempt && digestOfRef([engine.attempt, index]);
      return { payload, entry: { ...entry, refDigest: entry.refDigest ?? unnamed } };
    });
    const resent = known ? await write.read(known) : [];
    const evidence = [...resent, ...(await write.read((state) => sortByRef(state, drafts.slice(resent.length))))];
    await write.append(drafts.filter((_, index) => evidence[index]?.status === "stored").map(({ entry }) => entry));
    return { evidence, seq: write.state.head.seq };
  });
}

interface PendingEvidence {
  readonly payload: Utterance;
  readonly entry: LooseEntry;
}

/** Tells new messages from those whose ref is on the ledger already, or earlier in the same call. */
function sortByRef(state: ScopeState, drafts: readonly PendingEvidence[]): EvidenceReceipt[] {
  const inThisCall = new Map<string, PendingEvidence>();
  return drafts.map((draft): EvidenceReceipt => {
    const { refDigest } = draft.entry;
    const { ref, content } = draft.payload;
    const twin = refDigest === undefined ? undefined : inThisCall.get(refDigest);
    const id = refDigest === undefined ? undefined : (state.recordWithRef(refDigest)?.id ?? twin?.entry.id);
    if (id === undefined) {
      if (refDigest !== undefined) inThisCall.set(refDigest, draft);
      return { id: draft.entry.id, ref, status: "stored" };
    }
    const known = twin?.payload ?? state.ledger.evidence(id);
    if (!known || known.survivors) return { id, ref, status: "erased" };
    if (known.content === content) return { id, ref, status: "known" };
    throw new MemvouchError(
      "CONFLICT",
      `The ref ${JSON.stringify(ref)} already names a message with other content, so nothing was stored. Give this one a ref of its own, or use correct.`,
    );
  });
}
