// Measures what each ranking signal is worth, by taking it away. It calls the ranking step alone, with every unit
// promoted, so its figures differ a little from those of `memvouch eval`.
//   npx tsx training/retrieval/ablate.ts DATA_DIRECTORY CACHE_DIRECTORY [BENCHMARK...]
import { localEmbedder } from "../../src/adapters/models/index.ts";
import type { Evidence } from "../../src/domain/evidence.ts";
import { toCandidate } from "../../src/domain/memory.ts";
import type { Query } from "../../src/domain/query.ts";
import { ScopeState } from "../../src/engine/state/scope-state.ts";
import { type Benchmark, type Case, cachedEmbedder, loadBenchmark, type Question } from "../../src/lab/index.ts";
import { embeddingText } from "../../src/propose/embedding-text.ts";
import { proposeByRules, RULE_PROPOSER } from "../../src/propose/rules.ts";
import { WEIGHTS, type Weights } from "../../src/recall/rank/fusion.ts";
import { retrieve } from "../../src/recall/rank/retrieve.ts";
import { SearchIndex } from "../../src/recall/rank/search-index.ts";
import { quantize } from "../../src/vectors/embedding.ts";

interface Variant {
  readonly name: string;
  readonly weights?: Weights;
  readonly keywordsOnly?: true;
}

const K = 10;
const DEFAULT_BENCHMARKS = ["locomo", "longmemeval", "beam-100k", "memfail-coexisting", "memfail-long-hop"];
const VARIANTS: readonly Variant[] = [
  { name: "Everything" },
  { name: "No embedder", keywordsOnly: true },
  ...Object.keys(WEIGHTS)
    .filter((signal) => signal !== "reranker")
    .map((signal) => ({ name: `No \`${signal}\``, weights: { ...WEIGHTS, [signal]: 0 } })),
];

const [data, cache, ...chosen] = process.argv.slice(2);
if (!data || !cache) throw new Error("Usage: ablate.ts DATA_DIRECTORY CACHE_DIRECTORY [BENCHMARK...]");
const embedder = cachedEmbedder(localEmbedder(), cache);

async function indexOf({ conversations }: Case): Promise<SearchIndex> {
  const candidates = conversations
    .flatMap(({ id, messages }) => messages.map((message) => ({ ...message, session: id })))
    .flatMap(({ role, at, ...message }, i) => {
      const times = { at: Date.parse(at), utcOffset: 0, recordedAt: 0 };
      const evidence: Evidence = { ...message, ...times, id: message.ref, seq: i + 1, channel: role };
      return proposeByRules(evidence).map((proposal) => toCandidate(evidence, proposal, RULE_PROPOSER));
    })
    .filter(({ filler }) => !filler);
  const vectors = await embedder.embed(candidates.map(embeddingText), "passage");
  const decision = { outcome: "promoted", rule: "ablation", trust: "user", policy: "none" } as const;
  const scope = new ScopeState();
  for (const [i, candidate] of candidates.entries()) {
    scope.put({ ...candidate, embedding: quantize(vectors[i] ?? []), decision, links: [] });
  }
  return SearchIndex.open(scope);
}

/** The share of a question's gold messages in the top K, for each variant. */
async function recallOf(index: SearchIndex, { text, now, facts }: Question): Promise<number[]> {
  const [vector = []] = await embedder.embed([text], "query");
  const shares: number[] = [];
  for (const { weights, keywordsOnly } of VARIANTS) {
    const embedding = keywordsOnly ? undefined : quantize(vector);
    const query: Query = { text, embedding, now: Date.parse(now), recent: [], admits: () => true };
    const found = new Set(
      (await retrieve(index, query, { limit: K, weights })).map(({ memory }) => memory.evidence.id),
    );
    shares.push(facts.filter(({ ref }) => found.has(ref)).length / facts.length);
  }
  return shares;
}

async function measure(benchmark: string, directory: string): Promise<string[]> {
  const questions: number[][] = [];
  for (const store of loadBenchmark(benchmark as Benchmark, directory)) {
    const index = await indexOf(store);
    for (const question of store.questions) questions.push(await recallOf(index, question));
  }
  // MemFail counts a question only when all of its facts are found.
  const credit = benchmark.startsWith("memfail") ? Math.floor : Number;
  const total = (variant: number): number => questions.reduce((sum, shares) => sum + credit(shares[variant] ?? 0), 0);
  return VARIANTS.map((_, variant) => (total(variant) / questions.length).toFixed(3));
}

const benchmarks = chosen.length > 0 ? chosen : DEFAULT_BENCHMARKS;
const columns: string[][] = [];
for (const benchmark of benchmarks) columns.push(await measure(benchmark, data));
const rows = VARIANTS.map(({ name }, variant) => [name, ...columns.map((column) => column[variant])]);
for (const row of [["Ranking", ...benchmarks], ["---", ...benchmarks.map(() => "---")], ...rows]) {
  console.log(`| ${row.join(" | ")} |`);
}
