import { isDeepStrictEqual } from "node:util";
import type { Actor, Event, LedgerRecord, Payloads } from "../../domain/entry.ts";
import { blankOut, type Evidence, type Survivor } from "../../domain/evidence.ts";
import type { Link, Memory } from "../../domain/memory.ts";
import type { PairVerdict } from "../../domain/revision.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Instant } from "../../domain/time.ts";
import { toEntry } from "../../ledger/chain.ts";
import { memoriesAt } from "../../ports/lookup.ts";
import { isPretended } from "../../propose/rules.ts";
import { hasAuditedQueries } from "../access/policy-in-force.ts";
import { referringTo, withDependants } from "../build/lineage.ts";
import type { Engine } from "../engine.ts";
import { isPromoted } from "../state/filing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { ScopeWrite } from "../state/scope-write.ts";

/** What an erasure is aimed at. What derives from that is found here. */
export interface Target {
  readonly evidence?: readonly Evidence[];
  readonly memories?: readonly Memory[];
  /** Entries other than evidence. */
  readonly records?: readonly LedgerRecord[];
}

export interface ErasurePlan {
  readonly memories: ReadonlySet<Memory>;
  /** Evidence that loses all or some of its text. */
  readonly evidence: readonly Evidence[];
  readonly records: readonly LedgerRecord[];
  /** What is left of messages that lose only a part. */
  readonly remainders: readonly Event[];
  readonly distrusted: readonly string[];
  /** Set when no message is to stay. */
  readonly isEverything?: true;
}

/** Call it inside a look. */
export function planErasure(state: ScopeState, target: Target): ErasurePlan {
  const { ledger } = state;
  const { evidence: whole = [], memories: chosen = [], records: others = [] } = target;
  const memories = withDependants(state, [...whole.flatMap(({ seq }) => state.memoriesAt(seq)), ...chosen]);
  const touched = new Set([...whole, ...Array.from(memories, ({ evidence }) => evidence)].map(({ id }) => id));
  for (const cited of touched) {
    for (const { id, seq, authored } of ledger.naming(cited).flatMap((record) => ledger.evidenceIn(record) ?? [])) {
      // Not built yet, so there is no memory to follow.
      if (state.memoriesAt(seq).length === 0 && authored?.cites.some(({ evidence }) => evidence === cited))
        touched.add(id);
    }
  }
  const evidence = [...touched].flatMap((id) => ledger.evidence(id) ?? []);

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
  const goes = ({ type, payload }: LedgerRecord, id: string): boolean => {
    if (type === "evidence") return payload?.standsFor === id;
    return (
      (payload !== undefined && "memory" in payload && memoryIds.has(payload.memory ?? "")) ||
      (type === "note" && payload?.cites?.includes(id) === true)
    );
  };
  const named = [...touched].flatMap((id) =>
    [state.record(id) ?? [], ledger.naming(id).filter((record) => goes(record, id))].flat(),
  );
  const records = [...new Set([...named, ...others])].filter(({ payload }) => payload).sort((a, b) => a.seq - b.seq);
  const distrusted = memoriesAt(state, state.list("state", "distrusted").places())
    .filter((memory) => !memories.has(memory) && !ledger.distrusted.has(memory.id))
    .map(({ id }) => id);
  return { memories, evidence: evidence.sort((a, b) => a.seq - b.seq), records, remainders, distrusted };
}

function toSurvivor(unit: Memory): Survivor {
  return { span: unit.span, quoted: unit.quoted, pretended: isPretended(unit) || undefined };
}

/** Empties the planned entries, and leaves a tombstone that names them and says who did it. */
export async function erase(write: ScopeWrite, plan: ErasurePlan, now: Instant, by: Erasers = {}): Promise<void> {
  const { head } = write.state;
  const gone = new Set(plan.records.map(({ id }) => id));
  const needsBuilding = ({ id, type, payload }: LedgerRecord): boolean =>
    payload !== undefined && !gone.has(id) && type !== "erasure";
  const isAllBuilt =
    plan.remainders.length === 0 &&
    (plan.isEverything ||
      !(await write.read(({ ledger }) => ledger.between(head.built, head.seq))).some(needsBuilding));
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
async function remove(write: ScopeWrite, { memories, evidence, records, isEverything }: ErasurePlan): Promise<void> {
  const gone = new Set(Array.from(memories, ({ id }) => id));
  if (isEverything) return write.erase(records, "all", [...gone]);
  const seqs = new Set(evidence.map(({ seq }) => seq));
  const referrers = await write.read((state) => evidence.flatMap(({ id }) => referringTo(state, id)));
  await write.erase(records, evidence, [...gone]);
  // A verdict that was read with outside content is void, and must not come into force when that content is gone.
  const goneOutside = new Set([...memories].flatMap(({ id, decision }) => (decision.trust === "outside" ? id : [])));
  const stands = ({ older, newer, context }: PairVerdict): boolean =>
    !gone.has(older) && !gone.has(newer) && !context?.some((id) => goneOutside.has(id));
  const unlinked = await write.read((state) =>
    [...new Set(referrers)].flatMap((memory) => {
      const links = memory.links.filter(({ newer, older }) => !gone.has(newer) && !gone.has(older));
      const verdicts = memory.verdicts?.filter(stands);
      const isChanged = links.length < memory.links.length || verdicts?.length !== memory.verdicts?.length;
      if (!isChanged || seqs.has(memory.evidence.seq)) return [];
      // What stands on either side of an erased version or repeat is joined, or one memory would become two.
      const joins = isPromoted(memory) ? state.reviser.linksAcrossGap(memory) : [];
      const isNew = (join: Link): boolean => !links.some((link) => isDeepStrictEqual(link, join));
      return { ...memory, links: [...links, ...joins.filter(isNew)], verdicts };
    }),
  );
  for (const memory of unlinked) write.state.put(memory);
}

/** Clears what an erasure took from this process's examples, and its bytes from the disk. */
export async function scrub({ store, lessons }: Engine, scope: Scope, erased: { subject: boolean }): Promise<void> {
  lessons.drop(scope.tenant);
  await store.scrub({ subjects: erased.subject, audit: erased.subject || (await hasAuditedQueries(store)) });
  if (erased.subject) await store.compact("if sparse");
}
