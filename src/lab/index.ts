export { cachedComparer, cachedEmbedder, cachedReranker } from "./cache/cached-models.ts";
export type { Case, CaseMessage, Conversation, Fact, Question, Use } from "./case.ts";
export { type Dataset, type Selection, subset } from "./dataset.ts";
export { BUNDLED, bundled, caseFile } from "./datasets/case-file.ts";
export { BENCHMARKS, type Benchmark, benchmark, loadBenchmark } from "./datasets/catalogue.ts";
export { formatPoisoning, type PoisoningOptions, type PoisoningReport, runPoisoning } from "./poisoning/index.ts";
export { htmlReport } from "./report/html.ts";
export { textReport } from "./report/table.ts";
export { type DatasetReport, type EvaluateOptions, evaluate, type Report } from "./run/evaluate.ts";
export type { Cost, Measurement, Result } from "./run/summarise.ts";
export type { Figure } from "./score/figures.ts";
export type { Examiners } from "./score/judge.ts";
export type { Finding, Observation, Stage } from "./score/observation.ts";
export type {
  MemorySystem,
  Remembered,
  RetrieveRequest,
  Served,
  ServeRequest,
  StoreUnderTest,
  Usage,
} from "./system.ts";
export { closeSystems } from "./system.ts";
export { bm25, dense, fullContext, hybrid, noMemory } from "./systems/baselines.ts";
export { type ChildProcessOptions, childProcessSystem, PYTHON_SHIM } from "./systems/child-process.ts";
export { type MemvouchSystemOptions, memvouch } from "./systems/memvouch.ts";
export { withMeteredEmbedder } from "./systems/meter.ts";
