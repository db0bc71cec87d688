import type { LedgerRecord, Payloads, Recorded } from "../../domain/entry.ts";
import { type Evidence, withoutVersion } from "../../domain/evidence.ts";
import {
  type Candidate,
  type Decision,
  evidenceIdOf,
  type Memory,
  toCandidate,
  toMemory,
} from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { otherEnd } from "../../domain/revision.ts";
import { decide, overrule, reconsider } from "../../gate/gate.ts";
import type { GateContext } from "../../gate/verdict.ts";
import { placeOf } from "../../indexing/postings.ts";
import { WATCHED } from "../../ports/lookup.ts";
import { proposeByRules, RULE_PROPOSER } from "../../propose/rules.ts";
import { termsIn } from "../../text/terms/terms.ts";
import { pace } from "../../util/pace.ts";
import { isPromoted } from "../state/filing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { ScopeWrite } from "../state/scope-write.ts";
import { passagesChangedBy } from "./editions.ts";
import { evidenceLabelled, withDependants } from "./lineage.ts";
import { asResolved, linkContext, linksFor, wouldRetireUser } from "./linking.ts";

/** The entries that change memories which are already there. */
const DIRECTIVES = ["review", "revocation", "edition", "shelving"] as const;
type Directive = Recorded<(typeof DIRECTIVES)[number]>;

type Read = <T>(look: () => T) => Promise<T>;

function isDirective(record: LedgerRecord): record is Directive {
  return record.payload !== undefined && DIRECTIVES.some((type) => type === record.type);
}

/**
 * The message that is built at a record. What an erasure left of a message is built at the original's position, so that later
 * memories can derive from it. Only if that position was built before the erasure is it built at its own.
 */
export function evidenceToBuild(state: ScopeState, record: LedgerRecord): Evidence | undefined {
  if (record.type !== "evidence") return undefined;
  if (record.payload?.standsFor === undefined) return state.evidenceAt(record.seq);
  const remainder = state.ledger.evidenceIn(record);
  return remainder && state.memoriesAt(remainder.seq).length === 0 ? remainder : undefined;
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
  readonly #state: ScopeState;
  readonly #read: Read;
  readonly #policy: Policy;
  readonly #candidatesOf: (evidence: Evidence) => readonly Candidate[];

  /** Decisions are put into the state. They are stored only if `into` is a write. */
  constructor(into: ScopeState | ScopeWrite, policy: Policy, candidates: (evidence: Evidence) => readonly Candidate[]) {
    this.#state = "state" in into ? into.state : into;
    this.#read = (look) => into.read(look);
    this.#policy = policy;
    this.#candidatesOf = candidates;
  }

  /** Fetches in one trip what these candidates would otherwise ask for one by one. */
  async prepare(candidates: readonly Candidate[]): Promise<void> {
    const state = this.#state;
    await this.#read(() => {
      const { hasWithheld } = state.provenance;
      for (const candidate of candidates) {
        const { text, evidence, verdicts = [], filler } = candidate;
        state.list("reference", evidence.id);
        if (!filler) state.list("text", text);
        for (const verdict of verdicts) state.memory(otherEnd(verdict, candidate.id));
        if (hasWithheld || evidence.channel !== "user")
          for (const term of termsIn(candidate)) state.holdersOf(term, WATCHED);
      }
    });
  }

  async apply(record: LedgerRecord): Promise<void> {
    const evidence = await this.#read(() => evidenceToBuild(this.#state, record));
    if (evidence) await this.#admit(evidence, record.seq);
    else if (isDirective(record)) await this.#obey(record, () => true);
    await pace();
  }

  async #admit(evidence: Evidence, entrySeq: number): Promise<void> {
    const state = this.#state;
    const context = gateContext(state, this.#policy);
    const isUndone = await this.#read(() => state.ledger.isUndone(evidence.seq));
    const candidates = this.#candidatesOf(evidence);
    const linking = linkContext(state, (id) => {
      const undecided = candidates.find((sibling) => sibling.id === id);
      return undecided && foreseenDecision(state, this.#policy, undecided);
    });
    for (const candidate of candidates) {
      const wouldRetireUserStatement = (): boolean => wouldRetireUser(state, candidate, evidence.recordedAt);
      const decision = await this.#read(() => decide(candidate, { ...context, wouldRetireUserStatement }));
      const memory = await this.#put(candidate, isUndone ? overrule(decision, "rolled-back") : decision, linking);
      for (const earlier of isUndone ? [] : await this.#read(() => reconsider(memory, context)))
        await this.#put(earlier, earlier.decision);
      await pace();
    }
    if (entrySeq === evidence.seq) return;
    // This is what an erasure left of a message. It takes up the reviews that the original had been given.
    const { ledger } = state;
    const earlier = await this.#read(() => [
      ...ledger.naming(evidence.id),
      ...["resolution", "revocation", "edition", "shelving"].flatMap((type) => ledger.filed("type", type)),
    ]);
    for (const record of [...new Set(earlier)].sort((a, b) => a.seq - b.seq)) {
      if (isDirective(record) && record.seq > evidence.seq && record.seq < entrySeq)
        await this.#obey(narrowedTo(evidence, record), (memory) => memory.evidence.id === evidence.id);
    }
  }

  async #obey(directive: Directive, applies: (memory: Memory) => boolean): Promise<void> {
    const changed = await this.#read(() =>
      this.#state.ledger.isUndone(directive.seq) ? [] : changedBy(this.#state, directive),
    );
    for (const memory of changed.filter(applies)) {
      await this.#put(memory, memory.decision);
      await pace();
    }
  }

  async #put(candidate: Candidate, decision: Decision, linking = linkContext(this.#state)): Promise<Memory> {
    const state = this.#state;
    const links = await this.#read(() => {
      const before = state.memoryAt(placeOf(candidate));
      if (decision.outcome !== "promoted") return [];
      return asResolved(
        state,
        candidate.id,
        before && isPromoted(before) ? before.links : linksFor(state, candidate, decision, linking),
      );
    });
    const memory = toMemory(candidate, decision, links);
    state.put(memory);
    return memory;
  }
}

/** A shelving can name thousands of memories, which need not be fetched for the sake of one message. */
function narrowedTo({ id }: Evidence, directive: Directive): Directive {
  if (directive.type !== "shelving") return directive;
  const memories = directive.payload.memories.filter((memory) => evidenceIdOf(memory) === id);
  return { ...directive, payload: { ...directive.payload, memories } };
}

/** The memories that a directive bears on, as they are afterwards but for their links. */
function changedBy(state: ScopeState, { type, payload, recordedAt }: Directive): Memory[] {
  if (type === "edition") return passagesChangedBy(state, payload, recordedAt);
  if (type === "shelving") return shelved(state, payload);
  if (type === "revocation") {
    const caused = [...withDependants(state, causedBy(state, payload))].filter(
      ({ decision }) => decision.outcome !== "rejected",
    );
    return caused.map((memory) => ({ ...memory, decision: overrule(memory.decision, "revoked") }));
  }
  if (payload.resolves)
    return [...payload.resolves.memories, ...payload.resolves.others].flatMap((id) => state.memory(id) ?? []);
  const memory = state.memory(payload.memory);
  return memory
    ? [{ ...memory, decision: overrule(memory.decision, payload.verdict === "approved" ? "approved" : "refused") }]
    : [];
}

export function shelved(state: ScopeState, { shelf, memories, onPurpose }: Payloads["shelving"]): Memory[] {
  const moved = { shelf: shelf === "active" ? undefined : shelf, shelvedOnPurpose: onPurpose || undefined };
  return memories.flatMap((id) => state.memory(id) ?? []).map((memory) => ({ ...memory, ...moved }));
}

function gateContext(state: ScopeState, policy: Policy): Omit<GateContext, "wouldRetireUserStatement"> {
  return {
    policy,
    provenance: state.provenance,
    floor: state.head.vectors?.floor,
    evidence: (id) => state.ledger.evidence(id),
    memoriesOf: (id) => state.memoriesOf(id),
    isDistrusted: ({ id, evidence }) => evidence.seq <= state.head.erased && state.ledger.distrusted.has(id),
  };
}

/** The gate's decision on a unit or, before it has one, the decision that it would get now. */
export function foreseenDecision(state: ScopeState, policy: Policy, unit: Candidate): Decision {
  const context = { ...gateContext(state, policy), wouldRetireUserStatement: () => false };
  return state.memory(unit.id)?.decision ?? decide(unit, context);
}

function causedBy(state: ScopeState, { origin, proposer = "" }: Payloads["revocation"]): Memory[] {
  const unitsOf = (evidence: readonly Pick<Evidence, "seq">[]): Memory[] =>
    evidence.flatMap(({ seq }) => state.memoriesAt(seq));
  if (origin !== undefined) return unitsOf(evidenceLabelled(state, { origin }));
  const isOfRules = withoutVersion(proposer) === withoutVersion(RULE_PROPOSER);
  const written = [proposer, `${proposer}@`].flatMap((name) =>
    evidenceLabelled(state, { authored: { proposer: name } }),
  );
  return unitsOf(isOfRules ? state.ledger.between(0, state.head.seq) : written).filter((memory) =>
    isProposedBy(memory, proposer),
  );
}

export function isProposedBy({ proposer }: Candidate, name: string | undefined): boolean {
  return proposer === name || withoutVersion(proposer) === name;
}
