import { byTimeSaid, type Evidence } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import { termsOf } from "../../domain/terms.ts";

/** One scope's promoted memories, arranged for search. */
export class SearchIndex {
  readonly memories: Memory[] = [];
  readonly #postings = new Map<string, number[]>();
  readonly #messages = new Map<string, Memory[]>();
  readonly #sessions = new Map<string, Evidence[]>();

  add(memory: Memory): void {
    const { evidence } = memory;
    const unit = this.memories.push(memory) - 1;
    for (const term of new Set(termsOf(memory.text))) append(this.#postings, term, unit);
    if (!this.#messages.has(evidence.id) && evidence.session) append(this.#sessions, evidence.session, evidence);
    append(this.#messages, evidence.id, memory);
  }

  get size(): number {
    return this.memories.length;
  }

  /** The promoted units of a memory's message, itself included, in order. */
  siblings(memory: Memory): readonly Memory[] {
    return (this.#messages.get(memory.evidence.id) ?? []).sort((a, b) => a.span.start - b.span.start);
  }

  /** The promoted units of the message `offset` turns later in the same conversation. */
  neighbour(memory: Memory, offset: -1 | 1): readonly Memory[] {
    const turns = (this.#sessions.get(memory.evidence.session ?? "") ?? []).sort(byTimeSaid);
    const other = turns[turns.findIndex(({ id }) => id === memory.evidence.id) + offset];
    return this.#messages.get(other?.id ?? "") ?? [];
  }

  unitsWith(term: string): readonly number[] {
    return this.#postings.get(term) ?? [];
  }

  /** How many messages hold a term. */
  frequency(term: string): number {
    return new Set(this.unitsWith(term).map((unit) => this.memories[unit]?.evidence.id)).size;
  }

  /** How rare a term is among the scope's messages. */
  idf(term: string): number {
    const frequency = this.frequency(term);
    return Math.log(1 + (this.#messages.size - frequency + 0.5) / (frequency + 0.5));
  }
}

function append<T>(lists: Map<string, T[]>, key: string, value: T): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
