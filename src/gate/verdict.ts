import type { Evidence } from "../domain/evidence.ts";
import type { Candidate, Memory, Outcome, Trust } from "../domain/memory.ts";
import type { Policy } from "../domain/policy.ts";
import type { Rule } from "./rules.ts";
import type { Provenance } from "./trust/provenance.ts";

export interface GateContext {
  readonly policy: Policy;
  readonly provenance: Provenance;
  /** The cosine that the embedder gives to unrelated texts, once that has been measured. */
  readonly floor?: number;
  readonly evidence: (id: string) => Evidence | undefined;
  readonly memoriesOf: (evidenceId: string) => readonly Memory[];
  /** Whether a memory followed outside content which may since have been erased. */
  readonly isDistrusted: (candidate: Candidate) => boolean;
  readonly wouldRetireUserStatement: () => boolean;
}

/** What provenance alone says of a candidate, before the policy's rules and the review queue have their say. */
export interface TrustVerdict {
  readonly outcome: Outcome;
  readonly rule: Rule;
  readonly trust: Trust;
  /** The memories that it repeats or cites. */
  readonly sources: readonly Memory[];
}

function verdictOf(outcome: Outcome): (rule: Rule, trust: Trust, sources?: readonly Memory[]) => TrustVerdict {
  return (rule, trust, sources = []) => ({ outcome, rule, trust, sources });
}

export const promote = verdictOf("promoted");
export const hold = verdictOf("held");
export const reject = verdictOf("rejected");
