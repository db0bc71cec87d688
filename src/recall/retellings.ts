import type { Memory } from "../domain/memory.ts";
import type { Query } from "../domain/query.ts";
import type { Timeline } from "./arbitrate/timeline.ts";
import type { Hit } from "./hit.ts";
import { retrieve } from "./rank/retrieve.ts";
import { SearchIndex } from "./rank/search-index.ts";

const MOST_LEADS = 5;
/** What a source scores, as a share of the retelling that led to it. */
const LED = 0.5;

/**
 * The facts that the model proposer wrote. They help to find the user's words, and are never served, as they would crowd
 * those out. They have an index of their own, so that they move no other score.
 */
export class Retellings {
  readonly #index = new SearchIndex();

  static holds({ kind, proposer, decision }: Memory): boolean {
    return kind === "fact" && decision.rule === "grounded" && proposer.startsWith("model:");
  }

  add(memory: Memory): void {
    this.#index.add(memory);
  }

  /** The sources of the retellings that match. */
  async leads(query: Query, timeline: Timeline): Promise<Hit[]> {
    if (this.#index.size === 0) return [];
    return (await retrieve(this.#index, query, { limit: MOST_LEADS })).flatMap(({ memory, score, signals }) =>
      timeline
        .sourcesOf(memory)
        .filter(query.admits)
        .map((source) => ({ memory: source, score: score * LED, signals })),
    );
  }
}
