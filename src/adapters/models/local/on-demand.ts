import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import { CoolDown } from "../cool-down.ts";
import type { ModelFiles } from "../hub/model-files.ts";

export const COOL_DOWN_MS = 60_000;

/** Loads a model once, at its first use. After a failure, the next try waits for a cool-down. */
export function onDemand<Model>(files: ModelFiles, load: () => Promise<Model>): () => Promise<Model> {
  const coolDown = new CoolDown(COOL_DOWN_MS);
  let loading: Promise<Model> | undefined;
  const start = (): Promise<Model> =>
    loadOrRepair(files, load).catch((cause: unknown) => {
      loading = undefined;
      if (cause instanceof MemvouchError) throw cause;
      const problem = `The model ${files.id} could not be loaded: ${messageOf(cause)}`;
      throw new MemvouchError("MODEL_UNAVAILABLE", `${problem}. Check its files, or choose another model.`, { cause });
    });
  return () =>
    coolDown.guard(() => {
      loading ??= start();
      return loading;
    });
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
