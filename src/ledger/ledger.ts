import type { Entry, EntryType, Payloads, Recorded, Resolution, Shelf } from "../domain/entry.ts";
import { type Evidence, toEvidence } from "../domain/evidence.ts";

/** An entry with its payload parsed, or with none if it was erased. */
export type LedgerRecord =
  Recorded | (Pick<Entry, "seq" | "id" | "type" | "recordedAt"> & { readonly payload?: undefined });

/** What the entries other than evidence add up to. */
interface Standing {
  readonly consents: Map<string, boolean>;
  readonly grants: Map<string, Payloads["grant"]>;
  /** When each consent or grant was last withdrawn. */
  readonly withdrawals: Map<string, number>;
  readonly distrusted: Set<string>;
  readonly shelves: Map<string, Payloads["shelving"]>;
  readonly pins: Map<string, Payloads["pin"]>;
  readonly resolutions: Map<string, Resolution[]>;
  readonly notes: Map<string, Map<string, Recorded<"note">>>;
}

/** A scope's ledger as read so far. */
export class Ledger {
  readonly #records: LedgerRecord[] = [];
  readonly #byId = new Map<string, LedgerRecord>();
  readonly #byRef = new Map<string, string>();
  readonly #evidence = new Map<string, Evidence>();
  readonly #directives: Recorded[] = [];
  /** Stretches that a rollback undid, as positions. */
  #undone: { from: number; to: number }[] = [];
  #standing = emptyStanding();

  add({ seq, id, type, recordedAt, refDigest, payload }: Entry): void {
    const record = { seq, id, type, recordedAt, payload: payload && JSON.parse(payload) } as LedgerRecord;
    if (refDigest) this.#byRef.set(refDigest, id);
    this.#addRecord(record);
  }

  /** A copy to try something out on. */
  fork(): Ledger {
    const copy = new Ledger();
    for (const record of this.#records) copy.#addRecord(record);
    return copy;
  }

  get records(): readonly LedgerRecord[] {
    return this.#records;
  }

  /** The records after a position. A tampered ledger can have gaps, so positions are not indexes. */
  after(seq: number): LedgerRecord[] {
    return this.#records.slice(this.#records.findLastIndex((record) => record.seq <= seq) + 1);
  }

  record(id: string): LedgerRecord | undefined {
    return this.#byId.get(id);
  }

  idOfRef(refDigest: string): string | undefined {
    return this.#byRef.get(refDigest);
  }

  /** All evidence that has not been erased, by id. */
  get evidence(): ReadonlyMap<string, Evidence> {
    return this.#evidence;
  }

  /** The evidence that a record holds, under the id and position of the original if it is a partial copy. */
  evidenceIn(record: LedgerRecord): Evidence | undefined {
    if (record.type !== "evidence" || !record.payload) return undefined;
    return this.#evidence.get(record.payload.standsFor ?? record.id);
  }

  recordAt(seq: number): LedgerRecord | undefined {
    const expected = this.#records[seq - 1];
    return expected?.seq === seq ? expected : this.#records.find((other) => other.seq === seq);
  }

  evidenceAt(seq: number): Evidence | undefined {
    const record = this.recordAt(seq);
    return record && this.#evidence.get(record.id);
  }

  /** The message before a position, if few other entries stand between them. */
  evidenceBefore(seq: number): Evidence | undefined {
    const record = this.#records.slice(Math.max(0, seq - 9), seq - 1).findLast(({ type }) => type === "evidence");
    return record && this.#evidence.get(record.id);
  }

  directives<T extends EntryType>(...types: T[]): Recorded<T>[] {
    return this.#directives.filter((record): record is Recorded<T> => types.includes(record.type as T));
  }

  isUndone(seq: number): boolean {
    return this.#undone.some(({ from, to }) => from <= seq && seq <= to);
  }

  get consents(): ReadonlyMap<string, boolean> {
    return this.#standing.consents;
  }

  /** By the subject that may read. */
  get grants(): ReadonlyMap<string, Payloads["grant"]> {
    return this.#standing.grants;
  }

  /** Ids of the memories whose trust an erasure has fixed at that of outside content. */
  get distrusted(): ReadonlySet<string> {
    return this.#standing.distrusted;
  }

  shelfOf(memoryId: string): Shelf {
    return this.#standing.shelves.get(memoryId)?.shelf ?? "active";
  }

  /** By the id of the pinned memory. */
  get pins(): ReadonlyMap<string, Payloads["pin"]> {
    return this.#standing.pins;
  }

  /** Those that name a memory, oldest first. */
  resolutionsOf(memoryId: string): readonly Resolution[] {
    return this.#standing.resolutions.get(memoryId) ?? [];
  }

  isArchivedOnPurpose(memoryId: string): boolean {
    return this.#standing.shelves.get(memoryId)?.onPurpose ?? false;
  }

  notes(collection: string): ReadonlyMap<string, Recorded<"note">> {
    return this.#standing.notes.get(collection) ?? new Map();
  }

  #addRecord(record: LedgerRecord): void {
    this.#records.push(record);
    this.#byId.set(record.id, record);
    if (!record.payload) return;
    if (record.type === "evidence") {
      const original = this.#byId.get(record.payload.standsFor ?? record.id) ?? record;
      this.#evidence.set(original.id, toEvidence(record.payload, original));
      return;
    }
    this.#directives.push(record);
    if (record.type === "rollback") this.#rollBack();
    else this.#apply(record);
  }

  #rollBack(): void {
    this.#undone = [];
    // Latest first, since a rollback can itself be rolled back.
    for (const { seq, payload } of this.directives("rollback").reverse()) {
      const [from, to] = [payload.from, payload.to].map((id) => this.#byId.get(id)?.seq);
      if (from && to && !this.isUndone(seq)) this.#undone.push({ from, to });
    }
    this.#standing = emptyStanding();
    for (const record of this.#directives) this.#apply(record);
  }

  #apply(record: Recorded): void {
    const { consents, grants, distrusted, shelves, pins, resolutions, notes } = this.#standing;
    // No rollback gives back access that was withdrawn.
    if (record.type === "consent" && this.#takesEffect(record, record.payload.purpose)) {
      consents.set(record.payload.purpose, record.payload.granted);
    }
    if (record.type === "grant" && this.#takesEffect(record, record.payload.to)) {
      if (record.payload.granted) grants.set(record.payload.to, record.payload);
      else grants.delete(record.payload.to);
    }
    if (record.type === "erasure") for (const id of record.payload.distrusted ?? []) distrusted.add(id);
    if (this.isUndone(record.seq)) return;
    if (record.type === "shelving") for (const id of record.payload.memories) shelves.set(id, record.payload);
    if (record.type === "pin") {
      if (record.payload.pinned) pins.set(record.payload.memory, record.payload);
      else pins.delete(record.payload.memory);
    }
    if (record.type === "review" && record.payload.resolves) {
      const { resolves } = record.payload;
      for (const id of [...resolves.memories, ...resolves.others])
        resolutions.set(id, [...this.resolutionsOf(id), resolves]);
    }
    if (record.type === "note") {
      const collection = notes.get(record.payload.collection) ?? new Map<string, Recorded<"note">>();
      notes.set(record.payload.collection, collection);
      if (record.payload.value === null) collection.delete(record.payload.key);
      else collection.set(record.payload.key, record);
    }
  }

  /** An import can append a permission that is older than its withdrawal here. */
  #takesEffect({ type, payload, recordedAt }: Recorded<"consent" | "grant">, name: string): boolean {
    const { withdrawals } = this.#standing;
    const withdrawnAt = withdrawals.get(`${type} ${name}`) ?? -Infinity;
    if (!payload.granted) withdrawals.set(`${type} ${name}`, Math.max(withdrawnAt, recordedAt));
    return !payload.granted || recordedAt >= withdrawnAt;
  }
}

function emptyStanding(): Standing {
  return {
    consents: new Map(),
    grants: new Map(),
    withdrawals: new Map(),
    distrusted: new Set(),
    shelves: new Map(),
    pins: new Map(),
    resolutions: new Map(),
    notes: new Map(),
  };
}
