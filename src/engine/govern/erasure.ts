import type { Actor, Event, Payloads } from "../../domain/entry.ts";
import { blankOut, type Evidence, type Survivor } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import type { PairVerdict } from "../../domain/revision.ts";
import type { Instant } from "../../domain/time.ts";
import { toEntry } from "../../ledger/chain.ts";
import type { LedgerRecord } from "../../ledger/ledger.ts";
import { isPretended } from "../../propose/rules.ts";
import { Versions } from "../../revise/versions.ts";
import { withDependants } from "../build/lineage.ts";
import { isPromoted, type ScopeState } from "../state/scope-state.ts";
import type { ScopeWrite } from "../state/scope-write.ts";

/** What an erasure is aimed at. What derives from that is found here. */
export interface Target {
  readonly evidence?: (evidence: Evidence) => boolean;
  readonly memory?: (memory: Memory) => boolean;
  /** Entries other than evidence. */
  readonly record?: (record: LedgerRecord) => boolean;
}

export interface ErasurePlan {
  readonly memories: ReadonlySet<Memory>;
  /** Evidence that loses all or some of its text. */
  readonly evidence: readonly Evidence[];
  readonly records: readonly LedgerRecord[];
  /** What is left of messages that lose only a part. */
  readonly remainders: readonly Event[];
  readonly distrusted: readonly string[];
}

export function planErasure(state: ScopeState, target: Target): ErasurePlan {
  const { ledger } = state;
  const whole = new Set(
    [...ledger.evidence.values()].filter((evidence) => target.evidence?.(evidence)).map(({ id }) => id),
  );
  const memories = withDependants(
    state,
    (memory) => whole.has(memory.evidence.id) || (target.memory?.(memory) ?? false),
  );
  const touched = new Set([...whole, ...Array.from(memories, ({ evidence }) => evidence.id)]);
  for (const { id, authored } of ledger.evidence.values()) {
    // Not built yet, so there is no memory to follow.
    const isUnbuilt = state.memoriesOf(id).length === 0;
    if (isUnbuilt && authored?.cites.some(({ evidence }) => touched.has(evidence))) touched.add(id);
  }
  const evidence = [...touched].flatMap((id) => ledger.evidence.get(id) ?? []);

  const remainders = evidence.flatMap(({ id, seq: _seq, recordedAt: _recordedAt, ...utterance }): Event[] => {
    const units = state.memoriesOf(id);
    if (units.every((unit) => memories.has(unit) || unit.filler)) return [];
    const content = blankOut(
      utterance.content,
      units.filter((unit) => memories.has(unit)).map(({ span }) => span),
    );
    const survivors = units.filter((unit) => !memories.has(unit)).map(toSurvivor);
    return [{ type: "evidence", payload: { ...utterance, content, survivors, standsFor: id } }];
  });

  const memoryIds = new Set(Array.from(memories, ({ id }) => id));
  const records = ledger.records.filter((record) => {
    if (!record.payload) return false;
    if (record.type === "evidence") return touched.has(record.payload.standsFor ?? record.id);
    if ("memory" in record.payload && memoryIds.has(record.payload.memory ?? "")) return true;
    if (record.type === "note" && record.payload.cites?.some((id) => touched.has(id))) return true;
    return target.record?.(record) ?? false;
  });
  const distrusted = [...state.memories.values()]
    .filter((memory) => isDistrusted(memory) && !memories.has(memory) && !ledger.distrusted.has(memory.id))
    .map(({ id }) => id);
  return { memories, evidence, records, remainders, distrusted };
}

function toSurvivor(unit: Memory): Survivor {
  return { span: unit.span, quoted: unit.quoted, pretended: isPretended(unit) || undefined };
}

/** Whether a memory owes its low trust to other evidence, and not to its own channel or framing. */
function isDistrusted({ decision, evidence, quoted }: Memory): boolean {
  return decision.trust === "outside" && !quoted && evidence.channel !== "tool" && evidence.channel !== "system";
}

/** Empties the planned entries, and leaves a tombstone that names them and says who did it. */
export async function erase(write: ScopeWrite, plan: ErasurePlan, now: Instant, by: Erasers = {}): Promise<void> {
  const { ledger, head } = write.state;
  const gone = new Set(plan.records);
  const isNothingLeft = plan.evidence.length === ledger.evidence.size;
  const needsBuilding = (record: LedgerRecord): boolean =>
    record.payload !== undefined && !gone.has(record) && record.type !== "erasure";
  const isAllBuilt = plan.remainders.length === 0 && (isNothingLeft || !ledger.after(head.built).some(needsBuilding));
  if (gone.size > 0) {
    await remove(write, plan);
    const payload = {
      entries: plan.records.map(({ id }) => id),
      distrusted: plan.distrusted.length > 0 ? plan.distrusted : undefined,
      actor: by.actor && named(by.actor, head.subject),
      askedBy: by.askedBy && named(by.askedBy, head.subject),
    };
    const tombstone: Event = { type: "erasure", payload };
    await write.append([tombstone, ...plan.remainders].map((event) => toEntry(event, now)));
  }
  // No later write may come to take the tombstone off the queue, as after a whole subject is erased.
  if (isAllBuilt && head.built < write.state.head.seq) write.setHead({ built: write.state.head.seq });
}

export type Erasers = Pick<Payloads["erasure"], "actor" | "askedBy">;

/** A tombstone outlasts its subject, so it holds neither the subject's name nor anyone's claims. */
function named({ id, role }: Actor, subject: string | undefined): Actor {
  return { id: id !== undefined && id === subject ? "(the subject)" : id, role };
}

/** Takes the planned content out of the store, with the links and verdicts that other memories have on it. */
async function remove(write: ScopeWrite, { memories, evidence, records }: ErasurePlan): Promise<void> {
  const gone = new Set(Array.from(memories, ({ id }) => id));
  const seqs = new Set(evidence.map(({ seq }) => seq));
  await write.erase(
    records.map(({ seq }) => seq),
    [...seqs],
    [...gone],
  );
  // A verdict that was read with outside content is void, and must not come into force when that content is gone.
  const isGoneOutside = (id: string): boolean =>
    gone.has(id) && write.state.memories.get(id)?.decision.trust === "outside";
  const stands = ({ older, newer, context }: PairVerdict): boolean =>
    !gone.has(older) && !gone.has(newer) && !context?.some(isGoneOutside);
  // The versions on either side of an erased one are joined, or the earlier would hold again beside the later.
  const versions = new Versions();
  for (const memory of write.state.promoted()) if (!gone.has(memory.id)) versions.add(memory);
  const unlinked = [...write.state.memories.values()].flatMap((memory) => {
    const links = memory.links.filter(({ newer, older }) => !gone.has(newer) && !gone.has(older));
    const verdicts = memory.verdicts?.filter(stands);
    const isChanged = links.length < memory.links.length || verdicts?.length !== memory.verdicts?.length;
    if (!isChanged || seqs.has(memory.evidence.seq)) return [];
    return { ...memory, links: isPromoted(memory) ? [...links, ...versions.linksFor(memory)] : links, verdicts };
  });
  await write.save(unlinked);
}
