import { cosine } from "../../domain/embedding.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { termsOf } from "../../domain/terms.ts";
import type { Reranker } from "../../ports/reranker.ts";
import type { Hit } from "../hit.ts";
import type { SearchIndex } from "./search-index.ts";
import { top } from "./top.ts";

export interface RetrieveOptions {
  /** How many messages to return units of. */
  readonly limit: number;
  readonly reranker?: Reranker;
}

/** The units that best answer a query, best first. */
export async function retrieve(index: SearchIndex, query: Query, { limit }: RetrieveOptions): Promise<Hit[]> {
  const terms = [...new Set(termsOf(query.text))];
  const total = terms.reduce((sum, term) => sum + index.idf(term), 0);
  const coverage = new Float32Array(index.size);
  for (const term of terms) {
    const share = index.idf(term) / total;
    for (const unit of index.unitsWith(term)) coverage[unit] = (coverage[unit] as number) + share;
  }
  const cosines = index.memories.map(({ embedding }) =>
    embedding && query.embedding ? cosine(embedding, query.embedding) : 0,
  );
  const scores = cosines.map((similarity, unit) => (Math.max(0, similarity) + (coverage[unit] as number)) / 2);
  const messages = new Set<string>();
  const hits: Hit[] = [];
  for (const unit of top(scores, limit * 4, (unit) => query.admits(index.memories[unit] as Memory))) {
    const memory = index.memories[unit] as Memory;
    if (messages.size >= limit && !messages.has(memory.evidence.id)) continue;
    messages.add(memory.evidence.id);
    const signals = { cosine: cosines[unit] as number, coverage: coverage[unit] as number };
    hits.push({ memory, score: scores[unit] as number, signals });
  }
  return hits;
}
