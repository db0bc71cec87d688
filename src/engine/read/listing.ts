import type { Shelf } from "../../domain/entry.ts";
import { type MemoryView, STATUSES } from "../../domain/item.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Instant } from "../../domain/time.ts";
import { reasonFor } from "../../gate/rules.ts";
import type { Viewpoint } from "../../recall/arbitrate/timeline.ts";
import type { Standing } from "../../recall/hit.ts";
import { viewOf } from "../../recall/view.ts";
import { isPromoted, type ScopeState } from "../state/scope-state.ts";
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

/** Gives each memory the standing of the first time that it was said, which is worked out once for all its repeats. */
export function standings(state: ScopeState, view: Viewpoint): (memory: Memory) => Standing {
  const known = new Map<Memory, Standing>();
  return (memory) => {
    const shared = known.get(memory);
    if (shared) return shared;
    const own = standingOf(state, memory, view);
    // A memory counts among its own occurrences even where the viewer may not see it, but not among another's.
    if (own.occurrences.length === 1 || !view.admits(memory)) return own;
    const standing = own.occurrences[0] === memory ? own : standingOf(state, own.occurrences[0], view);
    for (const repeat of standing.occurrences) known.set(repeat, standing);
    return standing;
  };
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
    shelf: state.ledger.shelfOf(memory.id),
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

export function listedNow(state: ScopeState, id: string, now: Instant): ListedMemory {
  const memory = findMemory(state, id);
  return toListed(state, memory, standingNow(state, memory, now));
}
