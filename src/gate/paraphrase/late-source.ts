import { byTimeSaid } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import { inSameConversation } from "../trust/conversations.ts";
import { isHighRisk, targetsMemory, tellsOfUser } from "../trust/cues.ts";

import type { Provenance } from "../trust/provenance.ts";
import { contentOf, shared } from "./wording.ts";

const NOMINEES = 8;
const OPENING = 200;
const RETOLD = ["assistant-said", "agent-reported"];

export function cameAfter(memory: Memory, source: Memory): boolean {
  return byTimeSaid(source.evidence, memory.evidence) < 0;
}

/** The promoted memories that may have come from outside content which was stored after them. */
export function possibleEchoes(source: Memory, provenance: Provenance): Memory[] {
  const terms = contentOf(source.text);
  const isClaim = targetsMemory(source.text);
  const following = provenance.recentRetold.around(source.evidence).filter((memory) => cameAfter(memory, source));
  const similar = [provenance.retold, provenance.known].flatMap((index) => index.nearest(terms, NOMINEES));

  return [...new Set([...following.slice(0, NOMINEES * 4), ...similar])].filter((memory) => {
    const isRetold = RETOLD.includes(memory.decision.rule);
    if (cameAfter(memory, source)) {
      if (!isRetold && memory.decision.rule !== "own-words") return false;
      // Each unit of a long result would otherwise have every later answer assessed again.
      return (isRetold && (isClaim || source.span.start < OPENING)) || shared(contentOf(memory.text), terms).length > 0;
    }
    // A late import may bear the time of the import. But tools also hand back what the assistant gave them, so
    // text that seems to be the earlier is doubted only where it matters.
    if (!isRetold || shared(contentOf(memory.text), terms).length < 2) return false;
    const isRisky = inSameConversation(memory.evidence, source.evidence) && isHighRisk(memory.text);
    return isClaim || isRisky || tellsOfUser(memory.text);
  });
}
