import type { LedgerRecord } from "../domain/entry.ts";
import type { Evidence } from "../domain/evidence.ts";
import type { Memory, Trust } from "../domain/memory.ts";
import type { Kind } from "../domain/proposal.ts";
import { DAY, type Instant } from "../domain/time.ts";
import type { Place, Postings } from "../indexing/postings.ts";
import type { Embedding } from "../vectors/embedding.ts";

/** The indexes of memories and of ledger entries. engine/state/filing.ts says what each holds. */
export type MemoryIndex =
  "unit" | "term" | "text" | "version" | "reference" | "date" | "slot" | "circumstance" | "recent" | "state";
export type EntryIndex = "type" | "note" | "naming" | "label";
/** "centre" holds one posting: the mean vector that the sign bits of "unit" are taken from. */
export type Index = MemoryIndex | EntryIndex | "centre";

/**
 * One scope, as far as it has been fetched from the store. Its other methods answer at once, and must be called inside `read`,
 * which fetches whatever they found lacking and then looks again.
 */
export interface Lookup {
  /** `look` may run several times, so it must change nothing. Only its last result, or error, counts. */
  read<T>(look: () => T): Promise<T>;
  /** Rises whenever something is lacking. A result that raised it must not be kept. */
  misses: number;
  /** Rises each time that a look is run. */
  readonly looks: number;
  /** Keeps a result until the scope changes. `compute` must itself ask for all that it depends on. */
  memo<T>(name: string, compute: () => T): T;

  list(index: Index, key?: string): Postings;
  /** A term's list, for a caller that wants only the postings with one of some tags. It may lack the others. */
  holdersOf(term: string, tags: number): Postings;
  record(id: string): LedgerRecord | undefined;
  recordAt(seq: number): LedgerRecord | undefined;
  /** What is left of the message at a position. */
  evidenceAt(seq: number): Evidence | undefined;
  /** Its memories, whatever the gate decided, in the order of the text. */
  memoriesAt(seq: number): readonly Memory[];
  memoryAt(place: Place): Memory | undefined;
  memory(id: string): Memory | undefined;

  /** These two do without the rest of each memory. A place that has no vector is left out. */
  cosines(direction: Embedding, places: readonly Place[]): Promise<Map<Place, number>>;
  vectors(places: readonly Place[]): Promise<Map<Place, Embedding>>;
}

export function memoriesAt(lookup: Lookup, places: Iterable<Place>): Memory[] {
  return Array.from(places, (place) => lookup.memoryAt(place)).filter((memory) => memory !== undefined);
}

/** Results that are kept for good if nothing was lacking for them, and otherwise only while the same look runs. */
export class Memo<Key, Value> {
  readonly #lookup: Pick<Lookup, "misses" | "looks">;
  readonly #known = new Map<Key, Value>();
  readonly #provisional = new Map<Key, Value>();
  #look = 0;

  constructor(lookup: Pick<Lookup, "misses" | "looks">) {
    this.#lookup = lookup;
  }

  get(key: Key, compute: () => Value): Value {
    const known = this.#known.get(key);
    if (known !== undefined) return known;
    const lookup = this.#lookup;
    const provisional = this.#look === lookup.looks ? this.#provisional.get(key) : undefined;
    if (provisional !== undefined) {
      lookup.misses += 1;
      return provisional;
    }
    const { misses } = lookup;
    return this.set(key, compute(), misses);
  }

  /** `misses` is what the count was before the value was worked out. */
  set(key: Key, value: Value, misses: number): Value {
    if (this.#look !== this.#lookup.looks && this.#provisional.size > 0) this.#provisional.clear();
    this.#look = this.#lookup.looks;
    (this.#lookup.misses === misses ? this.#known : this.#provisional).set(key, value);
    return value;
  }

  clear(): void {
    if (this.#known.size > 0) this.#known.clear();
  }
}

// biome-ignore format: a list of names reads best as a paragraph
const TAG_NAMES = [
  "episode", "fact", "preference", "constraint", "instruction", "procedure", "reference", "object",
  "outside", "assistant", "document", "agent", "user",
  "promoted", "searchable", "retelling", "known", "withheld", "retold", "prompt", "revisable", "asks", "short", "keyed", "writtenUp", "dated",
  "embedded", "linked", "compared",
] as const;

/** What a posting says of its memory, a bit each: its kind, its trust, and the rest as filing.ts defines them. Stored, so never reordered. */
export const TAG = Object.fromEntries(TAG_NAMES.map((name, bit) => [name, 1 << bit])) as Record<
  (typeof TAG_NAMES)[number],
  number
>;

export function tagsFor(names: readonly (Kind | Trust)[]): number {
  return names.reduce((tags, name) => tags | TAG[name], 0);
}

export const FIRST_HAND = tagsFor(["user", "agent"]);
export const RULES = tagsFor(["constraint", "instruction", "procedure"]);
export const STATED = RULES | tagsFor(["fact", "preference", "object"]);
/** What most writes look for under a term. It leaves out nearly all that the assistant said, which is most of a chat. */
export const WATCHED = TAG.known | TAG.withheld | TAG.revisable | TAG.asks;

/** The further columns of "unit". "text" and "version" have the first two of them. */
export const COLUMN = { day: 3, millisecond: 4, length: 5, voice: 6, session: 7, signs: 8 } as const;

export function saidAt(list: Postings, at: number): Instant {
  return list.column(at, COLUMN.day) * DAY + list.column(at, COLUMN.millisecond);
}

/** How many of the periods that a memory mentions are indexed. */
export const MOST_DATES = 4;
