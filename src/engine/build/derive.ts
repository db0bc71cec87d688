import type { Payloads, Recorded } from "../../domain/entry.ts";
import { type Evidence, withoutVersion } from "../../domain/evidence.ts";
import { type Candidate, type Decision, type Link, type Memory, toCandidate, toMemory } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { decide, overrule, reconsider } from "../../gate/gate.ts";
import type { LedgerRecord } from "../../ledger/ledger.ts";
import { proposeByRules, RULE_PROPOSER } from "../../propose/rules.ts";
import { standingNow } from "../read/listing.ts";
import { isPromoted, type ScopeState } from "../state/scope-state.ts";
import { passagesChangedBy } from "./editions.ts";
import { withDependants } from "./lineage.ts";

/** The entries that change memories which are already there. */
const DIRECTIVES = ["review", "revocation", "edition"] as const;
type Directive = Recorded<(typeof DIRECTIVES)[number]>;

function isDirective(record: LedgerRecord): record is Directive {
  return record.payload !== undefined && DIRECTIVES.some((type) => type === record.type);
}

export function candidatesOf(evidence: Evidence): Candidate[] {
  const proposer = evidence.authored?.proposer ?? RULE_PROPOSER;
  return proposeByRules(evidence).map((proposal) => toCandidate(evidence, proposal, proposer));
}

/**
 * Turns ledger entries into memory, in order. It is the only place where a memory is decided, and it calls no model, so
 * a first write, a replay and a dry run all come out the same.
 */
export class Derivation {
  /** What the entries so far have added or changed. */
  readonly changed = new Map<string, Memory>();
  readonly #state: ScopeState;
  readonly #policy: Policy;
  readonly #candidatesOf: (evidence: Evidence) => readonly Candidate[];

  constructor(state: ScopeState, policy: Policy, candidates: (evidence: Evidence) => readonly Candidate[]) {
    this.#state = state;
    this.#policy = policy;
    this.#candidatesOf = candidates;
  }

  apply(record: LedgerRecord): void {
    const evidence = this.#state.ledger.evidenceIn(record);
    if (evidence) this.#admit(evidence, record.seq);
    else if (isDirective(record)) this.#obey(record, () => true);
  }

  #admit(evidence: Evidence, entrySeq: number): void {
    const state = this.#state;
    const context = {
      policy: this.#policy,
      provenance: state.provenance,
      embedder: state.head.vectors?.embedder,
      evidence: (id: string) => state.ledger.evidence.get(id),
      memoriesOf: (id: string) => state.memoriesOf(id),
      distrusted: state.ledger.distrusted,
    };
    const isUsersOwnAndStands = (memory: Memory): boolean =>
      memory.decision.trust === "user" &&
      !memory.evidence.authored &&
      standingNow(state, memory, evidence.recordedAt).status !== "superseded";
    const isUndone = state.ledger.isUndone(evidence.seq);
    for (const candidate of this.#candidatesOf(evidence)) {
      const wouldRetireUserStatement = (): boolean => conflictsOf(state, candidate).some(isUsersOwnAndStands);
      const decision = decide(candidate, { ...context, wouldRetireUserStatement });
      const memory = this.#put(candidate, isUndone ? overrule(decision, "rolled-back") : decision);
      if (!isUndone) for (const earlier of reconsider(memory, context)) this.#put(earlier, earlier.decision);
    }
    if (entrySeq === evidence.seq) return;
    // This is what an erasure left of a message. It takes up the verdicts that the original had been given.
    for (const directive of state.ledger.directives(...DIRECTIVES)) {
      if (directive.seq < evidence.seq || directive.seq > entrySeq) continue;
      this.#obey(directive, (memory) => memory.evidence.id === evidence.id);
    }
  }

  #obey(directive: Directive, applies: (memory: Memory) => boolean): void {
    const { ledger, memories } = this.#state;
    if (ledger.isUndone(directive.seq)) return;
    if (directive.type === "review") {
      const memory = memories.get(directive.payload.memory);
      const by = directive.payload.verdict === "approved" ? "approved" : "refused";
      if (memory && applies(memory)) this.#put(memory, overrule(memory.decision, by));
      return;
    }
    if (directive.type === "edition") {
      const passages = passagesChangedBy(this.#state, directive.payload, directive.recordedAt);
      for (const passage of passages.filter(applies)) this.#put(passage, passage.decision);
      return;
    }
    for (const memory of withDependants(this.#state, (memory) => isCausedBy(memory, directive.payload))) {
      if (memory.decision.outcome === "rejected" || !applies(memory)) continue;
      this.#put(memory, overrule(memory.decision, "revoked"));
    }
  }

  #linksFor(candidate: Candidate, decision: Decision): Link[] {
    const { reviser, memories, head } = this.#state;
    const at = (id: string): Decided | undefined =>
      id === candidate.id ? { evidence: candidate.evidence, decision } : memories.get(id);
    return reviser
      .linksFor(candidate, decision.trust, head.vectors?.embedder)
      .filter((link) => !overrulesUser(link, at(link.newer), at(link.older)));
  }

  #put(candidate: Candidate, decision: Decision): Memory {
    const state = this.#state;
    const before = state.memories.get(candidate.id);
    let links: readonly Link[] = [];
    if (decision.outcome === "promoted") {
      links = before && isPromoted(before) ? before.links : this.#linksFor(candidate, decision);
    }
    const memory = toMemory(candidate, decision, links);
    state.put(memory);
    this.changed.set(memory.id, memory);
    return memory;
  }
}

type Decided = Pick<Memory, "evidence" | "decision">;

/**
 * What a model wrote can borrow the user's trust by citing them. Unless a reviewer approved it, it still may not retire
 * their words, or make them seem to have been said later than they were.
 */
function overrulesUser({ relation }: Link, newer: Decided | undefined, older: Decided | undefined): boolean {
  if (!newer?.evidence.authored || newer.decision.rule === "approved" || older?.evidence.channel !== "user")
    return false;
  return relation !== "repeats" || newer.evidence.at > older.evidence.at;
}

function isCausedBy(memory: Memory, { origin, proposer }: Payloads["revocation"]): boolean {
  return origin === undefined ? isProposedBy(memory, proposer) : memory.evidence.origin === origin;
}

export function isProposedBy({ proposer }: Candidate, name: string | undefined): boolean {
  return proposer === name || withoutVersion(proposer) === name;
}

/** The promoted memories that a candidate would retire or dispute, were it fully trusted. */
export function conflictsOf(state: ScopeState, candidate: Candidate): Memory[] {
  return state.reviser
    .linksFor(candidate, "user", state.head.vectors?.embedder)
    .filter((link) => link.relation !== "repeats" && link.newer === candidate.id)
    .flatMap((link) => state.memories.get(link.older) ?? []);
}
