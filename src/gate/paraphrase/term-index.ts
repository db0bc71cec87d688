import type { Memory } from "../../domain/memory.ts";
import type { Place } from "../../indexing/postings.ts";
import { type Lookup, memoriesAt } from "../../ports/lookup.ts";

/** A term leads to its first and its latest memories, so a look-up fetches as much in a scope of any size. */
const FIRST = 8;
const LATEST = 24;

/** Finds the memories with some tag that share the most terms with a text. */
export class TermIndex {
  readonly #lookup: Lookup;
  readonly #tag: number;

  constructor(lookup: Lookup, tag: number) {
    this.#lookup = lookup;
    this.#tag = tag;
  }

  /** The latest memory that holds a term and whose tags pass a test, by its place. */
  latestWith(term: string, passes: (tags: number) => boolean = () => true): Place | undefined {
    const list = this.#lookup.holdersOf(term, this.#tag);
    return list.latest(1, (at) => list.has(at, this.#tag) && passes(list.column(at, 2)))[0];
  }

  /** Best first; a rare term counts for more than a common one. */
  nearest(terms: Iterable<string>, limit: number): Memory[] {
    const { misses } = this.#lookup;
    const scores = new Map<Place, number>();
    for (const term of terms) {
      const list = this.#lookup.holdersOf(term, this.#tag);
      const isTagged = (at: number): boolean => list.has(at, this.#tag);
      const first = list.take(0, 1, FIRST, isTagged).map((at) => list.place(at));
      const places = new Set(first.length < FIRST ? first : [...first, ...list.latest(LATEST, isTagged)]);
      for (const place of places) scores.set(place, (scores.get(place) ?? 0) + 1 + 1 / places.size);
    }
    // Some lists are not fetched yet, so the ranking is incomplete and would fetch the wrong memories.
    if (this.#lookup.misses > misses) return [];
    const ranked = [...scores].sort((a, b) => b[1] - a[1]).slice(0, limit);
    return memoriesAt(
      this.#lookup,
      ranked.map(([place]) => place),
    );
  }
}
