import type { Shelf } from "../../domain/entry.ts";
import { type MemoryView, STATUSES } from "../../domain/item.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Instant } from "../../domain/time.ts";
import { reasonFor } from "../../gate/rules.ts";
import { sharedByRepeats, type Viewpoint } from "../../recall/arbitrate/timeline.ts";
import type { Standing } from "../../recall/hit.ts";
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

export function standingOf(state: ScopeState, memory: Memory, view: Viewpoint): Standing {
  if (isPromoted(memory)) return state.timeline.standing(memory, view);
  return { status: "current", validTo: memory.validTo, disputedBy: [], occurrences: [memory] };
}

export function standings(state: ScopeState, view: Viewpoint): (memory: Memory) => Standing {
  return sharedByRepeats((memory) => standingOf(state, memory, view), view);
}

export function stateOf({ decision }: Memory, standing: Standing): State {
  return decision.outcome === "promoted" ? standing.status : decision.outcome;
}

export function isPinned({ ledger }: ScopeState, { status, occurrences }: Standing): boolean {
  return status !== "superseded" && occurrences.some(({ id }) => ledger.pins.has(id));
}

export function toListed(state: ScopeState, memory: Memory, standing: Standing): ListedMemory {
  const { rule, policy } = memory.decision;
  return {
    ...viewOf(memory, standing),
    status: stateOf(memory, standing),
    shelf: memory.shelf ?? "active",
    pinned: isPinned(state, standing) || undefined,
    rewordedBy: memory.evidence.reworded && (memory.evidence.reworded.by ?? "a person"),
    entities: [...memory.entities],
    proposer: memory.proposer,
    decision: { rule, reason: reasonFor(rule), policy },
  };
}

/** As the engine itself sees a memory, with nothing withheld. */
export function standingNow(state: ScopeState, memory: Memory, now: Instant): Standing {
  return standingOf(state, memory, { now, admits: () => true });
}

export function listedAt(state: ScopeState, id: string, now: Instant): ListedMemory {
  const memory = findMemory(state, id);
  return toListed(state, memory, standingNow(state, memory, now));
}

export function listedNow(state: ScopeState, id: string, now: Instant): Promise<ListedMemory> {
  return state.read(() => listedAt(state, id, now));
}
