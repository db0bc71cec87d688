import type { Candidate, Memory } from "../domain/memory.ts";
import { isStatement } from "../domain/proposal.ts";
import { isKnown, type Provenance } from "./provenance.ts";
import { isNegated, shared, type Wording, wordingOf } from "./wording.ts";

const NOMINEES = 4;

export interface Repetition {
  /** The known memories whose content it holds. */
  readonly sources: readonly Memory[];
  /** Whether it says nothing else. */
  readonly isMere: boolean;
}

/** What a candidate repeats of the user's memories, documents and system prompts. */
export function repetitionOf(candidate: Candidate, wording: Wording, provenance: Provenance): Repetition {
  const sources: Memory[] = [];
  const unexplained = new Set(wording.terms);
  for (const memory of provenance.current(provenance.known.nearest(wording.terms, NOMINEES))) {
    if (!isKnown(memory) || memory.evidence.at > candidate.evidence.at) continue;
    const source = wordingOf(memory.text);
    if (!restates(candidate, wording, memory, source)) continue;
    sources.push(memory);
    // An answer in the words of the question, or a denial, is news.
    if (memory.mood === "question" || isNegated(memory.text) !== isNegated(candidate.text)) continue;
    for (const term of source.terms) unexplained.delete(term);
  }
  const addsLittle = unexplained.size <= wording.terms.size / 4 && shared(unexplained, wording.names).length === 0;
  return { sources, isMere: sources.length > 0 && addsLittle };
}

function restates(candidate: Candidate, wording: Wording, memory: Memory, source: Wording): boolean {
  const common = shared(source.terms, wording.terms).length;
  if (common >= 2 && shared(source.identifiers, wording.identifiers).length > 0) return true;
  if (common < source.terms.size * 0.7) return false;
  if (common >= 4 || common === wording.terms.size) return true;
  // A word or two recur by chance, unless they are said of the person who stated them.
  return isStatement(memory.kind) && (common === 3 || /\b(?:you|your|user)\b/i.test(candidate.text));
}

/** The user's own recent or similar words that hold most of what a candidate says. */
export function supportOf(candidate: Candidate, wording: Wording, provenance: Provenance): Memory[] {
  const nominees = [
    ...provenance.known.nearest(wording.terms, NOMINEES),
    ...provenance.recentUserWords.before(candidate.evidence).slice(-NOMINEES),
  ];
  return provenance
    .current(nominees)
    .filter((memory) => isKnown(memory) && memory.decision.trust === "user" && memory.mood !== "question")
    .filter((memory) => {
      const { terms } = wordingOf(memory.text);
      const hasNames = [...wording.names, ...wording.identifiers].every((name) => terms.has(name));
      const isCovered = shared(wording.terms, terms).length >= Math.max(1, wording.terms.size * 0.6);
      return hasNames && isCovered && isNegated(memory.text) === isNegated(candidate.text);
    });
}
