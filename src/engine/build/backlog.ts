import { chunks } from "../../domain/chunks.ts";
import { messageOf } from "../../domain/errors.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";

const BATCH = 512;

/** Embeds what was stored while no embedder was at hand, and says how much. It stops if the embedder fails again. */
export function embedBacklog(engine: Engine, scope: Scope, onBatch?: (count: number) => void): Promise<number> {
  return engine.scopes.live(scope).backfilling.run(async () => {
    const state = await engine.scopes.read(scope);
    let total = 0;
    for (const ids of chunks([...state.unembedded], BATCH)) {
      const embedded = await engine.vectors.attach(ids.flatMap((id) => state.memories.get(id) ?? []));
      if (!engine.vectors.isWorking) break;
      await engine.scopes.write(scope, async (write) => {
        write.setHead({ vectors: engine.vectors.join(write.state.head, embedded[0]?.embedding) });
        const updated = embedded.flatMap(({ id, text, embedding }) => {
          // It may have been reviewed or erased while the embedder ran.
          const memory = write.state.memories.get(id);
          return memory?.text === text ? { ...memory, embedding } : [];
        });
        for (const memory of updated) write.state.put(memory);
        await write.save(updated);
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
  const waiting = state.unembedded.size;
  if (waiting === 0 || !engine.vectors.isWorking || engine.work.isClosing) return;
  if (engine.scopes.live(scope).backfilling.isBusy) return;
  const cleared = engine.work
    .run(() => embedBacklog(engine, scope))
    .catch((error) => engine.notify({ type: "warning", message: `Could not embed the backlog: ${messageOf(error)}` }));
  if (waiting <= BATCH) await cleared;
}
