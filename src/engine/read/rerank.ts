import { MemvouchError } from "../../domain/errors.ts";
import type { Reranker } from "../../ports/reranker.ts";
import type { Engine } from "../engine.ts";

/** Runs a look-up with the reranker if it was asked for and can be had, and without it otherwise. */
export async function withEffort<T>(
  engine: Engine,
  effort: "fast" | "thorough",
  lookUp: (reranker?: Reranker) => Promise<T>,
): Promise<T> {
  if (effort === "fast" || !engine.reranker) return lookUp();
  try {
    return await lookUp(engine.reranker);
  } catch (error) {
    if (!(error instanceof MemvouchError) || error.code !== "MODEL_UNAVAILABLE") throw error;
    engine.notify({ type: "warning", message: `${error.message} Carrying on without the reranker.` });
    return lookUp();
  }
}
