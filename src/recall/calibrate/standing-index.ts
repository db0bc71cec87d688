import { cosine } from "../../domain/embedding.ts";
import type { Memory } from "../../domain/memory.ts";
import { isStatement, SELF } from "../../domain/proposal.ts";
import { top } from "../../domain/vectors/top.ts";
import { innerProduct } from "../../domain/vectors/vector.ts";
import type { Hit } from "../hit.ts";
import { tellsOf } from "./consequences.ts";
import { isFirstHand, profileOf } from "./profile.ts";
import type { Request } from "./request.ts";

/**
 * How many of the latest statements of each class are looked at, and how many are put forward. Older ones can still be
 * found by search.
 */
const CLASSES = {
  rules: { latest: 2000, nominees: 40 },
  tastes: { latest: 400, nominees: 16 },
  facts: { latest: 200, nominees: 8 },
} as const;
const WHOLE_PROFILE = 60;
const LEAST_TOPIC_MATCH = 0.04;

type Class = keyof typeof CLASSES;

/** A scope's constraints, instructions, tastes and facts. It puts forward those that a request has no word for. */
export class StandingIndex {
  readonly #statements: Record<Class, Memory[]> = { rules: [], tastes: [], facts: [] };

  add(memory: Memory): void {
    const { kind } = memory;
    if (!isStatement(kind) || !isFirstHand(memory)) return;
    const isRule = kind === "constraint" || kind === "instruction" || kind === "procedure";
    this.#statements[isRule ? "rules" : kind === "preference" ? "tastes" : "facts"].push(memory);
  }

  /** The statements on the topics that the request draws on, and those about every reply. */
  nominate(request: Request): Hit[] {
    const { query, needs, type, circumstances, cast } = request;
    return Object.entries(CLASSES).flatMap(([name, { latest, nominees }]) => {
      const memories = this.#statements[name as Class].slice(-latest);
      const onReplies = new Set<number>();
      const scores = Float32Array.from(memories, (memory, at) => {
        if (type === "profile") return 1;
        const { topics, replies } = profileOf(memory, query.embedder);
        if (replies) {
          onReplies.add(at);
          return 1;
        }
        if (tellsOf(memory, circumstances)) return 1;
        const match = innerProduct(needs, topics);
        const mayMakePresent = cast.forPresent && name === "tastes" && memory.about !== SELF;
        if (match < LEAST_TOPIC_MATCH && !mayMakePresent) return 0;
        const similarity = memory.embedding && query.embedding ? cosine(memory.embedding, query.embedding) : 0;
        return (match + 2 * Math.max(0, similarity)) / 3;
      });
      const isAdmitted = (at: number): boolean => query.admits(memories[at] as Memory);
      // Wishes about every reply have places of their own, or enough of them would leave none for the topic.
      const chosen = [
        ...[...onReplies].filter(isAdmitted).slice(-nominees),
        ...top(scores, type === "profile" ? WHOLE_PROFILE : nominees, (at) => !onReplies.has(at) && isAdmitted(at)),
      ];
      return chosen.map((at) => ({
        memory: memories[at] as Memory,
        score: 0,
        signals: { standing: scores[at] as number },
      }));
    });
  }
}
