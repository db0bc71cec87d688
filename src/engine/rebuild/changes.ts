import { z } from "zod";
import type { Access } from "../../domain/access.ts";
import type { EntryType } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import type { Memory } from "../../domain/memory.ts";
import { refusal } from "../../gate/access/access.ts";
import { reasonFor } from "../../gate/rules.ts";
import { pace } from "../../util/pace.ts";
import type { Engine } from "../engine.ts";
import { type State, stateOf, validities } from "../read/listing.ts";
import type { ScopeState } from "../state/scope-state.ts";

export interface Change {
  readonly id: string;
  /** Empty where policy keeps it from the caller. */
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
  /** From `revoke` and `rollback`: where the ledger ended. Pass it as `ifSeq` to do just what a dry run showed. */
  readonly seq?: number;
  /** From `rollback`: how many entries of each type it undoes, whether or not they change a memory. */
  readonly undone?: Partial<Record<EntryType | "feedback", number>>;
}

export const ifSeqSchema = z
  .int()
  .min(0)
  .optional()
  .describe("Refuse if the ledger has grown since a preview gave this seq");

/** Call it under the lock, so that what is done is exactly what was previewed. */
export function requireUnchanged({ head }: ScopeState, ifSeq: number | undefined): void {
  if (ifSeq === undefined || ifSeq === head.seq) return;
  throw new MemvouchError(
    "CONFLICT",
    "This memory has changed since the preview, so nothing was done. Look at a new preview first.",
  );
}

/** The memories whose state differs between two whole copies of a scope. */
export async function changesBetween(
  engine: Engine,
  before: ScopeState,
  after: ScopeState,
  access: Access,
): Promise<Change[]> {
  const now = engine.now();
  const context = { policy: engine.policy, consents: before.ledger.consents, now };
  const statesIn = (state: ScopeState): ((id: string) => State | undefined) => {
    const validityOf = validities(state, { now, admits: () => true });
    return (id) => {
      const memory = state.memory(id);
      return memory && stateOf(memory, validityOf(memory));
    };
  };
  const [stateBefore, stateAfter] = [statesIn(before), statesIn(after)];
  const all = new Map<string, Memory>();
  for (const state of [before, after]) {
    for (const memory of state.everyMemory()) {
      all.set(memory.id, memory);
      await pace();
    }
  }
  const changes: Change[] = [];
  for (const memory of all.values()) {
    await pace();
    const { id, decision } = memory;
    const from = stateBefore(id);
    const to = stateAfter(id);
    if (from === to) continue;
    const isRedecided = before.memory(id)?.decision.outcome !== decision.outcome;
    const otherwise = to
      ? "What had replaced or disputed it has changed."
      : "The proposer now cuts its message differently.";
    const text = refusal(memory, access, context) ? "" : memory.text;
    changes.push({ id, text, from, to, reason: isRedecided ? reasonFor(decision.rule) : otherwise });
  }
  return changes;
}
