import { type Candidate, type Decision, type Link, type Memory, toMemory } from "../../domain/memory.ts";
import { otherEnd } from "../../domain/revision.ts";
import type { Instant } from "../../domain/time.ts";
import { overrule } from "../../gate/gate.ts";
import { UNRECORDED } from "../../revise/format-1.ts";
import { type LinkContext, linksBy, RESOLVED, restsOnVerdict } from "../../revise/links.ts";
import { validityNow } from "../read/listing.ts";
import { isPromoted } from "../state/filing.ts";
import type { ScopeState } from "../state/scope-state.ts";

export function linkContext(state: ScopeState, foresee?: (id: string) => Decision | undefined): LinkContext {
  return {
    promoted(id) {
      const memory = state.memory(id);
      return memory && isPromoted(memory) ? memory : undefined;
    },
    isOutside: (id) => (state.memory(id)?.decision ?? foresee?.(id))?.trust === "outside",
  };
}

/** The links of a candidate that is being promoted. */
export function linksFor(state: ScopeState, candidate: Candidate, decision: Decision, context: LinkContext): Link[] {
  return permitted(state, candidate, decision, state.reviser.linksFor(candidate, decision, context));
}

/** The promoted memories that a candidate would retire or dispute, were it fully trusted. */
export function conflictsOf(state: ScopeState, candidate: Candidate): Memory[] {
  return state.reviser
    .linksFor(candidate, { trust: "user" }, linkContext(state))
    .filter((link) => link.relation !== "repeats" && link.newer === candidate.id)
    .flatMap((link) => state.memory(link.older) ?? []);
}

export function wouldRetireUser(state: ScopeState, candidate: Candidate, at: Instant): boolean {
  if (candidate.verdicts?.some(({ older }) => older === UNRECORDED)) return true;
  return conflictsOf(state, candidate).some(
    (memory) =>
      memory.decision.trust === "user" &&
      !memory.evidence.authored &&
      validityNow(state, memory, at).status !== "superseded",
  );
}

/** Stored memories as they are once they have been given new verdicts. The scope is not changed. */
export function relinked(state: ScopeState, compared: readonly Memory[], now: Instant): Memory[] {
  const context = linkContext(state);
  return compared.flatMap(({ id, text, uncompared, verdicts: found = [] }) => {
    // It, or what it was compared with, may have been reviewed or erased while the model ran.
    const stored = state.memory(id);
    if (stored?.text !== text) return [];
    const verdicts = found.filter((verdict) => state.memory(otherEnd(verdict, id)));
    const memory = { ...stored, uncompared, verdicts: verdicts.length > 0 ? verdicts : undefined };
    if (!isPromoted(memory)) return memory;
    const isUnreviewedNote = memory.evidence.channel === "agent" && !isReviewed(memory);
    if (isUnreviewedNote && memory.decision.trust !== "outside" && wouldRetireUser(state, memory, now))
      return toMemory(memory, overrule(memory.decision, "retires-user"), []);
    const links = permitted(state, memory, memory.decision, linksBy(verdicts, memory, context));
    return {
      ...memory,
      links: asResolved(state, id, [...memory.links.filter((link) => !restsOnVerdict(link)), ...links]),
    };
  });
}

/** A memory's links once people have had their say, which outranks any verdict. */
export function asResolved({ ledger }: ScopeState, id: string, links: readonly Link[]): readonly Link[] {
  return ledger.resolutionsOf(id).reduce((before, { memories, others, keep }) => {
    const rivals = memories.includes(id) ? others : memories;
    const kept = before.filter((link) => !rivals.includes(otherEnd(link, id)));
    const retired = keep === "this" && id === memories[0] ? others : [];
    return [...kept, ...retired.map((older): Link => ({ relation: "replaces", newer: id, older, reason: RESOLVED }))];
  }, links);
}

type Decided = Pick<Memory, "evidence" | "decision">;

function isReviewed({ evidence, decision }: Decided): boolean {
  return decision.rule === "approved" || evidence.reworded !== undefined;
}

function permitted(state: ScopeState, { id, evidence }: Candidate, decision: Decision, links: Link[]): Link[] {
  const at = (end: string): Decided | undefined => (end === id ? { evidence, decision } : state.memory(end));
  return links.filter((link) => !overrulesUser(link, at(link.newer), at(link.older)));
}

/**
 * What a model wrote can borrow the user's trust by citing them. Unless a reviewer approved it, it still may not retire
 * their words, or make them seem to have been said later than they were.
 */
function overrulesUser({ relation }: Link, newer: Decided | undefined, older: Decided | undefined): boolean {
  if (!newer?.evidence.authored || isReviewed(newer) || older?.evidence.channel !== "user") return false;
  return relation !== "repeats" || newer.evidence.at > older.evidence.at;
}
