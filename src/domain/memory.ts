import type { Embedding } from "../vectors/embedding.ts";
import type { Shelf } from "./entry.ts";
import type { Complete, Evidence } from "./evidence.ts";
import type { Proposal, Span } from "./proposal.ts";
import type { PairVerdict } from "./revision.ts";

/** A proposal joined to its evidence. It has no authority, and recall never sees one. */
export interface Candidate extends Proposal {
  readonly id: string;
  readonly evidence: Evidence;
  /** The evidence's own words at `span`. */
  readonly text: string;
  /** The proposer's name and version. */
  readonly proposer: string;
  /** Absent while no embedder is at hand. */
  readonly embedding?: Embedding;
  /** What a comparer found between it and the memories that were there when it arrived. */
  readonly verdicts?: readonly PairVerdict[];
  /** Set while the revision model has yet to compare it with those memories. */
  readonly uncompared?: true;
  /** Set once it has been put away. Maintenance does not bring back what was archived on purpose. */
  readonly shelf?: Exclude<Shelf, "active">;
  readonly shelvedOnPurpose?: true;
}

/** From least to most trusted. */
export const TRUST_LEVELS = ["outside", "assistant", "document", "agent", "user"] as const;
export type Trust = (typeof TRUST_LEVELS)[number];

export function isLessTrusted(a: Trust, b: Trust): boolean {
  return TRUST_LEVELS.indexOf(a) < TRUST_LEVELS.indexOf(b);
}

/** Whether it states the user's mind. What an assistant or a document says is never guidance, and never in control. */
export function isFirstHand({ decision }: Memory): boolean {
  return decision.trust === "user" || decision.trust === "agent";
}

export const OUTCOMES = ["promoted", "held", "rejected"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Decision {
  readonly outcome: Outcome;
  /** A short code for the rule that decided. */
  readonly rule: string;
  readonly trust: Trust;
  /** The version of the policy in force. */
  readonly policy: string;
  readonly classifications?: readonly string[];
  /** Ids of the memories that it repeats or cites. Erasing or revoking one of them reaches this one too. */
  readonly derivesFrom?: readonly string[];
}

/** How a later statement bears on an earlier one. A link counts only while both of its ends are promoted. */
export interface Link {
  readonly relation: "replaces" | "disputes" | "repeats";
  /** Memory ids, ordered by the time of the statements and not of their import. */
  readonly newer: string;
  readonly older: string;
  readonly reason: string;
}

/** A candidate that has been through the gate. Only those with the outcome "promoted" reach recall. */
export interface Memory extends Candidate {
  readonly decision: Decision;
  /** Its links to the memories that were there when it arrived. */
  readonly links: readonly Link[];
}

/** Ids follow from the evidence, so rebuilding from the ledger gives every memory the id that it had. */
export function memoryId(evidence: Evidence, span: Span): string {
  return `${evidence.id}.${span.start}`;
}

export function evidenceIdOf(memoryId: string): string {
  return memoryId.slice(0, Math.max(0, memoryId.lastIndexOf(".")));
}

export function toCandidate(evidence: Evidence, proposal: Proposal, proposer: string): Candidate {
  const text = evidence.content.slice(proposal.span.start, proposal.span.end);
  return { ...proposal, id: memoryId(evidence, proposal.span), evidence, text, proposer };
}

/**
 * Every field is spelt out, here and in `toEvidence`, so that all such objects share one shape in V8. With a spread they
 * are slower to make and to read, and larger.
 */
export function toMemory(candidate: Candidate, decision: Decision, links: readonly Link[]): Complete<Memory> {
  const { id, evidence, text, proposer, embedding, span, kind, mood, about, entities, dates } = candidate;
  const { validFrom, validTo, confidence, rationale, filler, quoted, verdicts, uncompared, shelf, shelvedOnPurpose } =
    candidate;
  // biome-ignore format: a list of names reads best as a paragraph
  return {
    id, evidence, text, proposer, embedding, span, kind, mood, about, entities, dates,
    validFrom, validTo, confidence, rationale, filler, quoted, verdicts, uncompared, shelf, shelvedOnPurpose, decision, links,
  };
}
