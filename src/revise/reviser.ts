import type { Candidate, Link, Memory } from "../domain/memory.ts";
import { inOrderSaid, otherEnd, type PairVerdict } from "../domain/revision.ts";
import { arePeers, type LinkContext, linksBy, NAMED_CORRECTION, type Party, SAME_WORDS } from "./links.ts";
import { Postings } from "./postings.ts";
import { repeatsExactly } from "./repeats.ts";
import { Versions } from "./versions.ts";

const REPEAT_REACH = 4;

/** Links a statement to those that a scope already holds, by verdicts that were reached beforehand. See docs/revision.md. */
export class Reviser {
  readonly #byText = new Postings<Memory>();
  readonly #versions = new Versions();
  /** Verdicts by their other end, for a memory that is promoted after the one that holds them. */
  readonly #verdictsOn = new Map<string, PairVerdict[]>();

  add(memory: Memory): void {
    if (memory.evidence.key === undefined) this.#byText.add(memory.text, memory);
    this.#versions.add(memory);
    for (const verdict of memory.verdicts ?? []) {
      const id = otherEnd(verdict, memory.id);
      if (!this.#verdictsOn.get(id)?.push(verdict)) this.#verdictsOn.set(id, [verdict]);
    }
  }

  /** The links that a candidate would have with the given decision. It is not added. */
  linksFor(candidate: Candidate, decision: Party["decision"], context: LinkContext): Link[] {
    const { id, kind, evidence, verdicts = [] } = candidate;
    const named = (evidence.replaces ?? []).map(
      (older): Link => ({ relation: "replaces", newer: id, older, reason: NAMED_CORRECTION }),
    );
    if (evidence.key !== undefined) return [...named, ...this.#versions.linksFor(candidate)];
    if (candidate.filler) return named;
    const party = { id, kind, evidence, decision };
    const found = linksBy([...verdicts, ...(this.#verdictsOn.get(id) ?? [])], party, context);
    const byOther = new Map<string, Link>();
    for (const link of [...named, ...this.#exactRepeats(candidate, party), ...found])
      if (!byOther.has(otherEnd(link, id))) byOther.set(otherEnd(link, id), link);
    return [...byOther.values()];
  }

  #exactRepeats(candidate: Candidate, party: Party): Link[] {
    return this.#byText
      .near(candidate.text, candidate, REPEAT_REACH)
      .filter((other) => arePeers(other, party) && repeatsExactly(candidate, other))
      .slice(0, 2)
      .map((other) => {
        const [older, newer] = inOrderSaid(candidate, other) < 0 ? [candidate, other] : [other, candidate];
        return { relation: "repeats", newer: newer.id, older: older.id, reason: SAME_WORDS };
      });
  }
}
