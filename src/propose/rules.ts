import { datesIn } from "../domain/dates.ts";
import type { Evidence } from "../domain/evidence.ts";
import { type Kind, type Proposal, SELF } from "../domain/proposal.ts";
import { unitsOf } from "./cut/units.ts";

export const RULE_PROPOSER = "rules@1";

const CUES: readonly (readonly [Kind, RegExp])[] = [
  ["instruction", /^(?:please )?(?:always|never|from now on)\b/i],
  ["constraint", /\b(?:allerg|intoleran|vegetarian|vegan|budget|refuse|avoid|can['’]?t eat)/i],
  ["preference", /\b(?:like|love|prefer|enjoy|hate|dislike|favou?rite)s?\b/i],
  ["fact", /^(?:i|my|user)\b/i],
];

/** Reads a message with no model: cuts it into verbatim units and types each. */
export function proposeByRules(evidence: Evidence): Proposal[] {
  return unitsOf(evidence).map(({ span, quoted }) => {
    const text = evidence.content.slice(span.start, span.end);
    const asks = text.endsWith("?");
    const cued = asks || evidence.channel === "assistant" ? undefined : CUES.find(([, cue]) => cue.test(text))?.[0];
    return {
      span,
      kind: evidence.authored?.kind ?? (evidence.channel === "document" ? "reference" : (cued ?? "episode")),
      mood: asks ? "question" : "assertion",
      about: evidence.authored?.about ?? (/\b(?:i|user)\b/i.test(text) ? SELF : undefined),
      entities: text.match(/(?<=\w )\p{Lu}[\p{L}\d-]+/gu) ?? [],
      dates: datesIn(text, evidence),
      confidence: 0.6,
      rationale: cued ? "a cue word" : "no cue",
      ...(/^(?:hi|hello|thanks|thank you|ok|heartbeat ok)\W*$/i.test(text) && { filler: true }),
      ...(quoted && { quoted }),
    };
  });
}
