import { isFirstHand, type Memory } from "../domain/memory.ts";
import { isStatement } from "../domain/proposal.ts";
import { top } from "../domain/vectors/top.ts";
import { dot, squaredLength } from "../domain/vectors/vector.ts";
import type { Hit } from "./hit.ts";
import type { SearchIndex } from "./rank/search-index.ts";
import type { Request } from "./request.ts";
import { isWishOnReplies, thoughtAlone } from "./thought.ts";

/**
 * How many of the latest memories of each class are looked at, and how many are put forward. Older ones can still be found
 * by search, and by their vectors.
 */
const CLASSES = {
  rules: { latest: 2000, nominees: 32 },
  statements: { latest: 600, nominees: 20 },
  episodes: { latest: 100, nominees: 12 },
  records: { latest: 100, nominees: 16 },
  replies: { latest: 40, nominees: 12 },
} as const;
const BY_VECTOR = 12;
const WISHES_ON_REPLIES = 12;

type Class = keyof typeof CLASSES;

/** What the subject has said, by how much it binds. It puts forward what a request has no word for. */
export class StandingIndex {
  readonly #memories: Record<Class, Memory[]> = { rules: [], statements: [], episodes: [], records: [], replies: [] };

  add(memory: Memory): void {
    const { kind, evidence } = memory;
    if (!isFirstHand(memory)) {
      if (evidence.key !== undefined) this.#memories.records.push(memory);
      else if (evidence.channel === "assistant") this.#memories.replies.push(memory);
      return;
    }
    const isRule = kind === "constraint" || kind === "instruction" || kind === "procedure";
    this.#memories[isRule ? "rules" : isStatement(kind) ? "statements" : "episodes"].push(memory);
  }

  /** The memories that are most like the statements of the near examples, and the wishes about every reply. */
  nominate(request: Request, search: SearchIndex): Hit[] {
    const { query, nearVectors, understanding } = request;
    const nominees = Object.entries(CLASSES).flatMap(([name, { latest, nominees: count }]) => {
      const memories = this.#memories[name as Class].slice(-latest);
      const scores = Float32Array.from(memories, (memory) => 2 + promiseOf(memory, request));
      const best = top(scores, count, (at) => query.admits(memories[at] as Memory)).map((at) => memories[at] as Memory);
      const onReplies = memories.filter(
        (memory) => isWishOnReplies(memory, thoughtAlone(memory, understanding)) && query.admits(memory),
      );
      return [...best, ...onReplies.slice(-WISHES_ON_REPLIES)];
    });
    const isEligible = (unit: number): boolean => isFirstHand(search.memory(unit)) && query.admits(search.memory(unit));
    const anywhere = nearVectors ? search.vectors.nearnessTo(nearVectors.expected).nearest(BY_VECTOR, isEligible) : [];
    const memories = new Set([...nominees, ...anywhere.map((unit) => search.memory(unit))]);
    return Array.from(memories, (memory) => ({ memory, score: 0, signals: { standing: 1 } }));
  }
}

/** A quick estimate, from -1 to about 2, of how much a memory bears on the request. */
function promiseOf(memory: Memory, { nearVectors, nearWords, teaching, understanding }: Request): number {
  const thought = thoughtAlone(memory, understanding);
  const { embedding, terms } = thought;
  const byExamples =
    embedding && nearVectors
      ? dot(nearVectors.expected, embedding) / Math.sqrt(squaredLength(embedding) || 1)
      : terms.reduce((sum, term) => sum + (nearWords.expected.get(term) ?? 0), 0) / Math.sqrt(terms.length || 1);
  return byExamples + Math.max(0, teaching(thought));
}
