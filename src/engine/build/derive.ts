import type { Payloads, Recorded } from "../../domain/entry.ts";
import { type Evidence, withoutVersion } from "../../domain/evidence.ts";
import { type Candidate, type Decision, type Link, type Memory, toCandidate, toMemory } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { decide, overrule, reconsider } from "../../gate/gate.ts";
import type { GateContext } from "../../gate/verdict.ts";
import type { LedgerRecord } from "../../ledger/ledger.ts";
import { proposeByRules, RULE_PROPOSER } from "../../propose/rules.ts";
import { isPromoted, type ScopeState } from "../state/scope-state.ts";
import { passagesChangedBy } from "./editions.ts";
import { withDependants } from "./lineage.ts";
import { asResolved, linkContext, linksFor, wouldRetireUser } from "./linking.ts";

/** The entries that change memories which are already there. */
const DIRECTIVES = ["review", "revocation", "edition"] as const;
type Directive = Recorded<(typeof DIRECTIVES)[number]>;

function isDirective(record: LedgerRecord): record is Directive {
  return record.payload !== undefined && DIRECTIVES.some((type) => type === record.type);
}

export function candidatesOf(evidence: Evidence): Candidate[] {
  const proposer = evidence.authored?.proposer ?? RULE_PROPOSER;
  const owner = evidence.reworded?.owner;
  return proposeByRules(evidence)
    .map((proposal) => (owner && proposal.about === owner.readAs ? { ...proposal, about: owner.is } : proposal))
    .map((proposal) => toCandidate(evidence, proposal, proposer));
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
    const context = gateContext(state, this.#policy);
    const isUndone = state.ledger.isUndone(evidence.seq);
    const candidates = this.#candidatesOf(evidence);
    const linking = linkContext(state, (id) => {
      const undecided = candidates.find((sibling) => sibling.id === id);
      return undecided && foreseenDecision(state, this.#policy, undecided);
    });
    for (const candidate of candidates) {
      const wouldRetireUserStatement = (): boolean => wouldRetireUser(state, candidate, evidence.recordedAt);
      const decision = decide(candidate, { ...context, wouldRetireUserStatement });
      const memory = this.#put(candidate, isUndone ? overrule(decision, "rolled-back") : decision, linking);
      if (!isUndone) for (const earlier of reconsider(memory, context)) this.#put(earlier, earlier.decision);
    }
    if (entrySeq === evidence.seq) return;
    // This is what an erasure left of a message. It takes up the reviews that the original had been given.
    for (const directive of state.ledger.directives(...DIRECTIVES)) {
      if (directive.seq < evidence.seq || directive.seq > entrySeq) continue;
      this.#obey(directive, (memory) => memory.evidence.id === evidence.id);
    }
  }

  #obey(directive: Directive, applies: (memory: Memory) => boolean): void {
    const { ledger, memories } = this.#state;
    if (ledger.isUndone(directive.seq)) return;
    if (directive.type === "review" && directive.payload.resolves) {
      const { memories: own, others } = directive.payload.resolves;
      const named = [...own, ...others].flatMap((id) => memories.get(id) ?? []);
      for (const memory of named.filter(applies)) this.#put(memory, memory.decision);
      return;
    }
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

  #put(candidate: Candidate, decision: Decision, linking = linkContext(this.#state)): Memory {
    const state = this.#state;
    const before = state.memories.get(candidate.id);
    let links: readonly Link[] = [];
    if (decision.outcome === "promoted") {
      const found = before && isPromoted(before) ? before.links : linksFor(state, candidate, decision, linking);
      links = asResolved(state, candidate.id, found);
    }
    const memory = toMemory(candidate, decision, links);
    state.put(memory);
    this.changed.set(memory.id, memory);
    return memory;
  }
}

function gateContext(state: ScopeState, policy: Policy): Omit<GateContext, "wouldRetireUserStatement"> {
  return {
    policy,
    provenance: state.provenance,
    embedder: state.head.vectors?.embedder,
    evidence: (id) => state.ledger.evidence.get(id),
    memoriesOf: (id) => state.memoriesOf(id),
    distrusted: state.ledger.distrusted,
  };
}

/** The gate's decision on a unit or, before it has one, the decision that it would get now. */
export function foreseenDecision(state: ScopeState, policy: Policy, unit: Candidate): Decision {
  const context = { ...gateContext(state, policy), wouldRetireUserStatement: () => false };
  return state.memories.get(unit.id)?.decision ?? decide(unit, context);
}

function isCausedBy(memory: Memory, { origin, proposer }: Payloads["revocation"]): boolean {
  return origin === undefined ? isProposedBy(memory, proposer) : memory.evidence.origin === origin;
}

export function isProposedBy({ proposer }: Candidate, name: string | undefined): boolean {
  return proposer === name || withoutVersion(proposer) === name;
}
