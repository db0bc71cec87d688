import type { Embedder } from "../../ports/embedder.ts";
import { countTokens } from "../../text/tokens/count.ts";
import { type MemorySystem, type Usage, wrapStores } from "../system.ts";

export interface MeteredEmbedder extends Embedder {
  usage(): Required<Omit<Usage, "bytes">>;
}

/** Counts what is asked of an embedder, whether or not a cache answers. */
export function metered(embedder: Embedder): MeteredEmbedder {
  let modelCalls = 0;
  let modelTokens = 0;
  // Tokens are counted on demand, so that counting is not timed as the system's own work.
  const uncounted: (readonly string[])[] = [];
  return {
    id: embedder.id,
    embed(texts, purpose) {
      modelCalls++;
      uncounted.push(texts);
      return embedder.embed(texts, purpose);
    },
    usage() {
      for (const text of uncounted.splice(0).flat()) modelTokens += countTokens(text);
      return { modelCalls, modelTokens };
    },
  };
}

/** Builds a system around an embedder, and adds what each store asks of that embedder to the store's own usage. */
export async function withMeteredEmbedder(
  embedder: Embedder,
  build: (embedder: Embedder) => MemorySystem | Promise<MemorySystem>,
): Promise<MemorySystem> {
  let meter = metered(embedder);
  const system = await build({ id: embedder.id, embed: (texts, purpose) => meter.embed(texts, purpose) });
  return wrapStores(system, (store) => {
    meter = metered(embedder);
    return {
      async usage() {
        const own = await store.usage?.();
        const lent = meter.usage();
        if (lent.modelCalls === 0) return own ?? {};
        return {
          bytes: own?.bytes,
          modelCalls: lent.modelCalls + (own?.modelCalls ?? 0),
          modelTokens: lent.modelTokens + (own?.modelTokens ?? 0),
        };
      },
    };
  });
}
