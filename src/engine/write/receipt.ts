import type { Outcome } from "../../domain/memory.ts";
import type { Kind } from "../../domain/proposal.ts";
import type { Instant } from "../../domain/time.ts";
import { reasonFor } from "../../gate/rules.ts";
import type { Extraction } from "../extract/extraction.ts";
import { validities } from "../read/listing.ts";
import type { ScopeState } from "../state/scope-state.ts";

export interface EvidenceReceipt {
  readonly id: string;
  readonly ref?: string;
  /** "known" and "erased" mean that it had been seen before, by its ref or its place in a history, and that nothing was stored. */
  readonly status: "stored" | "known" | "erased";
}

export interface MemoryReceipt {
  /** For something said before, the id that it has had since the first time. */
  readonly id: string;
  readonly text: string;
  readonly kind: Kind;
  readonly reason: string;
  /** The id of the message that it comes from. */
  readonly evidence: string;
}

/** What became of a write: one entry in `evidence` for each message, and each of their memories under its outcome. */
export interface Receipt extends Readonly<Record<Outcome, MemoryReceipt[]>> {
  readonly evidence: EvidenceReceipt[];
  /** The ledger's length after the write: a point to roll back to, and a fence for `afterSeq`. */
  readonly seq: number;
  /** Set when the messages are durable but the gate has not seen them yet, so that the three lists are empty. */
  readonly deferred?: true;
  /** How the language model fared, if one is set. */
  readonly extraction?: Extraction;
}

export function foundQueueFull({ reason }: MemoryReceipt): boolean {
  return reason === reasonFor("queue-full");
}

export function receiptFor(state: ScopeState, evidence: EvidenceReceipt[], seq: number, now: Instant): Receipt {
  const receipt: Receipt = { evidence, promoted: [], held: [], rejected: [], seq };
  const validityOf = validities(state, { now, admits: ({ evidence }) => (evidence.expiresAt ?? Infinity) > now });
  for (const id of new Set(evidence.map((message) => message.id))) {
    for (const memory of state.memoriesOf(id)) {
      const { text, kind, decision } = memory;
      receipt[decision.outcome].push({
        id: validityOf(memory).occurrences[0].id,
        text,
        kind,
        reason: reasonFor(decision.rule),
        evidence: id,
      });
    }
  }
  return receipt;
}
