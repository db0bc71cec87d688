import type { Comparer } from "../ports/comparer.ts";
import type { Embedder } from "../ports/embedder.ts";
import { ActivityLog } from "./activity-log.ts";
import { Comparisons } from "./build/comparisons.ts";
import { Vectors } from "./build/vectors.ts";
import type { Engine } from "./engine.ts";
import { ScopeCache } from "./state/scope-cache.ts";
import { Work } from "./work.ts";

export type EngineParts = Omit<Engine, "scopes" | "vectors" | "comparisons" | "activity" | "work"> & {
  readonly embedder?: Embedder;
  readonly comparer?: Comparer;
};

export function createEngine({ embedder, comparer, ...parts }: EngineParts): Engine {
  return {
    ...parts,
    scopes: new ScopeCache(parts.store),
    vectors: new Vectors(embedder, parts.store, parts.notify),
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
