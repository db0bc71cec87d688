import type { Memory } from "../domain/memory.ts";
import { contentOf } from "./wording.ts";

/** A term keeps its first and its latest memories, so a look-up costs the same in a scope of any size. */
const FIRST_KEPT = 8;
const MOST_KEPT = 32;

/** Finds the memories that share the most terms with a text. Nothing is indexed until something is looked up. */
export class TermIndex {
  readonly #postings = new Map<string, Memory[]>();
  #pending: Memory[] = [];

  get isEmpty(): boolean {
    return this.#pending.length + this.#postings.size === 0;
  }

  add(memory: Memory): void {
    this.#pending.push(memory);
  }

  holding(term: string): readonly Memory[] {
    if (this.#pending.length > 0) this.#catchUp();
    return this.#postings.get(term) ?? [];
  }

  /** Best first; a rare term counts for more than a common one. */
  nearest(terms: Iterable<string>, limit: number): Memory[] {
    const scores = new Map<Memory, number>();
    for (const term of terms) {
      const memories = this.holding(term);
      for (const memory of memories) scores.set(memory, (scores.get(memory) ?? 0) + 1 + 1 / memories.length);
    }
    const ranked = [...scores].sort((a, b) => b[1] - a[1]);
    return ranked.slice(0, limit).map(([memory]) => memory);
  }

  #catchUp(): void {
    for (const memory of this.#pending) {
      for (const term of contentOf(memory.text)) {
        const memories = this.#postings.get(term);
        if (!memories) this.#postings.set(term, [memory]);
        else if (memories.push(memory) > MOST_KEPT) memories.splice(FIRST_KEPT, 1);
      }
    }
    this.#pending = [];
  }
}
