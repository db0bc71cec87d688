import { messageOf } from "../../domain/errors.ts";
import type { Scope } from "../../domain/scope.ts";
import { memoriesAt } from "../../ports/lookup.ts";
import { chunks } from "../../util/chunks.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";

const BATCH = 512;

/** Embeds what was stored while no embedder was at hand, and says how much. It stops if the embedder fails again. */
export function embedBacklog(engine: Engine, scope: Scope, onBatch?: (count: number) => void): Promise<number> {
  return engine.scopes.backfilling.run(scope.key, async () => {
    let total = 0;
    for (const places of chunks(
      await engine.scopes.read(scope, (state) => state.list("state", "unembedded").places()),
      BATCH,
    )) {
      const embedded = await engine.vectors.attach(
        await engine.scopes.read(scope, (state) => memoriesAt(state, places)),
      );
      if (!engine.vectors.isWorking) break;
      await engine.scopes.write(scope, async (write) => {
        write.setHead({ vectors: engine.vectors.join(write.state.head, embedded[0]?.embedding) });
        const updated = await write.read(() =>
          embedded.flatMap(({ id, text, embedding }) => {
            // It may have been reviewed or erased while the embedder ran.
            const memory = write.state.memory(id);
            return memory?.text === text ? { ...memory, embedding } : [];
          }),
        );
        for (const memory of updated) write.state.put(memory);
      });
      total += embedded.length;
      engine.activity.count(scope, "embeddedTexts", embedded.length);
      onBatch?.(embedded.length);
      if (engine.work.isClosing) break;
    }
    return total;
  });
}

/** Called when the embedder has just worked. A small backlog is cleared at once, and a large one in the background. */
export async function catchUpOnVectors(engine: Engine, scope: Scope, state: ScopeState): Promise<void> {
  if (!engine.vectors.isWorking || engine.work.isClosing) return;
  const waiting = await state.read(() => state.list("state", "unembedded").length);
  if (waiting === 0 || engine.scopes.backfilling.isBusy(scope.key)) return;
  const cleared = engine.work
    .run(() => embedBacklog(engine, scope))
    .catch((error) => engine.notify({ type: "warning", message: `Could not embed the backlog: ${messageOf(error)}` }));
  if (waiting <= BATCH) await cleared;
}
