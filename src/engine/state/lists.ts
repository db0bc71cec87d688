import type { LedgerRecord } from "../../domain/entry.ts";
import type { Memory } from "../../domain/memory.ts";
import { type Place, type Posting, Postings, placeAt, placeOf } from "../../indexing/postings.ts";
import { type EntryIndex, type Index, type MemoryIndex, WATCHED } from "../../ports/lookup.ts";
import { ENTRY_INDEXES, MEMORY_INDEXES, tagsOf } from "./filing.ts";

/** For each list, what is to stand at each place. Undefined takes a posting out. */
export type Edits = Map<string, Map<Place, Posting | undefined>>;

/** What keeping a list costs beyond its numbers. */
const LIST_BYTES = 400;

export const ALL_INDEXES = [...Object.keys(MEMORY_INDEXES), ...Object.keys(ENTRY_INDEXES)] as readonly Index[];

export function listName(index: Index, key = ""): string {
  return `${index} ${key}`;
}

/** A term's list can be kept with its `WATCHED` postings alone, under its name with this in front. */
const NARROWED = "watched ";

export function narrowName(name: string): string {
  return NARROWED + name;
}

/** The name that the store knows a list by. */
export function storedName(name: string): string {
  return name.startsWith(NARROWED) ? name.slice(NARROWED.length) : name;
}

function isOfTerm(name: string): boolean {
  return storedName(name).startsWith(listName("term"));
}

export function isOfEntries(name: string): boolean {
  return (name.split(" ", 1)[0] as string) in ENTRY_INDEXES;
}

/** The postings of a memory or an entry in some indexes, by the name of their list. */
export function postingsOf(
  filed: Memory | LedgerRecord,
  indexes: Iterable<Index>,
  centre?: Float32Array,
): Map<string, Posting> {
  const postings = new Map<string, Posting>();
  const tags = "span" in filed ? tagsOf(filed) : 0;
  for (const index of indexes) {
    if ("span" in filed) {
      for (const [key, columns] of MEMORY_INDEXES[index as MemoryIndex]?.(filed, tags, centre) ?? [])
        postings.set(listName(index, key), [filed.evidence.seq, filed.span.start, ...columns]);
    } else {
      for (const key of ENTRY_INDEXES[index as EntryIndex]?.(filed) ?? [])
        postings.set(listName(index, key), [filed.seq, 0, 0]);
    }
  }
  return postings;
}

/** The lists that are at hand, and the changes that the store does not have yet. */
export class Lists {
  bytes = 0;
  #edits: Edits = new Map();
  readonly #atHand = new Map<string, Postings>();
  /** Lists that were copied for the write under way. Reads that began before it go on with the originals. */
  readonly #copied = new Set<Postings>();
  /** Set when no store is behind these lists: all are in memory, and changes need not be recorded. */
  readonly #isWhole: boolean;

  constructor(isWhole: boolean) {
    this.#isWhole = isWhole;
  }

  get hasEdits(): boolean {
    return this.#edits.size > 0;
  }

  get(name: string): Postings | undefined {
    return this.#atHand.get(name);
  }

  /** Takes in a list as the store has it. */
  add(name: string, stored: Postings): void {
    if (this.#atHand.has(name)) return;
    for (const [place, posting] of this.#edits.get(storedName(name)) ?? []) stored.set(place, posting);
    this.#hold(name, name === storedName(name) ? stored : stored.only(WATCHED));
  }

  /** Shares the lists of another that cost most to fetch again: that of units, and those of terms up to a weight. */
  inherit(other: Lists, mostBytes: number): void {
    const units = other.get(listName("unit"));
    if (units) this.#hold(listName("unit"), units);
    for (const [name, list] of other.#atHand) if (isOfTerm(name) && this.bytes < mostBytes) this.#hold(name, list);
  }

  /** Files something as it is now, in place of how it was. */
  refile<Filed extends Memory | LedgerRecord>(
    before: Filed | undefined,
    after: Filed | undefined,
    indexes: Iterable<Index>,
    centre?: Float32Array,
  ): void {
    const either = (before ?? after) as Memory | LedgerRecord;
    const place = "span" in either ? placeOf(either) : placeAt(either.seq);
    const old = before && postingsOf(before, indexes, centre);
    for (const [name, posting] of after ? postingsOf(after, indexes, centre) : []) {
      if (!old || String(old.get(name)) !== String(posting)) this.#edit(name, place, posting);
      old?.delete(name);
    }
    for (const name of old?.keys() ?? []) this.#edit(name, place, undefined);
  }

  takeEdits(): Edits {
    const edits = this.#edits;
    this.#edits = new Map();
    this.#copied.clear();
    return edits;
  }

  #edit(name: string, place: Place, posting: Posting | undefined): void {
    if (this.#isWhole) this.add(name, new Postings());
    else this.#edits.set(name, (this.#edits.get(name) ?? new Map()).set(place, posting));
    this.#set(name, place, posting);
    if (!this.#isWhole && isOfTerm(name))
      this.#set(narrowName(name), place, (posting?.[2] ?? 0) & WATCHED ? posting : undefined);
  }

  #hold(name: string, list: Postings): void {
    this.#atHand.set(name, list);
    this.bytes += LIST_BYTES + name.length + list.numbers.byteLength;
  }

  #set(name: string, place: Place, posting: Posting | undefined): void {
    let list = this.#atHand.get(name);
    if (!list) return;
    if (!this.#isWhole && list.find(place) < list.length && !this.#copied.has(list)) {
      list = list.copy();
      this.#copied.add(list);
      this.#atHand.set(name, list);
    }
    list.set(place, posting);
    this.bytes += 4 * (posting?.length ?? 0);
  }
}
