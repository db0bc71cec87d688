import { MemvouchError } from "../../domain/errors.ts";
import { embedBacklog } from "../build/backlog.ts";
import { buildAll } from "../build/build.ts";
import { compareBacklog } from "../build/recompare.ts";
import type { Engine } from "../engine.ts";
import { scopesIn } from "../reach.ts";

export interface Reindexed {
  readonly embedder: string;
  /** How many memories got a new vector. */
  readonly embedded: number;
}

/** Moves the whole store to the embedder that it was opened with, and clears any backlog. It resumes if interrupted. */
export async function reindex(engine: Engine): Promise<Reindexed> {
  const vectors = await engine.vectors.adopt();
  let done = 0;
  let compared = 0;
  for await (const scope of scopesIn(engine, {})) {
    await engine.scopes.write(scope, async (write) => {
      const stored = write.state.head.vectors;
      if (!stored || (stored.embedder === vectors.embedder && stored.dimensions === vectors.dimensions)) return;
      write.setHead({ vectors });
      const whole = await write.whole();
      for (const memory of [...whole.everyMemory()]) whole.put({ ...memory, embedding: undefined });
      await write.replaceMemories(whole);
    });
    await buildAll(engine, scope);
    await embedBacklog(engine, scope, (count) => {
      done += count;
      engine.notify({ type: "progress", task: "Embedding", unit: "items", done });
    });
    if (!engine.vectors.isWorking) {
      throw new MemvouchError(
        "MODEL_FAILED",
        `The embedder failed after ${done} memories. Run reindex again to go on from there.`,
      );
    }
    await compareBacklog(engine, scope, (count) => {
      compared += count;
      engine.notify({ type: "progress", task: "Comparing", unit: "items", done: compared });
    });
  }
  await engine.store.compact("if sparse");
  return { embedder: vectors.embedder, embedded: done };
}
