import type { Candidate, Memory } from "../domain/memory.ts";
import { urlOf } from "../domain/policy-origin.ts";
import type { Lookup } from "../ports/lookup.ts";
import { contentOf, isNegated } from "./paraphrase/wording.ts";
import type { Rule } from "./rules.ts";

export function queueKeysOf(memory: Memory): string[] {
  if (memory.decision.rule === "refused") return ["refused", `refused ${claimOf(memory)}`];
  return memory.decision.outcome === "held" ? [`waiting ${claimOf(memory)}`, `waiting from ${originOf(memory)}`] : [];
}

/** What is waiting for review and what reviewers have refused. */
export class ReviewIndex {
  readonly #lookup: Lookup;

  constructor(lookup: Lookup) {
    this.#lookup = lookup;
  }

  wasRefused(candidate: Candidate): boolean {
    return this.#count("refused") > 0 && this.#count(`refused ${claimOf(candidate)}`) > 0;
  }

  /** The rule that keeps a candidate out of the queue, if one does. */
  obstacle(candidate: Candidate, limitPerOrigin: number): Rule | undefined {
    if (this.wasRefused(candidate)) return "already-refused";
    if (this.#count(`waiting ${claimOf(candidate)}`) > 0) return "already-waiting";
    return this.#count(`waiting from ${originOf(candidate)}`) >= limitPerOrigin ? "queue-full" : undefined;
  }

  #count(key: string): number {
    return this.#lookup.list("state", key).length;
  }
}

/** The same for texts that differ only in case, punctuation, inflection, word order or framing. */
function claimOf({ text }: Candidate): string {
  return `${isNegated(text)} ${[...contentOf(text)].sort().join(" ") || text}`;
}

/** A site counts as one origin, however many pages it has. */
function originOf({ evidence }: Candidate): string {
  const origin = evidence.origin ?? evidence.authored?.proposer ?? evidence.name ?? "";
  return `${evidence.channel} ${urlOf(origin)?.hostname || origin}`;
}
