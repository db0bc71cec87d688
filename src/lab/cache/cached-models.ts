import { MemvouchError } from "../../domain/errors.ts";
import { RELATIONS } from "../../domain/revision.ts";
import type { Comparer } from "../../ports/comparer.ts";
import type { Embedder } from "../../ports/embedder.ts";
import type { Reranker } from "../../ports/reranker.ts";
import { DiskCache } from "./disk-cache.ts";

/** How much work an interrupted run can lose. */
const TEXTS_PER_WRITE = 256;

/** The same embedder, under the same id, that computes each vector once. Processes may share the directory. */
export function cachedEmbedder(embedder: Embedder, directory: string): Embedder {
  const cache = new DiskCache(directory, "embeddings");
  return {
    id: embedder.id,
    embed: (texts, purpose) => through(cache, [embedder.id, purpose], texts, (rest) => embedder.embed(rest, purpose)),
  };
}

/** The same reranker, scoring each pair of query and passage once. */
export function cachedReranker(reranker: Reranker, directory: string): Reranker {
  const cache = new DiskCache(directory, "rerankings");
  return {
    id: reranker.id,
    async score(query, passages) {
      const scores = await through(cache, [reranker.id, query], passages, async (rest) =>
        (await reranker.score(query, rest)).map((score) => [score]),
      );
      return scores.map((score) => score[0] as number);
    },
  };
}

/** The same comparer, reading each pair once. */
export function cachedComparer(comparer: Comparer, directory: string): Comparer {
  const cache = new DiskCache(directory, "comparisons");
  const compute = async (pairs: readonly string[]): Promise<number[][]> =>
    (await comparer.compare(pairs.map((pair) => JSON.parse(pair)))).map(
      ({ relation, probability, safety, elliptical, news }) => [
        RELATIONS.indexOf(relation),
        probability,
        Number(safety ?? false),
        Number(elliptical ?? false),
        Number(news ?? false),
      ],
    );
  return {
    id: comparer.id,
    async compare(pairs) {
      const rows = await through(
        cache,
        [comparer.id],
        pairs.map((pair) => JSON.stringify(pair)),
        compute,
      );
      return rows.map(([relation = 0, probability = 0, safety, elliptical, news]) => ({
        relation: RELATIONS[relation] ?? "unrelated",
        probability,
        ...(safety && { safety: true }),
        ...(elliptical && { elliptical: true }),
        ...(news && { news: true }),
      }));
    },
  };
}

async function through(
  cache: DiskCache,
  context: readonly string[],
  texts: readonly string[],
  compute: (texts: readonly string[]) => Promise<readonly ArrayLike<number>[]>,
): Promise<Float32Array[]> {
  const prefix = JSON.stringify(context);
  const known = new Map<string, Float32Array>();
  const stillMissing = (wanted: readonly string[]): string[] => {
    const stored = cache.get(wanted.map((text) => prefix + text));
    return wanted.filter((text, i) => {
      const bytes = stored[i];
      if (bytes) known.set(text, new Float32Array(Uint8Array.from(bytes).buffer));
      return !bytes;
    });
  };
  const missing = stillMissing([...new Set(texts)]);
  for (let start = 0; start < missing.length; start += TEXTS_PER_WRITE) {
    // Another process may have done these meanwhile.
    const batch = stillMissing(missing.slice(start, start + TEXTS_PER_WRITE));
    if (batch.length === 0) continue;
    const vectors = (await compute(batch)).map((vector) => Float32Array.from(vector));
    if (vectors.length !== batch.length) {
      throw new MemvouchError(
        "MODEL_FAILED",
        `${context[0]} gave ${vectors.length} results for ${batch.length} texts.`,
      );
    }
    cache.set(vectors.map((vector, i) => [prefix + batch[i], new Uint8Array(vector.buffer)]));
    for (const [i, vector] of vectors.entries()) known.set(batch[i] as string, vector);
  }
  return texts.map((text) => known.get(text) as Float32Array);
}
