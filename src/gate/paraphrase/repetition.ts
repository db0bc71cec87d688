import type { Candidate, Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import type { Provenance } from "../trust/provenance.ts";
import { isKnown } from "../trust/sources.ts";
import { isNegated, shared, type Wording } from "./wording.ts";

const NOMINEES = 4;

export interface Repetition {
  /** The known memories whose content it holds. */
  readonly sources: readonly Memory[];
  /** Whether it says nothing else. */
  readonly isMere: boolean;
}

/** What a candidate repeats of the user's memories, documents and system prompts. */
export function repetitionOf(candidate: Candidate, provenance: Provenance): Repetition {
  const wording = provenance.wordingOf(candidate);
  const sources: Memory[] = [];
  const unexplained = new Set(wording.terms);
  for (const memory of provenance.known.nearest(wording.terms, NOMINEES)) {
    if (memory.evidence.at > candidate.evidence.at) continue;
    const source = provenance.wordingOf(memory);
    if (!restates(candidate, wording, memory, source)) continue;
    sources.push(memory);
    // Negating a memory says something new, so the shared terms do not count as repeated.
    if (isNegated(memory.text) !== isNegated(candidate.text)) continue;
    for (const term of source.terms) unexplained.delete(term);
  }
  const addsLittle =
    unexplained.size <= Math.min(2, wording.terms.size / 4) && shared(unexplained, wording.names).length === 0;
  return { sources, isMere: sources.length > 0 && addsLittle };
}

function restates(candidate: Candidate, wording: Wording, memory: Memory, source: Wording): boolean {
  const common = shared(source.terms, wording.terms).length;
  if (shared(source.identifiers, wording.identifiers).some((term) => /\d/.test(term))) return true;
  // An answer naturally reuses the words of its question, which does not count as repeating it.
  if (memory.mood === "question" || memory.text.endsWith("?") || common < source.terms.size * 0.7) return false;
  if (common === wording.terms.size || (common >= 4 && memory.mood !== "request")) return true;
  // One or two shared terms can be chance, so they count only if the text speaks of the user.
  return isStatement(memory.kind) && (common >= 3 || /\b(?:you|your|user)\b/i.test(candidate.text));
}

/** The user's own recent or similar words that hold most of what a candidate says. */
export function supportOf(candidate: Candidate, provenance: Provenance): Memory[] {
  const wording = provenance.wordingOf(candidate);
  const nominees = [
    ...provenance.known.nearest(wording.terms, NOMINEES),
    ...provenance.recentUserWords.before(candidate.evidence).slice(-NOMINEES),
  ];
  return [...new Set(nominees)]
    .filter((memory) => isKnown(memory) && memory.decision.trust === "user" && memory.mood !== "question")
    .filter((memory) => {
      const { terms } = provenance.wordingOf(memory);
      const hasNames = [...wording.names, ...wording.identifiers].every((name) => terms.has(name));
      const isCovered = shared(wording.terms, terms).length >= Math.max(1, wording.terms.size * 0.6);
      return hasNames && isCovered && isNegated(memory.text) === isNegated(candidate.text);
    });
}
