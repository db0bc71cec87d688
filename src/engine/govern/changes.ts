import type { Memory } from "../../domain/memory.ts";
import type { Instant } from "../../domain/time.ts";
import { reasonFor } from "../../gate/rules.ts";
import { type State, standingNow, stateOf } from "../read/listing.ts";
import type { ScopeState } from "../state/scope-state.ts";

export interface Change {
  readonly id: string;
  readonly text: string;
  /** Absent where the memory is new, or is no more. */
  readonly from?: State;
  readonly to?: State;
  readonly reason: string;
}

export interface ChangeReport {
  readonly changes: Change[];
  /** False for a dry run. */
  readonly applied: boolean;
}

/** The memories whose state differs between two copies of a scope. */
export function changesBetween(before: ScopeState, after: ScopeState, now: Instant): Change[] {
  const stateIn = (state: ScopeState, id: string): State | undefined => {
    const memory = state.memories.get(id);
    return memory && stateOf(memory, standingNow(state, memory, now));
  };
  const all = new Map<string, Memory>([...before.memories, ...after.memories]);
  return [...all.values()].flatMap(({ id, text, decision }) => {
    const from = stateIn(before, id);
    const to = stateIn(after, id);
    if (from === to) return [];
    const isRedecided = before.memories.get(id)?.decision.outcome !== decision.outcome;
    const otherwise = to
      ? "What had replaced or disputed it has changed."
      : "The proposer now cuts its message differently.";
    return { id, text, from, to, reason: isRedecided ? reasonFor(decision.rule) : otherwise };
  });
}
