import type { Embedder } from "../../ports/embedder.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { cosine, type Embedding, quantize } from "../../vectors/embedding.ts";

/** The textbook ways to order whole messages. Texts are known by the order in which they were added. */
export interface Ranker {
  add(texts: readonly string[]): Promise<void>;
  /** Positions, best first. */
  rank(query: string): Promise<number[]>;
  bytes(): number;
}

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const FUSION_OFFSET = 60;
const POSTING_BYTES = 8;

export function bm25Ranker(): Ranker {
  const postings = new Map<string, Map<number, number>>();
  const lengths: number[] = [];
  return {
    async add(texts) {
      for (const terms of texts.map(termsOf)) {
        const position = lengths.push(terms.length) - 1;
        for (const term of terms) {
          const counts = postings.get(term) ?? new Map<number, number>();
          postings.set(term, counts.set(position, (counts.get(position) ?? 0) + 1));
        }
      }
    },
    async rank(query) {
      const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
      const scores = new Map<number, number>();
      for (const term of new Set(termsOf(query))) {
        const counts = postings.get(term) ?? new Map<number, number>();
        const rarity = Math.log(1 + (lengths.length - counts.size + 0.5) / (counts.size + 0.5));
        for (const [position, count] of counts) {
          const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (lengths[position] ?? 0)) / meanLength);
          scores.set(position, (scores.get(position) ?? 0) + (rarity * count) / (count + damping));
        }
      }
      return bestFirst(scores);
    },
    bytes: () => [...postings].reduce((sum, [term, counts]) => sum + term.length + POSTING_BYTES * counts.size, 0),
  };
}

export function denseRanker(embedder: Embedder): Ranker {
  const vectors: Embedding[] = [];
  return {
    async add(texts) {
      for (const vector of await embedder.embed(texts, "passage")) vectors.push(quantize(vector));
    },
    async rank(query) {
      const asked = quantize((await embedder.embed([query], "query"))[0] ?? []);
      return bestFirst(new Map(vectors.map((vector, position) => [position, cosine(asked, vector)])));
    },
    bytes: () => vectors.reduce((sum, vector) => sum + vector.byteLength, 0),
  };
}

/** Reciprocal rank fusion. */
export function fusedRanker(rankers: readonly Ranker[]): Ranker {
  return {
    async add(texts) {
      for (const ranker of rankers) await ranker.add(texts);
    },
    async rank(query) {
      const scores = new Map<number, number>();
      for (const ranker of rankers) {
        for (const [place, position] of (await ranker.rank(query)).entries()) {
          scores.set(position, (scores.get(position) ?? 0) + 1 / (FUSION_OFFSET + place + 1));
        }
      }
      return bestFirst(scores);
    },
    bytes: () => rankers.reduce((sum, ranker) => sum + ranker.bytes(), 0),
  };
}

export function newestFirstRanker(): Ranker {
  let count = 0;
  return {
    async add(texts) {
      count += texts.length;
    },
    rank: async () => Array.from({ length: count }, (_, i) => count - 1 - i),
    bytes: () => 0,
  };
}

function bestFirst(scores: ReadonlyMap<number, number>): number[] {
  return [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([position]) => position);
}
