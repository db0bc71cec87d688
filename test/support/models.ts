import { localComparer, localEmbedder, localReranker } from "../../src/adapters/models/index.ts";
import { MemvouchError } from "../../src/domain/errors.ts";
import type { Comparer, Comparison, Statement } from "../../src/index.ts";
import type { Embedder } from "../../src/ports/embedder.ts";
import type { Completion, LanguageModel, Prompt } from "../../src/ports/language-model.ts";
import { lacks } from "./needs.ts";

/** The real default models. They load at first use, so importing them costs nothing. */
export const embedder = localEmbedder();
export const comparer = localComparer();
export const reranker = localReranker();

/** For `describe.skipIf(await lacksEmbedder())`. */
export async function lacksEmbedder(): Promise<boolean> {
  return lacks("the embedding model", await embedder.embed(["ready"], "query").catch(unavailable));
}

export async function lacksComparer(): Promise<boolean> {
  const ready = { text: "ready" };
  return lacks("the revision model", await comparer.compare([{ earlier: ready, later: ready }]).catch(unavailable));
}

export async function lacksReranker(): Promise<boolean> {
  return lacks("the reranking model", await reranker.score("ready", ["ready"]).catch(unavailable));
}

function unavailable(error: unknown): undefined {
  if (error instanceof MemvouchError && error.code === "MODEL_UNAVAILABLE") return undefined;
  throw error;
}

export interface ScriptedEmbedder extends Embedder {
  /** Set to false to make every call reject with MODEL_UNAVAILABLE. */
  available: boolean;
  readonly calls: (readonly string[])[];
}

/** Counts words into buckets, so texts that share words are close. `vectors` fixes the answer for given texts. */
export function scriptedEmbedder(
  options: { id?: string; dimensions?: number; vectors?: Record<string, readonly number[]> } = {},
): ScriptedEmbedder {
  const { dimensions = 64, id = `scripted-${dimensions}` } = options;
  const fixed = new Map(Object.entries(options.vectors ?? {}));
  const scripted: ScriptedEmbedder = {
    id,
    available: true,
    calls: [],
    async embed(texts) {
      scripted.calls.push(texts);
      if (!scripted.available) throw new MemvouchError("MODEL_UNAVAILABLE", "The scripted embedder is switched off.");
      return texts.map((text) => fixed.get(text) ?? wordCounts(text, dimensions));
    },
  };
  return scripted;
}

function wordCounts(text: string, dimensions: number): number[] {
  const counts = new Array(dimensions).fill(0);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
    counts[[...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1_000_003, 7) % dimensions] += 1;
  }
  return counts;
}

export interface ScriptedComparer extends Comparer {
  /** Set to false to make every call reject with MODEL_UNAVAILABLE. */
  available: boolean;
  /** Each pair that it was shown, as "earlier => later". */
  readonly seen: string[];
}

/** Answers for the pairs that `script` names as "earlier => later", and finds all others unrelated. */
export function scriptedComparer(script: Record<string, Comparison> = {}, id = "scripted@1"): ScriptedComparer {
  const textOf = ({ text, question }: Statement) => (question ? `${question} >> ${text}` : text);
  const scripted: ScriptedComparer = {
    id,
    available: true,
    seen: [],
    async compare(pairs) {
      if (!scripted.available) throw new MemvouchError("MODEL_UNAVAILABLE", "The scripted comparer is switched off.");
      const keys = pairs.map(({ earlier, later }) => `${textOf(earlier)} => ${textOf(later)}`);
      scripted.seen.push(...keys);
      return keys.map((key) => script[key] ?? { relation: "unrelated", probability: 0.99 });
    },
  };
  return scripted;
}

/** Text, an error to throw, fields of a completion, or a function of the prompt that gives one of those. */
type Reply = string | Error | Partial<Completion>;
type Line = Reply | ((prompt: Prompt) => Reply | Promise<Reply>);

/** Gives its replies in order, and the last one for ever after. */
export function scriptedLanguageModel(...script: Line[]): LanguageModel & { readonly prompts: Prompt[] } {
  const prompts: Prompt[] = [];
  return {
    id: "scripted",
    prompts,
    async complete(prompt) {
      prompt.signal?.throwIfAborted();
      const line = script[Math.min(prompts.push(prompt), script.length) - 1] ?? "";
      const reply = typeof line === "function" ? await line(prompt) : line;
      if (reply instanceof Error) throw reply;
      const { text = "", ...rest } = typeof reply === "string" ? { text: reply } : reply;
      const inputTokens = Math.ceil((prompt.system.length + prompt.user.length) / 4);
      return { text, inputTokens, outputTokens: Math.ceil(text.length / 4), truncated: false, ...rest };
    },
  };
}
