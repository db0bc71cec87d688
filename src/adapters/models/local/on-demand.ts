import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { ModelFiles } from "../hub/model-files.ts";

export const COOL_DOWN_MS = 60_000;

/** Loads a model at its first use. A failure is repeated at once to every caller until the cool-down has passed. */
export function onDemand<Model>(files: ModelFiles, load: () => Promise<Model>): () => Promise<Model> {
  let loading: Promise<Model> | undefined;
  let retryAt = Number.POSITIVE_INFINITY;
  return () => {
    if (loading && Date.now() < retryAt) return loading;
    retryAt = Number.POSITIVE_INFINITY;
    loading = loadOrRepair(files, load).catch((cause: unknown) => {
      retryAt = Date.now() + COOL_DOWN_MS;
      if (cause instanceof MemvouchError) throw cause;
      const problem = `The model ${files.id} could not be loaded: ${messageOf(cause)}`;
      throw new MemvouchError("MODEL_UNAVAILABLE", `${problem}. Check its files, or choose another model.`, { cause });
    });
    return loading;
  };
}

/** Checksums are read only after a failure, which keeps them out of every ordinary start. */
async function loadOrRepair<Model>(files: ModelFiles, load: () => Promise<Model>): Promise<Model> {
  try {
    return await load();
  } catch (error) {
    if (error instanceof MemvouchError || !(await files.discardDamaged())) throw error;
    return load();
  }
}
