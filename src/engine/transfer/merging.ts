// What an exported ledger means for a store that has some of it already.
import type { EntryType, Event, LedgerRecord, Payloads, SealedEntry } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { blankOut, type Channel, type Survivor } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Span } from "../../domain/proposal.ts";
import { type ErasurePlan, planErasure } from "../erase/erasure.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { Channels } from "../write/reassign.ts";

/** A rollback does not undo these, or loses nothing by it. */
const UNHARMED: readonly EntryType[] = ["erasure", "consent", "grant", "shelving"];

export function erasedBy(entry: SealedEntry): readonly string[] {
  return tombstoneIn(entry)?.entries ?? [];
}

function tombstoneIn({ type, payload }: SealedEntry): Payloads["erasure"] | undefined {
  return type === "erasure" && payload ? JSON.parse(payload) : undefined;
}

/** What an export's erasures have taken, which goes from this store's copy too: whole entries, and parts of messages. */
export function planImportedErasure(
  state: ScopeState,
  entries: readonly SealedEntry[],
  ids: ReadonlySet<string>,
): ErasurePlan {
  const remainders = entries.flatMap((entry) => (ids.has(entry.id) ? [] : (remainderIn(entry) ?? [])));
  const survivors = new Map(remainders.map(({ standsFor, survivors }) => [standsFor, survivors]));
  // The copy of a reassigned message lists no survivors, since it lost nothing.
  const survives = ({ evidence, span }: Memory): boolean =>
    survivors.get(evidence.id)?.some((kept) => isWithin(span, kept.span)) ?? survivors.has(evidence.id);
  const lost = [...ids].flatMap((id) => state.memoriesOf(id)).filter((memory) => !survives(memory));
  const plan = planErasure(state, {
    evidence: [...ids].flatMap((id) => (survivors.has(id) ? [] : (state.ledger.evidence(id) ?? []))),
    memories: lost,
    records: [...ids].flatMap((id) => state.record(id) ?? []).filter(({ type }) => type !== "evidence"),
  });
  // A message is cut by its channel, so one passage here can hold both what the other store erased and what it kept.
  const isCutApart = ({ standsFor, survivors = [] }: Payloads["evidence"]): boolean =>
    lost.some(({ evidence, span }) => evidence.id === standsFor && survivors.some((kept) => isWithin(kept.span, span)));
  const taken = remainders.filter(isCutApart).map((theirs) => withoutOwnErasures(theirs, state));
  const isTaken = ({ type, payload }: Event): boolean =>
    type === "evidence" && taken.some(({ standsFor }) => standsFor === payload.standsFor);
  const copies = taken.map((payload): Event => ({ type: "evidence", payload }));
  return { ...plan, remainders: [...plan.remainders.filter((event) => !isTaken(event)), ...copies] };
}

function withoutOwnErasures(theirs: Payloads["evidence"], { ledger }: ScopeState): Payloads["evidence"] {
  const own = ledger.evidence(theirs.standsFor ?? "")?.content;
  const isIntact = ({ span }: Survivor): boolean =>
    own?.startsWith(theirs.content.slice(span.start, span.end), span.start) ?? false;
  const gone = theirs.survivors?.filter((survivor) => !isIntact(survivor)).map(({ span }) => span);
  return { ...theirs, content: blankOut(theirs.content, gone ?? []), survivors: theirs.survivors?.filter(isIntact) };
}

function isWithin(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function remainderIn({ type, payload }: SealedEntry): Payloads["evidence"] | undefined {
  const evidence = type === "evidence" && payload ? (JSON.parse(payload) as Payloads["evidence"]) : undefined;
  return evidence?.standsFor === undefined ? undefined : evidence;
}

export function lacks(state: ScopeState, entry: SealedEntry): boolean {
  const { id, refDigest } = entry;
  if (state.record(id) || (refDigest !== undefined && state.recordWithRef(refDigest))) return false;
  // A store that has the message makes a remainder of its own, which also leaves out what it has erased itself.
  return !state.record(remainderIn(entry)?.standsFor ?? id);
}

/**
 * The messages that need a new copy here, with the export's channel for each. One does if the export's tombstones name the entry
 * that holds it here, since a later import would take it for erased. So does one that was reassigned since the last import.
 */
export function copiesNeeded(
  state: ScopeState,
  entries: readonly SealedEntry[],
  erased: ReadonlySet<string>,
): Channels {
  const channels = new Map<string, Channel>();
  let isNews = false;
  for (const entry of entries) {
    // Copies follow their tombstone. Those that an import made only repeat what some store did.
    if (entry.type === "erasure") isNews = !state.record(entry.id) && tombstoneIn(entry)?.actor?.role !== "import";
    const { standsFor: id, channel } = remainderIn(entry) ?? {};
    const own = id === undefined || erased.has(entry.id) ? undefined : state.ledger.evidence(id);
    if (!own || !channel) continue;
    const holder = state.ledger.remainderOf(own.id)?.id ?? own.id;
    if (erased.has(holder) || (isNews && channel !== own.channel)) channels.set(own.id, channel);
  }
  return channels;
}

/** A rollback undoes all that stands between two entries, which here may include what the exporting store never had. */
export function requireOwnEntriesSpared(
  state: ScopeState,
  entries: readonly SealedEntry[],
  fresh: readonly SealedEntry[],
): void {
  const exported = new Set(entries.map(({ id }) => id));
  const stands = ({ seq, type, payload }: LedgerRecord): boolean =>
    type === "evidence" ? state.evidenceAt(seq) !== undefined : payload !== undefined && !UNHARMED.includes(type);
  const isOwn = (record: LedgerRecord): boolean => !exported.has(record.id) && stands(record);
  for (const { type, payload } of fresh) {
    if (type !== "rollback" || !payload) continue;
    const { from, to } = JSON.parse(payload) as Payloads["rollback"];
    const [first, last = state.head.seq] = [state.record(from)?.seq, state.record(to)?.seq];
    const own = first === undefined ? undefined : state.ledger.between(first, last).find(isOwn);
    if (!own) continue;
    throw new MemvouchError(
      "CONFLICT",
      `The export has a rollback that would also undo this store's own entry ${own.id}, so nothing of this subject was imported. Export the subject from this store and from the other, and import both into a new store, the other's first.`,
    );
  }
}
