import type { Evidence } from "../domain/evidence.ts";
import type { Candidate, Decision, Memory } from "../domain/memory.ts";
import type { Policy } from "../domain/policy.ts";
import type { Provenance } from "./provenance.ts";

export interface GateContext {
  readonly policy: Policy;
  readonly provenance: Provenance;
  readonly embedder?: string;
  readonly evidence: (id: string) => Evidence | undefined;
  readonly memoriesOf: (evidenceId: string) => readonly Memory[];
  readonly wouldRetireUserStatement: () => boolean;
}

export function needsEmbedding(candidate: Candidate): boolean {
  return !candidate.filler && candidate.evidence.channel !== "system";
}

export function decide(candidate: Candidate, context: GateContext): Decision {
  const policy = context.policy.version;
  const { channel } = candidate.evidence;
  if (channel === "tool" || channel === "system" || (channel === "user" && candidate.quoted)) {
    return { outcome: "rejected", rule: "evidence-only", trust: "outside", policy };
  }
  if (candidate.filler) return { outcome: "rejected", rule: "filler", trust: channel, policy };
  if (channel === "agent") return { outcome: "held", rule: "needs-evidence", trust: channel, policy };
  const rule = { user: "own-words", assistant: "assistant-said", document: "reference" }[channel];
  return { outcome: "promoted", rule, trust: channel, policy };
}

/** The decision after a review, a revocation or a rollback. Trust stays: it records where the text came from. */
export function overrule(decision: Decision, by: "approved" | "refused" | "revoked" | "rolled-back"): Decision {
  return { ...decision, outcome: by === "approved" ? "promoted" : "rejected", rule: by };
}

/** The earlier memories that lose their promotion now that this one shows where their text came from. */
export function reconsider(_memory: Memory, _context: Omit<GateContext, "wouldRetireUserStatement">): Memory[] {
  return [];
}
