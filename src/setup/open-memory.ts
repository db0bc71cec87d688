import { z } from "zod";
import { fileCache } from "../adapters/models/file-cache.ts";
import { type AiSdkModel, fromAiSdk, localComparer, localEmbedder } from "../adapters/models/index.ts";
import { loadPolicy } from "../adapters/policy-file.ts";
import { openStore } from "../adapters/stores/open-store.ts";
import { parseInput } from "../domain/input.ts";
import type { Notice, Notify } from "../domain/notice.ts";
import { type Policy, type PolicyInput, parsePolicy } from "../domain/policy.ts";
import { policyInForce } from "../engine/access/policy-in-force.ts";
import { startBuildQueue } from "../engine/build/build-queue.ts";
import { createEngine } from "../engine/create-engine.ts";
import { type Example, readOwnExamples } from "../engine/feedback/own-examples.ts";
import { type MemoryStore, memoryStore } from "../engine/memory-store.ts";
import { strictnessSchema } from "../engine/read/recall.ts";
import { finishMigration } from "../engine/rebuild/finish-migration.ts";
import type { Comparer } from "../ports/comparer.ts";
import type { Embedder } from "../ports/embedder.ts";
import type { LanguageModel } from "../ports/language-model.ts";
import type { Reranker } from "../ports/reranker.ts";
import { startBuilderThread } from "./builder.ts";

export interface MemoryOptions {
  /** A file's path, ":memory:" or a postgres:// URL. `memvouch.db` by default. */
  readonly url?: string;
  /** A local model by default. "multilingual" is one for some fifty languages. With `false`, search uses keywords alone. */
  readonly embedder?: Embedder | false | "multilingual";
  /** Notices when a statement changes another. A local model by default, unless `embedder` is `false`. */
  readonly comparer?: Comparer | false;
  /** For `effort: "thorough"`, such as `localReranker()`. There is none by default. */
  readonly reranker?: Reranker | false;
  /** A Vercel AI SDK model, or one of your own. It proposes memories beside the rules, and the gate checks them. */
  readonly llm?: LanguageModel | AiSdkModel;
  /** How many pairs on which the comparer is unsure one write may put to `llm`. 4 by default. */
  readonly secondOpinions?: number;
  /** How many statements of one write `llm` may propose cues for: requests that they would bear on. 0 by default. */
  readonly cues?: number;
  /** Makes `remember` resolve once messages are durable, and builds memory from them in the background until `close`. */
  readonly deferred?: boolean;
  /** A policy, the path of its file, or "assistant", "developer" or "support". The store keeps it until it is given another. */
  readonly policy?: PolicyInput | string;
  /** Your own examples of what bears on what, or the path of a file of them. They outweigh the shipped ones. */
  readonly examples?: readonly Example[] | string;
  /** From 0, where recall serves more, to 1, where it serves less. */
  readonly strictness?: number;
  /** Hears of progress and warnings. By default warnings go to `process.emitWarning`, once each. */
  readonly notify?: Notify;
  /** The time in milliseconds, for tests and simulations. */
  readonly clock?: () => number;
}

export const DEFAULT_URL = "memvouch.db";

function modelWith(method: string): z.ZodType {
  const isModel = (value: Record<string, unknown>): boolean =>
    typeof value?.id === "string" && typeof value[method] === "function";
  return z.custom(
    (value) => value === false || isModel(value as Record<string, unknown>),
    `expected false, or an object with an id and ${method}()`,
  );
}

const functionSchema = z.custom((value) => typeof value === "function", "expected a function");

const optionsSchema = z
  .strictObject({
    url: z.string().min(1, 'is empty. Give a path or ":memory:"'),
    embedder: z.preprocess((value) => value !== "multilingual" && value, modelWith("embed")),
    comparer: modelWith("compare"),
    secondOpinions: z.int().min(0),
    cues: z.int().min(0),
    reranker: modelWith("score"),
    llm: z.custom((value) => typeof value === "object" && value !== null, "expected a model object, not its name"),
    deferred: z.boolean(),
    policy: z.unknown(),
    examples: z.unknown(),
    strictness: strictnessSchema,
    notify: functionSchema,
    clock: functionSchema,
  })
  .partial();

/** Opens a store, and creates it if it is not there. */
export async function openMemory(options: MemoryOptions = {}): Promise<MemoryStore> {
  parseInput(optionsSchema, options, "options");
  const { url = DEFAULT_URL, strictness, secondOpinions, cues, clock: now = Date.now } = options;
  const notify = withoutRepeats(options.notify ?? warnThroughNode);
  const { embedder: chosen, reranker } = options;
  const embedder =
    chosen === undefined || chosen === "multilingual" ? localEmbedder({ model: chosen, notify }) : chosen;
  const { comparer = embedder && localComparer({ notify }) } = options;
  const llm = options.llm && ("complete" in options.llm ? options.llm : fromAiSdk(options.llm));
  const givenPolicy = await readPolicy(options.policy);
  const ownExamples = await readOwnExamples(options.examples);
  const store = await openStore(url);
  try {
    const policy = await policyInForce(store, givenPolicy);
    const models = { embedder: embedder || undefined, comparer: comparer || undefined, llm };
    const engine = createEngine({
      store,
      policy,
      ...models,
      cache: fileCache(),
      ownExamples,
      reranker: reranker || undefined,
      secondOpinions,
      cues,
      strictness,
      notify,
      now,
    });
    await finishMigration(engine);
    if (!options.deferred) return memoryStore(engine);
    // No other thread can reach a store that is in this one's memory.
    const builder =
      url === ":memory:"
        ? startBuildQueue(engine)
        : startBuilderThread({ url, policy, secondOpinions }, models, notify);
    return memoryStore({ ...engine, builder });
  } catch (error) {
    await store.close();
    throw error;
  }
}

async function readPolicy(policy: MemoryOptions["policy"]): Promise<Policy | undefined> {
  if (policy === undefined) return undefined;
  return typeof policy === "string" ? loadPolicy(policy) : parsePolicy(policy);
}

function warnThroughNode(notice: Notice): void {
  if (notice.type === "warning") process.emitWarning(notice.message, "MemvouchWarning");
}

function withoutRepeats(notify: Notify): Notify {
  let lastWarning: string | undefined;
  return (notice) => {
    if (notice.type === "warning") {
      if (notice.message === lastWarning) return;
      lastWarning = notice.message;
    }
    notify(notice);
  };
}
