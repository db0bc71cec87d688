import type { Entry, LedgerRecord } from "../../domain/entry.ts";
import { type Evidence, toEvidence } from "../../domain/evidence.ts";
import { evidenceIdOf, type Memory } from "../../domain/memory.ts";
import { Provenance } from "../../gate/trust/provenance.ts";
import { PLACES_PER_ENTRY, type Place, Postings, placeAt, placeOf, seqOf } from "../../indexing/postings.ts";
import { centreIn } from "../../indexing/sign-codes.ts";
import { Ledger } from "../../ledger/ledger.ts";
import { type Index, type Lookup, Memo, WATCHED } from "../../ports/lookup.ts";
import { EMPTY_HEAD, type Head, type ScopeReader } from "../../ports/store.ts";
import { Timeline } from "../../recall/arbitrate/timeline.ts";
import { Reviser } from "../../revise/reviser.ts";
import { groupBy } from "../../util/group-by.ts";
import { pace } from "../../util/pace.ts";
import { cosine, type Embedding } from "../../vectors/embedding.ts";
import { isPromoted } from "./filing.ts";
import { ALL_INDEXES, type Edits, isOfEntries, Lists, listName, narrowName, storedName } from "./lists.ts";
import { Slot, Slots } from "./slots.ts";
import { joined, keyOf } from "./stored-lists.ts";

/** Lends a way to the store, once no write of this process is in the way. */
export type WithReader = <T>(work: (reader: ScopeReader) => Promise<T>) => Promise<T>;

/** What has been put since the last commit: each memory as it is now, and whether the store has a row for it. */
export type Changed = Map<Place, { readonly memory: Memory; readonly isStored: boolean }>;

const NO_POSTINGS = new Postings();
const PAGE = 200;

/**
 * One scope as of one head, fetched from the store only as far as it is asked about. With no source it is whole: it holds all
 * that there is, and builds each index when that is first used.
 */
export class ScopeState implements Lookup {
  head: Head;
  misses = 0;
  looks = 0;
  readonly ledger = new Ledger(this);
  readonly timeline = new Timeline(this);
  readonly reviser = new Reviser(this);
  readonly provenance = new Provenance(this);
  readonly #source?: WithReader;
  readonly #slots = new Slots();
  readonly #lists: Lists;
  readonly #indexes: Set<Index>;
  readonly #memo = new Memo<string, unknown>(this);
  readonly #wanted = {
    seqs: new Set<number>(),
    ids: new Set<string>(),
    refs: new Set<string>(),
    lists: new Set<string>(),
  };
  #changed: Changed = new Map();
  #isLooking = false;

  constructor(head = EMPTY_HEAD, source?: WithReader) {
    this.head = head;
    this.#source = source;
    this.#lists = new Lists(!source);
    this.#indexes = new Set(source ? ALL_INDEXES : []);
  }

  /** About what it takes of the process's memory, and how much of that is rows. */
  get weight(): { readonly all: number; readonly rows: number } {
    return { all: this.#slots.bytes + this.#lists.bytes, rows: this.#slots.bytes };
  }

  get hasChanges(): boolean {
    return this.#changed.size > 0 || this.#lists.hasEdits;
  }

  async read<T>(look: () => T, source = this.#source): Promise<T> {
    for (;;) {
      const before = this.misses;
      try {
        this.#isLooking = true;
        this.looks += 1;
        const result = look();
        if (this.misses === before) return result;
      } catch (error) {
        if (this.misses === before) throw error;
      } finally {
        this.#isLooking = false;
      }
      await source?.((reader) => this.#fetch(reader));
    }
  }

  /** Fetches what nearly every call needs, which can then be used outside `read`. */
  async ready(source = this.#source): Promise<this> {
    const { ledger } = this;
    await this.read(
      () => [this.list("centre"), ledger.consents, ledger.grants, ledger.pins, ledger.isUndone(0)],
      source,
    );
    return this;
  }

  memo<T>(name: string, compute: () => T): T {
    return this.#memo.get(name, compute) as T;
  }

  list(index: Index, key = ""): Postings {
    if (!this.#source && !this.#indexes.has(index)) this.#buildIndex(index);
    return this.#listNamed(listName(index, key));
  }

  holdersOf(term: string, tags: number): Postings {
    const name = listName("term", term);
    const mayNarrow = this.#source && (tags & ~WATCHED) === 0 && !this.#lists.get(name);
    return mayNarrow ? this.#listNamed(narrowName(name)) : this.list("term", term);
  }

  record(id: string): LedgerRecord | undefined {
    return this.#slotIn(this.#slots.byId, id, this.#wanted.ids)?.record;
  }

  recordAt(seq: number): LedgerRecord | undefined {
    return this.#slotAt(seq)?.record;
  }

  recordWithRef(refDigest: string): LedgerRecord | undefined {
    return this.#slotIn(this.#slots.byRef, refDigest, this.#wanted.refs)?.record;
  }

  evidenceAt(seq: number): Evidence | undefined {
    return this.#slotWithEvidence(seq)?.evidence;
  }

  /** A row with no evidence means tampering. It is never served, and `verify` reports it. */
  memoriesAt(seq: number): readonly Memory[] {
    return this.#slotWithEvidence(seq)?.memories ?? [];
  }

  memoriesOf(evidenceId: string): readonly Memory[] {
    return this.memoriesAt(this.record(evidenceId)?.seq ?? 0);
  }

  memoryAt(place: Place): Memory | undefined {
    const slot = this.#slotWithEvidence(seqOf(place));
    const start = place % PLACES_PER_ENTRY;
    const memory = slot?.memories[slot.find(start)];
    return memory?.span.start === start ? memory : undefined;
  }

  memory(id: string): Memory | undefined {
    const evidenceId = evidenceIdOf(id);
    const record = this.record(evidenceId);
    const memory = record && this.memoryAt(placeAt(record.seq, Number(id.slice(evidenceId.length + 1))));
    return memory?.id === id ? memory : undefined;
  }

  pinned(): Memory[] {
    return [...this.ledger.pins.keys()].flatMap((id) => this.memory(id) ?? []).filter(isPromoted);
  }

  async cosines(direction: Embedding, places: readonly Place[]): Promise<Map<Place, number>> {
    const { atHand, others } = this.#vectorsAtHand(places);
    const cosines =
      (others.length > 0 && (await this.#source?.((reader) => reader.cosines(direction, others)))) || new Map();
    for (const [place, vector] of atHand)
      if (vector.length === direction.length) cosines.set(place, cosine(direction, vector));
    return cosines;
  }

  async vectors(places: readonly Place[]): Promise<Map<Place, Embedding>> {
    const { atHand, others } = this.#vectorsAtHand(places);
    const fetched = others.length > 0 ? await this.#source?.((reader) => reader.vectors(others)) : undefined;
    return new Map([...atHand, ...(fetched ?? [])]);
  }

  addEntries(entries: readonly Entry[]): void {
    for (const entry of entries) this.#lists.refile(undefined, this.#slots.add(entry).record, this.#indexes);
    this.#memo.clear();
  }

  /** Adds or replaces a memory, whose message must be at hand. */
  put(memory: Memory): void {
    const { id, seq, recordedAt } = memory.evidence;
    const slot =
      this.#slotAt(seq) ??
      this.#slots.addSlot(new Slot({ id, seq, recordedAt, type: "evidence", payload: memory.evidence }));
    slot.evidence ??= memory.evidence;
    const at = slot.find(memory.span.start);
    const before = slot.memories[at]?.id === memory.id ? slot.memories[at] : undefined;
    slot.memories.splice(at, before ? 1 : 0, memory);
    if (!before) this.#slots.countMemory();
    this.#lists.refile(before, memory, this.#indexes, centreIn(this.list("centre")));
    this.#memo.clear();
    const place = placeOf(memory);
    if (this.#source)
      this.#changed.set(place, { memory, isStored: this.#changed.get(place)?.isStored ?? before !== undefined });
  }

  /** Takes erased things out of the indexes. They stay at hand, so this copy must not be used after the write. */
  unfile(erased: Iterable<Memory | LedgerRecord>): void {
    for (const one of erased) this.#lists.refile(one, undefined, this.#indexes, centreIn(this.list("centre")));
    this.#memo.clear();
  }

  takeChanges(): { changed: Changed; edits: Edits } {
    const changed = this.#changed;
    this.#changed = new Map();
    return { changed, edits: this.#lists.takeEdits() };
  }

  /** The same scope without the rows that have gathered here. It shares its lists, so only one of the two may be written to. */
  lightened(listBytes: number): ScopeState {
    const copy = new ScopeState(this.head, this.#source);
    copy.#lists.inherit(this.#lists, listBytes);
    return copy;
  }

  /** The same scope with no rows at hand, to try something out on. */
  fresh(source = this.#source): ScopeState {
    const copy = new ScopeState(this.head, source);
    const units = this.#lists.get(listName("unit"));
    if (units && source === this.#source) copy.#lists.add(listName("unit"), units.copy());
    return copy;
  }

  /** All of the scope, for work that has to see everything. It is read a page at a time, so others are served meanwhile. */
  async whole({ memories = true } = {}, source = this.#source): Promise<ScopeState> {
    const whole = new ScopeState(this.head);
    const end = { seq: this.head.seq, built: memories ? this.head.built : 0 };
    for (let first = 1; source && first <= end.seq; first += PAGE) {
      const seqs = Array.from({ length: Math.min(PAGE, end.seq - first + 1) }, (_, n) => first + n);
      whole.#slots.absorb({}, await source((reader) => reader.fetch({ seqs })), end);
      await pace();
    }
    for (const slot of source ? [] : this.#slots.bySeq.values()) if (slot) whole.#slots.addSlot(new Slot(slot.record));
    for (const memory of source || !memories ? [] : this.everyMemory()) whole.put(memory);
    return whole;
  }

  /** These two are for a whole scope. */
  everyRecord(): LedgerRecord[] {
    if (this.#source) throw new Error("Only a whole scope can be gone through.");
    return Array.from(this.#slots.bySeq.values(), (slot) => (slot as Slot).record).sort((a, b) => a.seq - b.seq);
  }

  *everyMemory(): Generator<Memory> {
    for (const { seq } of this.everyRecord()) yield* this.memoriesAt(seq);
  }

  #listNamed(name: string): Postings {
    const list = this.#lists.get(name);
    if (!list && this.head.seq === 0 && this.#source) this.#lists.add(name, new Postings());
    else if (!list) this.#miss(this.#wanted.lists, name);
    return list ?? this.#lists.get(name) ?? NO_POSTINGS;
  }

  #miss<Key>(wanted: Set<Key>, key: Key): undefined {
    if (!this.#source) return;
    if (!this.#isLooking) throw new Error("A scope was asked about outside `read`.");
    wanted.add(key);
    this.misses += 1;
  }

  #slotIn<Key>(known: Map<Key, Slot | null>, key: Key, wanted: Set<Key>): Slot | undefined {
    const slot = known.get(key);
    return slot === undefined && this.head.seq > 0 ? this.#miss(wanted, key) : (slot ?? undefined);
  }

  #slotAt(seq: number): Slot | undefined {
    const isThere = seq > 0 && (seq <= this.head.seq || this.#slots.bySeq.has(seq));
    return isThere ? this.#slotIn(this.#slots.bySeq, seq, this.#wanted.seqs) : undefined;
  }

  #slotWithEvidence(seq: number): Slot | undefined {
    const slot = this.#slotAt(seq);
    if (slot?.record.type !== "evidence" || slot.evidence) return slot?.evidence && slot;
    const { record } = slot;
    const said = record.payload ?? this.ledger.remainderOf(record.id)?.payload;
    // What is left of a message stands at the original's position, and not at its own.
    if (said && record.payload?.standsFor === undefined) slot.evidence = toEvidence(said, record);
    return slot.evidence && slot;
  }

  #vectorsAtHand(places: readonly Place[]): { atHand: Map<Place, Embedding>; others: Place[] } {
    const [atHand, others] = [new Map<Place, Embedding>(), [] as Place[]];
    for (const place of places) {
      const slot = this.#slots.bySeq.get(seqOf(place));
      const isAtHand = !this.#source || slot?.evidence || slot?.record.payload;
      const vector = isAtHand ? this.memoryAt(place)?.embedding : undefined;
      if (vector) atHand.set(place, vector);
      else if (!isAtHand) others.push(place);
    }
    return { atHand, others };
  }

  #buildIndex(index: Index): void {
    this.#indexes.add(index);
    if (index === "centre") return;
    for (const one of isOfEntries(index) ? this.everyRecord() : this.everyMemory())
      this.#lists.refile(undefined, one, [index]);
  }

  /** Fetches all that any running `read` has asked for so far, so that concurrent reads share one round trip. */
  async #fetch(reader: ScopeReader): Promise<void> {
    const take = <Key>(keys: Set<Key>): Key[] => {
      const taken = [...keys];
      keys.clear();
      return taken;
    };
    const [names, { seqs, ids, refs }] = [take(this.#wanted.lists), this.#wanted];
    const keys = names.map((name) => keyOf(storedName(name)));
    const wanted = { seqs: take(seqs), ids: take(ids), refs: take(refs), lists: [...new Set(keys)] };
    const fetched = await reader.fetch(wanted);
    this.#slots.absorb(wanted, fetched, this.head);
    const chunks = groupBy(fetched.chunks, ({ key }) => key);
    for (const [at, name] of names.entries()) this.#lists.add(name, joined(chunks.get(keys[at] as number) ?? []));
  }
}
