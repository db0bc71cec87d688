import { messageOf } from "../../domain/errors.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Place } from "../../indexing/postings.ts";
import { memoriesAt } from "../../ports/lookup.ts";
import { chunks } from "../../util/chunks.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { relinked } from "./linking.ts";

const BATCH = 64;

/** Compares stored memories with the others again, a batch at a time. It ends early if the model fails. */
export async function* recompare(
  engine: Engine,
  scope: Scope,
  places: readonly Place[],
  open: () => Promise<ScopeState>,
): AsyncGenerator<Memory[]> {
  const waiting = new Set(places);
  for (const batch of chunks(places, BATCH)) {
    const state = await open();
    const compared = await engine.comparisons.attach(
      engine,
      scope,
      state,
      await state.read(() => memoriesAt(state, batch)),
      waiting,
    );
    if (!engine.comparisons.isWorking) return;
    yield compared;
  }
}

/** Gives memories their new verdicts, and the links that follow from them. */
export function storeVerdicts(engine: Engine, scope: Scope, compared: readonly Memory[]): Promise<void> {
  return engine.scopes.write(scope, async (write) => {
    for (const memory of await write.read((state) => relinked(state, compared, engine.now()))) write.state.put(memory);
  });
}

/** Compares what was stored while no model was at hand, and says how much. */
export function compareBacklog(engine: Engine, scope: Scope, onBatch?: (count: number) => void): Promise<number> {
  return engine.scopes.backfilling.run(scope.key, async () => {
    const waiting = await engine.scopes.read(scope, (state) => state.list("state", "uncompared").places());
    let total = 0;
    if (waiting.length === 0 || !engine.comparisons.isConfigured) return total;
    for await (const compared of recompare(engine, scope, waiting, () => engine.scopes.open(scope))) {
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
  if (!engine.comparisons.isWorking || engine.work.isClosing) return;
  const [waiting = 0, unembedded] = await state.read(() =>
    ["uncompared", "unembedded"].map((key) => state.list("state", key).length),
  );
  const waitsForVectors = engine.vectors.id !== undefined && unembedded !== 0;
  if (waiting === 0 || waitsForVectors || engine.scopes.backfilling.isBusy(scope.key)) return;
  const cleared = engine.work
    .run(() => compareBacklog(engine, scope))
    .catch((error) =>
      engine.notify({ type: "warning", message: `Could not compare the backlog: ${messageOf(error)}` }),
    );
  if (waiting <= BATCH) await cleared;
}
