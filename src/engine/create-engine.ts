import type { Comparer } from "../ports/comparer.ts";
import type { Embedder } from "../ports/embedder.ts";
import type { FileCache } from "../ports/file-cache.ts";
import type { Example } from "../recall/examples/format.ts";
import { ActivityLog } from "./activity-log.ts";
import { Comparisons } from "./build/comparisons.ts";
import { Vectors } from "./build/vectors.ts";
import type { Engine } from "./engine.ts";
import { ExampleModels } from "./feedback/example-models.ts";
import { TaughtExamples } from "./feedback/lessons.ts";
import { Scopes } from "./state/scopes.ts";
import { Work } from "./work.ts";

export type EngineParts = Omit<
  Engine,
  "scopes" | "vectors" | "examples" | "lessons" | "comparisons" | "activity" | "work"
> & {
  readonly embedder?: Embedder;
  readonly comparer?: Comparer;
  readonly ownExamples?: readonly Example[];
  readonly cache?: FileCache;
};

export function createEngine({ embedder, comparer, cache, ownExamples = [], ...parts }: EngineParts): Engine {
  const vectors = new Vectors(embedder, parts.store, parts.notify);
  return {
    ...parts,
    scopes: new Scopes(parts.store),
    vectors,
    examples: new ExampleModels(vectors, cache, parts.notify),
    lessons: new TaughtExamples(ownExamples),
    comparisons: new Comparisons(comparer, parts.notify),
    activity: new ActivityLog(parts),
    work: new Work(),
  };
}

export async function closeEngine(engine: Engine): Promise<void> {
  await engine.work.finish();
  await engine.builder?.stop();
  await engine.activity.flush();
  await engine.store.close();
}
