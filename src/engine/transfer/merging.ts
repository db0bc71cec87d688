// What an exported ledger means for a store that has some of it already.
import type { LedgerRecord, Payloads, SealedEntry } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Target } from "../erase/erasure.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { Reassignment } from "../write/reassign.ts";

export function erasedBy({ type, payload }: SealedEntry): readonly string[] {
  return type === "erasure" && payload ? (JSON.parse(payload) as Payloads["erasure"]).entries : [];
}

/** What an export's erasures have taken, which goes from this store's copy too: whole entries, and parts of messages. */
export function erasedIn(state: ScopeState, entries: readonly SealedEntry[], ids: ReadonlySet<string>): Target {
  const remainders = entries.flatMap((entry) => (ids.has(entry.id) ? [] : (remainderIn(entry) ?? [])));
  const survivors = new Map(remainders.map(({ standsFor, survivors }) => [standsFor, survivors]));
  // The copy of a reassigned message lists no survivors, since it lost nothing.
  const survives = ({ evidence, span }: Memory): boolean =>
    survivors.get(evidence.id)?.some((kept) => kept.span.start <= span.start && span.end <= kept.span.end) ??
    survivors.has(evidence.id);
  return {
    evidence: [...ids].flatMap((id) => (survivors.has(id) ? [] : (state.ledger.evidence(id) ?? []))),
    memories: [...ids].flatMap((id) => state.memoriesOf(id)).filter((memory) => !survives(memory)),
    records: [...ids].flatMap((id) => state.record(id) ?? []).filter(({ type }) => type !== "evidence"),
  };
}

function remainderIn({ type, payload }: SealedEntry): Payloads["evidence"] | undefined {
  const evidence = type === "evidence" && payload ? (JSON.parse(payload) as Payloads["evidence"]) : undefined;
  return evidence?.standsFor === undefined ? undefined : evidence;
}

export function isNew(state: ScopeState, entry: SealedEntry): boolean {
  const { id, refDigest } = entry;
  if (state.record(id) || (refDigest !== undefined && state.recordWithRef(refDigest))) return false;
  // A store that has the message makes a remainder of its own, which also leaves out what it has erased itself.
  return !state.record(remainderIn(entry)?.standsFor ?? id);
}

/** The speakers of the messages that were reassigned since this store last imported the ledger. */
export function newlyReassigned(entries: readonly SealedEntry[], fresh: readonly SealedEntry[]): Reassignment {
  const tombstone = fresh.find(({ type }) => type === "erasure");
  const later = tombstone ? entries.slice(entries.indexOf(tombstone)) : [];
  const copies = later.flatMap((entry) => remainderIn(entry) ?? []).filter(({ survivors }) => !survivors);
  const refsOf = (speaker: string): string[] =>
    copies.flatMap(({ channel, ref }) => (channel === speaker && ref) || []);
  return { user: refsOf("user"), others: refsOf("assistant") };
}

/** A rollback undoes all that stands between two entries, which here may include what the exporting store never had. */
export function requireOwnEntriesSpared(
  state: ScopeState,
  entries: readonly SealedEntry[],
  fresh: readonly SealedEntry[],
): void {
  const exported = new Set(entries.map(({ id }) => id));
  const isOwn = ({ id, type, payload }: LedgerRecord): boolean =>
    payload !== undefined &&
    !exported.has(id) &&
    !["erasure", "shelving", "consent", "grant"].includes(type) &&
    !("standsFor" in payload);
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
