import { z } from "zod";
import { type Event, SHELVES, type Shelf } from "../../domain/entry.ts";
import { parseInput } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { DAY } from "../../domain/time.ts";
import { retainedUntil } from "../../gate/access/access.ts";
import type { Place } from "../../indexing/postings.ts";
import { TAG } from "../../ports/lookup.ts";
import { chunks } from "../../util/chunks.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { type ErasurePlan, erase, planErasure, scrub } from "../erase/erasure.ts";
import { dryRunSchema } from "../erase/forget.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { excessAmong, shelvesFor } from "./shelving.ts";

/** An entry is built in one transaction, with all of its memories at hand. */
const ARCHIVED_AT_ONCE = 1000;

export const maintainOptionsSchema = z.strictObject({ dryRun: dryRunSchema });
export type MaintainOptions = z.input<typeof maintainOptionsSchema>;

export interface Maintenance {
  /** Memories that were past the policy's retention. */
  readonly erased: number;
  /** How many memories moved to each shelf. */
  readonly moved: Readonly<Record<Shelf, number>>;
  readonly applied: boolean;
}

/** Erases what is past retention, prunes the audit trail, and moves memories between shelves by their use. */
export async function maintain(engine: Engine, scope: Scope, input: MaintainOptions = {}): Promise<Maintenance> {
  const { dryRun } = parseInput(maintainOptionsSchema, input, "options");
  const now = engine.now();
  const planFor = (state: ScopeState): ErasurePlan =>
    planErasure(state, {
      memories: [...state.everyMemory()].filter((memory) => (retainedUntil(memory, engine.policy) ?? Infinity) <= now),
    });
  const erased = planFor(await (await buildAll(engine, scope)).whole()).memories.size;
  if (!dryRun) {
    await engine.store.transaction(scope, (transaction) =>
      transaction.deleteRuns(now - engine.policy.audit.days * DAY),
    );
    if (erased > 0) {
      await engine.scopes.write(scope, async (write) =>
        erase(write, planFor(await write.whole()), now, { actor: { role: "retention" } }),
      );
      await scrub(engine, scope, { subject: false });
    }
  }
  return { erased, moved: await reshelve(engine, scope, dryRun), applied: !dryRun };
}

/** Called after a write, so that the active set stays bounded with no one running maintenance. */
export async function keepBounded(engine: Engine, scope: Scope, state: ScopeState, slack = 0): Promise<void> {
  const { activeLimit } = engine.policy.lifecycle;
  const activeIn = (state: ScopeState): Place[] => state.list("unit").places(TAG.searchable | TAG.retelling);
  const isFull = await state.read(
    () => state.list("unit").length > activeLimit && activeIn(state).length > activeLimit * (1 + slack),
  );
  if (!isFull) return;
  await engine.scopes.archiving.run(scope.key, async () => {
    await engine.activity.flush();
    // Another write may have made room while this one waited for its turn.
    const latest = await engine.scopes.open(scope);
    const active = await latest.read(() => activeIn(latest));
    if (active.length <= activeLimit) return;
    const excess = await excessAmong(active, latest, await engine.store.usage(scope), engine.policy, engine.now());
    for (const some of chunks(excess, ARCHIVED_AT_ONCE)) {
      await record(engine, scope, ({ ledger }) => {
        const memories = some.filter((id) => !ledger.pins.has(id));
        return [{ type: "shelving", payload: { shelf: "archived", memories } }];
      });
    }
  });
}

async function reshelve(engine: Engine, scope: Scope, dryRun: boolean): Promise<Record<Shelf, number>> {
  await engine.activity.flush();
  const usage = await engine.store.usage(scope);
  const state = await (await buildAll(engine, scope)).whole();
  const moves: Record<Shelf, string[]> = { active: [], compressed: [], hidden: [], archived: [] };
  for (const [id, shelf] of shelvesFor(state, usage, engine.policy, engine.now())) {
    if (shelf !== (state.memory(id)?.shelf ?? "active")) moves[shelf].push(id);
  }
  const events = SHELVES.filter((shelf) => moves[shelf].length > 0).map(
    (shelf): Event => ({ type: "shelving", payload: { shelf, memories: moves[shelf] } }),
  );
  if (!dryRun && events.length > 0) await record(engine, scope, () => events);
  const { active, compressed, hidden, archived } = moves;
  return { active: active.length, compressed: compressed.length, hidden: hidden.length, archived: archived.length };
}
