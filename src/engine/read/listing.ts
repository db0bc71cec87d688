import type { Shelf } from "../../domain/entry.ts";
import { type MemoryView, STATUSES } from "../../domain/item.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Instant } from "../../domain/time.ts";
import { reasonFor } from "../../gate/rules.ts";
import { sharedByRepeats, type Viewpoint } from "../../recall/arbitrate/timeline.ts";
import type { Validity } from "../../recall/hit.ts";
import { viewOf } from "../../recall/view.ts";
import { isPromoted } from "../state/filing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { findMemory } from "./find.ts";

/** A promoted memory's status, or the gate's outcome for any other. */
export const STATES = [...STATUSES, "held", "rejected"] as const;
export type State = (typeof STATES)[number];

/** A memory with the gate's decision on it. */
export interface ListedMemory extends Omit<MemoryView, "status"> {
  readonly status: State;
  readonly shelf: Shelf;
  /** Set while it is served with every request. */
  readonly pinned?: true;
  /** Who gave it this wording, by a correction or in review. Its sources are those of the first wording. */
  readonly rewordedBy?: string;
  /** The names and identifiers in it. */
  readonly entities: readonly string[];
  readonly proposer: string;
  readonly decision: { readonly rule: string; readonly reason: string; readonly policy: string };
}

export function validityOf(state: ScopeState, memory: Memory, view: Viewpoint): Validity {
  if (isPromoted(memory)) return state.timeline.validity(memory, view);
  return { status: "current", validTo: memory.validTo, disputedBy: [], occurrences: [memory] };
}

export function validities(state: ScopeState, view: Viewpoint): (memory: Memory) => Validity {
  return sharedByRepeats((memory) => validityOf(state, memory, view), view);
}

export function stateOf({ decision }: Memory, validity: Validity): State {
  return decision.outcome === "promoted" ? validity.status : decision.outcome;
}

export function isPinned({ ledger }: ScopeState, { status, occurrences }: Validity): boolean {
  return status !== "superseded" && occurrences.some(({ id }) => ledger.pins.has(id));
}

export function toListed(state: ScopeState, memory: Memory, validity: Validity): ListedMemory {
  const { rule, policy } = memory.decision;
  return {
    ...viewOf(memory, validity),
    status: stateOf(memory, validity),
    shelf: memory.shelf ?? "active",
    pinned: isPinned(state, validity) || undefined,
    rewordedBy: memory.evidence.reworded && (memory.evidence.reworded.by ?? "a person"),
    entities: [...memory.entities],
    proposer: memory.proposer,
    decision: { rule, reason: reasonFor(rule), policy },
  };
}

/** As the engine itself sees a memory, with nothing withheld. */
export function validityNow(state: ScopeState, memory: Memory, now: Instant): Validity {
  return validityOf(state, memory, { now, admits: () => true });
}

export function listedAt(state: ScopeState, id: string, now: Instant): ListedMemory {
  const memory = findMemory(state, id);
  return toListed(state, memory, validityNow(state, memory, now));
}

export function listedNow(state: ScopeState, id: string, now: Instant): Promise<ListedMemory> {
  return state.read(() => listedAt(state, id, now));
}
