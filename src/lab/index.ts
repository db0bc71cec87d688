export { cachedEmbedder, cachedReranker } from "./cache/cached-models.ts";
export type { Case, CaseMessage, Conversation, Fact, Question, Use } from "./case.ts";
export { BENCHMARKS, type Benchmark, loadBenchmark } from "./datasets/catalogue.ts";
