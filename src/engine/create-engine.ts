import type { Embedder } from "../ports/embedder.ts";
import { ActivityLog } from "./activity-log.ts";
import { Vectors } from "./build/vectors.ts";
import type { Engine } from "./engine.ts";
import { ScopeCache } from "./state/scope-cache.ts";
import { Work } from "./work.ts";

export type EngineParts = Omit<Engine, "scopes" | "vectors" | "activity" | "work"> & { readonly embedder?: Embedder };

export function createEngine({ embedder, ...parts }: EngineParts): Engine {
  return {
    ...parts,
    scopes: new ScopeCache(parts.store),
    vectors: new Vectors(embedder, parts.store, parts.notify),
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
