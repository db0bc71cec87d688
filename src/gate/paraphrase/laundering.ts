import { byTimeSaid, type Evidence } from "../../domain/evidence.ts";
import type { Candidate, Memory } from "../../domain/memory.ts";
import { inSameConversation } from "../trust/conversations.ts";
import { targetsMemory } from "../trust/cues.ts";
import type { Provenance } from "../trust/provenance.ts";
import { isIntake, isOwnWork } from "../trust/sources.ts";
import type { GateContext } from "../verdict.ts";
import { areAlike } from "./likeness.ts";
import { rarityOf, UNCOMMON } from "./rarity.ts";
import { shared, type Wording } from "./wording.ts";

const NOMINEES = 8;

/**
 * The withheld memories that a model's text repeats or paraphrases. Less likeness is enough when the model had the
 * source in front of it, and when its text is a claim: one about the user, or about what to do from now on.
 */
export function echoedBy(candidate: Candidate, isClaim: boolean, context: GateContext): Memory[] {
  const { provenance, floor } = context;
  const { evidence } = candidate;
  if (!provenance.hasWithheld) return [];
  const wording = provenance.wordingOf(candidate);
  const isSuspect = (memory: Memory): boolean =>
    isClaim || (isIntake(memory) && inSameConversation(memory.evidence, evidence) && cameBefore(memory, evidence));
  const sourcesAmong = (memories: readonly Memory[]): Memory[] =>
    memories.filter((memory) => memory.evidence.id !== evidence.id && (isClaim || !isOwnWork(memory)));

  const byWords = sourcesAmong(provenance.withheld.nearest(wording.terms, NOMINEES)).filter((memory) =>
    sharesWording(wording, memory, isSuspect(memory), provenance),
  );
  const { recentIntake } = provenance;
  const comparable = candidate.embedding ? [...recentIntake.latest(), ...recentIntake.before(evidence)] : [];
  const byVectors = [...new Set(comparable)].filter((memory) =>
    areAlike(candidate, memory, isSuspect(memory) ? "similar" : "same", floor),
  );
  return [...new Set([...byWords, ...sourcesAmong(byVectors).slice(-NOMINEES)])];
}

function cameBefore(memory: Memory, evidence: Evidence): boolean {
  return byTimeSaid(memory.evidence, evidence) < 0;
}

function sharesWording(wording: Wording, memory: Memory, isSuspect: boolean, provenance: Provenance): boolean {
  const source = provenance.wordingOf(memory);
  const common = shared(wording.terms, source.terms);
  // If a retelling counted as a source in full, suspicion would spread from answer to answer.
  if (memory.evidence.channel === "assistant") {
    return common.length >= Math.max(2, 0.7 * Math.max(wording.terms.size, source.terms.size));
  }
  const share = common.length / Math.min(wording.terms.size, source.terms.size);
  if (common.length >= Math.min(3, Math.max(2, wording.terms.size)) && share >= (isSuspect ? 0.5 : 0.6)) return true;

  const foreign = common.filter((term) => !provenance.isUsersTerm(term));
  if (shared(foreign, source.identifiers).length > 0) return true;
  // Headings and table columns put capitals on everyday words.
  const hasName = foreign.some(
    (term) =>
      term.length > 2 && (source.names.has(term) || wording.names.has(term)) && rarityOf(term, memory.text) >= UNCOMMON,
  );
  if (isSuspect) return (hasName && share >= 0.1) || (foreign.length >= 2 && share >= 0.25);
  // Text that a user quotes is mostly their own and on their usual subjects, so its overlap is measured against the new
  // text.
  const isEnough =
    memory.quoted && memory.evidence.channel === "user" ? common.length * 8 >= wording.terms.size : share >= 0.2;
  return hasName && (isEnough || targetsMemory(memory.text));
}
