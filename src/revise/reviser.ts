import type { Candidate, Link, Memory } from "../domain/memory.ts";
import { inOrderSaid, otherEnd, type PairVerdict } from "../domain/revision.ts";
import { type Lookup, memoriesAt, TAG } from "../ports/lookup.ts";
import { arePeers, type LinkContext, linksBy, NAMED_CORRECTION, type Party, SAME_WORDS } from "./links.ts";
import { saidNear } from "./neighbours.ts";
import { repeatsExactly } from "./repeats.ts";
import { linksToVersions } from "./versions.ts";

const REPEAT_REACH = 4;

/** Links a statement to those that a scope already holds, by verdicts that were reached beforehand. See docs/revision.md. */
export class Reviser {
  readonly #lookup: Lookup;

  constructor(lookup: Lookup) {
    this.#lookup = lookup;
  }

  /** The links that a candidate would have with the given decision. It is not added. */
  linksFor(candidate: Candidate, decision: Party["decision"], context: LinkContext): Link[] {
    const { id, kind, evidence, verdicts = [] } = candidate;
    const named = (evidence.replaces ?? []).map(
      (older): Link => ({ relation: "replaces", newer: id, older, reason: NAMED_CORRECTION }),
    );
    if (evidence.key !== undefined) return [...named, ...linksToVersions(this.#lookup, candidate)];
    if (candidate.filler) return named;
    const party = { id, kind, evidence, decision };
    const found = linksBy([...verdicts, ...this.#verdictsOn(candidate)], party, context);
    const byOther = new Map<string, Link>();
    for (const link of [...named, ...this.#exactRepeats(candidate, party), ...found])
      if (!byOther.has(otherEnd(link, id))) byOther.set(otherEnd(link, id), link);
    return [...byOther.values()];
  }

  /** The links that join a memory to its nearest versions or exact repeats, once those between them are erased. */
  linksAcrossGap(memory: Memory): Link[] {
    if (memory.evidence.key !== undefined) return linksToVersions(this.#lookup, memory);
    return memory.links.some(({ reason }) => reason === SAME_WORDS) ? this.#exactRepeats(memory, memory) : [];
  }

  /** For a memory that is promoted after the one that holds the verdict. */
  #verdictsOn({ id, evidence }: Candidate): PairVerdict[] {
    return memoriesAt(this.#lookup, this.#lookup.list("reference", evidence.id).places(TAG.compared))
      .filter(({ decision }) => decision.outcome === "promoted")
      .flatMap((holder) => holder.verdicts?.filter((verdict) => otherEnd(verdict, holder.id) === id) ?? []);
  }

  #exactRepeats(candidate: Candidate, party: Party): Link[] {
    const twins = this.#lookup.list("text", candidate.text);
    const isFit = (at: number): boolean => twins.has(at, TAG.promoted) && !twins.has(at, TAG.keyed);
    return memoriesAt(this.#lookup, saidNear(twins, candidate, REPEAT_REACH, isFit))
      .filter((other) => other.id !== candidate.id && arePeers(other, party) && repeatsExactly(candidate, other))
      .slice(0, 2)
      .map((other) => {
        const [older, newer] = inOrderSaid(candidate, other) < 0 ? [candidate, other] : [other, candidate];
        return { relation: "repeats", newer: newer.id, older: older.id, reason: SAME_WORDS };
      });
  }
}
