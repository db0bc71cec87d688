import type { DisputeResolution, EntryType, LedgerRecord, Payloads, Recorded } from "../domain/entry.ts";
import type { Evidence } from "../domain/evidence.ts";
import { evidenceIdOf } from "../domain/memory.ts";
import { seqOf } from "../indexing/postings.ts";
import type { EntryIndex, Lookup } from "../ports/lookup.ts";

/** How many other entries may stand between a message and the one before it. */
const LONGEST_GAP = 8;

/** What a scope's entries say and add up to. */
export class Ledger {
  readonly #lookup: Lookup;

  constructor(lookup: Lookup) {
    this.#lookup = lookup;
  }

  /** What has not been erased of a message. */
  evidence(id: string): Evidence | undefined {
    return this.#lookup.evidenceAt(this.#lookup.record(id)?.seq ?? 0);
  }

  /** The evidence that a record holds, under the id and position of the original if it is a partial copy. */
  evidenceIn(record: LedgerRecord): Evidence | undefined {
    return record.type === "evidence" && record.payload
      ? this.evidence(record.payload.standsFor ?? record.id)
      : undefined;
  }

  /** The copy that took an erased message's place. */
  remainderOf(id: string): Recorded<"evidence"> | undefined {
    return this.naming(id).findLast(
      (record): record is Recorded<"evidence"> => record.type === "evidence" && record.payload.standsFor === id,
    );
  }

  /** The message before a position, if few other entries stand between them. */
  evidenceBefore(seq: number): Evidence | undefined {
    for (let before = seq - 1; before >= seq - LONGEST_GAP; before--) {
      const record = this.#lookup.recordAt(before);
      if (!record || record.type === "evidence") return this.#lookup.evidenceAt(before);
    }
    return undefined;
  }

  /** The records after one position and up to another. A tampered ledger can have gaps. */
  between(after: number, lastSeq: number): LedgerRecord[] {
    return Array.from({ length: lastSeq - after }, (_, n) => this.#lookup.recordAt(after + 1 + n) ?? []).flat();
  }

  /** The entries that an index has under a key, oldest first. */
  filed(index: EntryIndex, key: string): Recorded[] {
    return this.#lookup
      .list(index, key)
      .places()
      .map((place) => this.#lookup.recordAt(seqOf(place)))
      .filter((record): record is Recorded => record?.payload !== undefined);
  }

  /** The entries that name a message, or one of its memories. */
  naming(evidenceId: string): Recorded[] {
    return this.filed("naming", evidenceId);
  }

  ofType<T extends Exclude<EntryType, "evidence" | "note" | "review">>(type: T): Recorded<T>[] {
    return this.filed("type", type) as Recorded<T>[];
  }

  reviewsOf(memoryId: string): Recorded<"review">[] {
    return this.naming(evidenceIdOf(memoryId)).filter(
      (record): record is Recorded<"review"> => record.type === "review" && record.payload.memory === memoryId,
    );
  }

  /** The last approval or rejection of a memory that has not been rolled back. */
  reviewInForce(memoryId: string): Payloads["review"] | undefined {
    return this.#inForce(this.reviewsOf(memoryId)).findLast(({ payload }) => !payload.resolves)?.payload;
  }

  isUndone(seq: number): boolean {
    const undone = this.#lookup.memo("undone", () => {
      const stretches: { from: number; to: number }[] = [];
      // Latest first, since a rollback can itself be rolled back.
      for (const rollback of this.ofType("rollback").reverse()) {
        const [from, to] = [rollback.payload.from, rollback.payload.to].map((id) => this.#lookup.record(id)?.seq);
        if (from && to && !isWithin(stretches, rollback.seq)) stretches.push({ from, to });
      }
      return stretches;
    });
    return isWithin(undone, seq);
  }

  get consents(): ReadonlyMap<string, boolean> {
    return this.#lookup.memo("consents", () => {
      const latest = inEffect(this.ofType("consent"), ({ payload }) => payload.purpose);
      return new Map(latest.map(({ payload }) => [payload.purpose, payload.granted]));
    });
  }

  /** By the subject that may read. */
  get grants(): ReadonlyMap<string, Payloads["grant"]> {
    return this.#lookup.memo("grants", () => {
      const grants = new Map<string, Payloads["grant"]>();
      for (const { payload } of inEffect(this.ofType("grant"), ({ payload }) => payload.to)) {
        if (payload.granted) grants.set(payload.to, payload);
        else grants.delete(payload.to);
      }
      return grants;
    });
  }

  /** Ids of the memories whose trust an erasure has fixed at that of outside content. */
  get distrusted(): ReadonlySet<string> {
    return this.#lookup.memo(
      "distrusted",
      () => new Set(this.ofType("erasure").flatMap(({ payload }) => payload.distrusted ?? [])),
    );
  }

  /** By the id of the pinned memory. */
  get pins(): ReadonlyMap<string, Payloads["pin"]> {
    return this.#lookup.memo("pins", () => {
      const pins = new Map<string, Payloads["pin"]>();
      for (const { payload } of this.#inForce(this.ofType("pin"))) {
        if (payload.pinned) pins.set(payload.memory, payload);
        else pins.delete(payload.memory);
      }
      return pins;
    });
  }

  /** Those that name a memory, oldest first. */
  resolutionsOf(memoryId: string): DisputeResolution[] {
    return this.#inForce(this.filed("type", "resolution") as Recorded<"review">[])
      .flatMap(({ payload }) => payload.resolves ?? [])
      .filter(({ memories, others }) => memories.includes(memoryId) || others.includes(memoryId));
  }

  notes(collection: string): ReadonlyMap<string, Recorded<"note">> {
    const notes = new Map<string, Recorded<"note">>();
    for (const note of this.#inForce(this.filed("note", JSON.stringify([collection])) as Recorded<"note">[])) {
      if (note.payload.value === null) notes.delete(note.payload.key);
      else notes.set(note.payload.key, note);
    }
    return notes;
  }

  /** The latest that were written to a collection in which no note is ever changed. */
  latestNotes(collection: string, most: number): Recorded<"note">[] {
    const written = this.#lookup.list("note", JSON.stringify([collection]));
    return written
      .latest(most, (at) => !this.isUndone(written.seq(at)))
      .map((place) => this.#lookup.recordAt(seqOf(place)))
      .filter((note): note is Recorded<"note"> => note?.type === "note" && Boolean(note.payload));
  }

  /** All values that were written to a collection after a position. */
  notesAfter(collection: string, seq: number): Recorded<"note">[] {
    const later = this.#lookup
      .list("note", JSON.stringify([collection]))
      .places()
      .map(seqOf)
      .filter((at) => at > seq);
    const notes = later.map((at) => this.#lookup.recordAt(at));
    return this.#inForce(
      notes.filter((note): note is Recorded<"note"> => note?.type === "note" && Boolean(note.payload?.value)),
    );
  }

  note(collection: string, key: string): Recorded<"note"> | undefined {
    const versions = this.#lookup.list("note", JSON.stringify([collection, key]));
    const [latest = 0] = versions.latest(1, (at) => !this.isUndone(versions.seq(at)));
    const note = this.#lookup.recordAt(seqOf(latest));
    return note?.type === "note" && note.payload && note.payload.value !== null
      ? (note as Recorded<"note">)
      : undefined;
  }

  /** Every value that a note has had, oldest first. */
  versionsOfNote(collection: string, key: string): Recorded<"note">[] {
    const versions = this.filed("note", JSON.stringify([collection, key])) as Recorded<"note">[];
    return this.#inForce(versions).filter(({ payload }) => payload.value !== null);
  }

  #inForce<T extends Recorded>(records: readonly T[]): T[] {
    return records.filter(({ seq }) => !this.isUndone(seq));
  }
}

function isWithin(stretches: readonly { from: number; to: number }[], seq: number): boolean {
  return stretches.some(({ from, to }) => from <= seq && seq <= to);
}

/** No rollback gives back access that was withdrawn, and nor does an import of a permission that is older than its withdrawal. */
function inEffect<T extends Recorded<"consent" | "grant">>(records: readonly T[], nameOf: (record: T) => string): T[] {
  const withdrawals = new Map<string, number>();
  return records.filter((record) => {
    const withdrawnAt = withdrawals.get(nameOf(record)) ?? -Infinity;
    if (!record.payload.granted) withdrawals.set(nameOf(record), Math.max(withdrawnAt, record.recordedAt));
    return !record.payload.granted || record.recordedAt >= withdrawnAt;
  });
}
