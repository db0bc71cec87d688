import { MemvouchError } from "../domain/errors.ts";
import type { Notify } from "../domain/notice.ts";
import type { Policy } from "../domain/policy.ts";
import type { Scope } from "../domain/scope.ts";
import type { Instant } from "../domain/time.ts";
import type { LanguageModel } from "../ports/language-model.ts";
import type { Reranker } from "../ports/reranker.ts";
import type { Store } from "../ports/store.ts";
import type { ActivityLog } from "./activity-log.ts";
import type { Builder } from "./build/build-queue.ts";
import type { Comparisons } from "./build/comparisons.ts";
import type { Vectors } from "./build/vectors.ts";
import type { ExampleModels } from "./feedback/example-models.ts";
import type { TaughtExamples } from "./feedback/lessons.ts";
import type { Scopes } from "./state/scopes.ts";
import type { Work } from "./work.ts";

/** What every use case is handed. */
export interface Engine {
  readonly store: Store;
  readonly scopes: Scopes;
  readonly vectors: Vectors;
  readonly examples: ExampleModels;
  readonly lessons: TaughtExamples;
  readonly comparisons: Comparisons;
  readonly reranker?: Reranker;
  readonly llm?: LanguageModel;
  /** How many unsure pairs a batch of writes may put to `llm`. */
  readonly secondOpinions?: number;
  /** How many statements of one write `llm` may propose cues for. */
  readonly cues?: number;
  readonly policy: Policy;
  readonly strictness?: number;
  readonly activity: ActivityLog;
  /** Set when writes are deferred. */
  readonly builder?: Builder;
  /** Names the request under way, if it has an idempotency key. Its retries have the same name. */
  readonly attempt?: string;
  readonly work: Work;
  readonly notify: Notify;
  readonly now: () => Instant;
}

export function languageModelOf({ llm }: Engine): LanguageModel {
  if (llm) return llm;
  throw new MemvouchError(
    "INVALID_INPUT",
    "This needs a language model. Pass llm to openMemory, or set MEMVOUCH_LLM_URL and MEMVOUCH_LLM_MODEL.",
  );
}

/** The language model, with its calls and tokens counted against a scope. */
export function meteredModel(engine: Engine, scope: Scope): LanguageModel {
  const llm = languageModelOf(engine);
  return {
    id: llm.id,
    async complete(prompt) {
      engine.activity.count(scope, "modelCalls", 1);
      const reply = await llm.complete(prompt);
      engine.activity.count(scope, "modelTokens", (reply.inputTokens || 0) + (reply.outputTokens || 0));
      return reply;
    },
  };
}
