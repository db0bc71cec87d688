import { byTimeSaid } from "../domain/evidence.ts";
import type { Candidate, Link, Memory, Trust } from "../domain/memory.ts";

/** Finds how a new statement bears on those that a scope already holds. */
export class Reviser {
  readonly #byText = new Map<string, Memory>();

  add(memory: Memory): void {
    this.#byText.set(memory.text, memory);
  }

  linksFor(candidate: Candidate, trust: Trust, _embedder?: string): Link[] {
    const links = (candidate.evidence.replaces ?? []).map(
      (older): Link => ({ relation: "replaces", newer: candidate.id, older, reason: "written as its correction" }),
    );
    const same = this.#byText.get(candidate.text);
    if (same?.decision.trust !== trust || same.evidence.name !== candidate.evidence.name) return links;
    const [older, newer] = byTimeSaid(same.evidence, candidate.evidence) <= 0 ? [same, candidate] : [candidate, same];
    return [...links, { relation: "repeats", newer: newer.id, older: older.id, reason: "the same words" }];
  }
}
