import { MemvouchError } from "../../domain/errors.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Engine } from "../engine.ts";
import { findMemory } from "../read/find.ts";
import { type ListedMemory, listedNow, validityNow } from "../read/listing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { isBinding } from "./shelving.ts";

function occurrencesOf(engine: Engine, state: ScopeState, id: string): string[] {
  return validityNow(state, findMemory(state, id), engine.now()).occurrences.map((memory) => memory.id);
}

/** Takes a memory out of search and recall until it is unarchived. */
export async function archive(engine: Engine, scope: Scope, id: string): Promise<ListedMemory> {
  const state = await record(engine, scope, (state) => {
    if (occurrencesOf(engine, state, id).some((said) => isBinding(state, findMemory(state, said)))) {
      throw new MemvouchError(
        "CONFLICT",
        `${id} binds the agent, and is never archived. Unpin, correct or forget it instead.`,
      );
    }
    return [
      { type: "shelving", payload: { shelf: "archived", memories: occurrencesOf(engine, state, id), onPurpose: true } },
    ];
  });
  return listedNow(state, id, engine.now());
}

/** Brings a hidden or archived memory back. That counts as a use, so the next maintenance does not undo it. */
export async function unarchive(engine: Engine, scope: Scope, id: string): Promise<ListedMemory> {
  const now = engine.now();
  const state = await record(engine, scope, (state) => [
    { type: "shelving", payload: { shelf: "active", memories: occurrencesOf(engine, state, id) } },
  ]);
  await engine.store.transaction(scope, (transaction) => transaction.addUsage([{ memory: id, uses: 1, usedAt: now }]));
  return listedNow(state, id, now);
}
