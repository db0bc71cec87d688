import { chunks } from "../../domain/chunks.ts";
import { messageOf } from "../../domain/errors.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { relinked } from "./linking.ts";

const BATCH = 64;

/** Compares stored memories with the others again, a batch at a time. It ends early if the model fails. */
export async function* recompare(
  engine: Engine,
  scope: Scope,
  state: ScopeState,
  memories: readonly Memory[],
): AsyncGenerator<Memory[]> {
  // Storing a batch drops the scope's indexes, so this one is held on to.
  const among = { shortlist: state.shortlist, waiting: new Set(memories.map(({ id }) => id)) };
  for (const batch of chunks(memories, BATCH)) {
    const compared = await engine.comparisons.attach(engine, scope, state, batch, among);
    if (!engine.comparisons.isWorking) return;
    yield compared;
  }
}

/** Gives memories their new verdicts, and the links that follow from them. */
export function storeVerdicts(engine: Engine, scope: Scope, compared: readonly Memory[]): Promise<void> {
  return engine.scopes.write(scope, async (write) => {
    const updated = relinked(write.state, compared, engine.now());
    for (const memory of updated) write.state.put(memory);
    if (updated.length > 0) await write.save(updated);
  });
}

/** Compares what was stored while no model was at hand, and says how much. */
export function compareBacklog(engine: Engine, scope: Scope, onBatch?: (count: number) => void): Promise<number> {
  return engine.scopes.live(scope).backfilling.run(async () => {
    const state = await engine.scopes.read(scope);
    const waiting = [...state.uncompared].flatMap((id) => state.memories.get(id) ?? []);
    let total = 0;
    if (waiting.length === 0 || !engine.comparisons.isConfigured) return total;
    for await (const compared of recompare(engine, scope, state, waiting)) {
      await storeVerdicts(engine, scope, compared);
      total += compared.length;
      onBatch?.(compared.length);
      if (engine.work.isClosing) break;
    }
    return total;
  });
}

/** Called after a write. A small backlog is cleared at once, and a large one in the background. */
export async function catchUpOnVerdicts(engine: Engine, scope: Scope, state: ScopeState): Promise<void> {
  const waiting = state.uncompared.size;
  const waitsForVectors = engine.vectors.id !== undefined && state.unembedded.size > 0;
  if (waiting === 0 || waitsForVectors || !engine.comparisons.isWorking || engine.work.isClosing) return;
  if (engine.scopes.live(scope).backfilling.isBusy) return;
  const cleared = engine.work
    .run(() => compareBacklog(engine, scope))
    .catch((error) =>
      engine.notify({ type: "warning", message: `Could not compare the backlog: ${messageOf(error)}` }),
    );
  if (waiting <= BATCH) await cleared;
}
