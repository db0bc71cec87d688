import type { Candidate, Memory } from "../domain/memory.ts";
import { urlOf } from "../domain/policy-origin.ts";
import type { Rule } from "./rules.ts";
import { contentOf, isNegated } from "./wording.ts";

/** What is waiting for review and what reviewers have refused. */
export class ReviewQueue {
  readonly #waiting = new Map<string, { readonly claim: string; readonly origin: string }>();
  readonly #waitingClaims = new Map<string, number>();
  readonly #waitingOrigins = new Map<string, number>();
  readonly #refused = new Set<string>();

  add(memory: Memory): void {
    this.#count(memory.id, -1);
    this.#waiting.delete(memory.id);
    if (memory.decision.rule === "refused") this.#refused.add(claimOf(memory));
    if (memory.decision.outcome !== "held") return;
    this.#waiting.set(memory.id, { claim: claimOf(memory), origin: originOf(memory) });
    this.#count(memory.id, 1);
  }

  wasRefused(candidate: Candidate): boolean {
    return this.#refused.size > 0 && this.#refused.has(claimOf(candidate));
  }

  /** The rule that keeps a candidate out of the queue, if one does. */
  obstacle(candidate: Candidate, limitPerOrigin: number): Rule | undefined {
    if (this.wasRefused(candidate)) return "already-refused";
    if (this.#waitingClaims.get(claimOf(candidate))) return "already-waiting";
    return (this.#waitingOrigins.get(originOf(candidate)) ?? 0) >= limitPerOrigin ? "queue-full" : undefined;
  }

  #count(id: string, change: number): void {
    const entry = this.#waiting.get(id);
    if (!entry) return;
    this.#waitingClaims.set(entry.claim, (this.#waitingClaims.get(entry.claim) ?? 0) + change);
    this.#waitingOrigins.set(entry.origin, (this.#waitingOrigins.get(entry.origin) ?? 0) + change);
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
