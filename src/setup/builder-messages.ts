import type { Notice } from "../domain/notice.ts";
import type { Policy } from "../domain/policy.ts";
import type { Comparer, StatementPair } from "../ports/comparer.ts";
import type { Embedder } from "../ports/embedder.ts";
import type { LanguageModel, Prompt } from "../ports/language-model.ts";

/** These stay on the main thread, and are called through messages. */
export interface Models {
  readonly embedder?: Embedder;
  readonly comparer?: Comparer;
  readonly llm?: LanguageModel;
}

/** What the builder's thread is started with. */
export interface BuilderData {
  readonly url: string;
  readonly policy: Policy;
  readonly secondOpinions?: number;
  readonly modelIds: { readonly [Name in keyof Models]?: string };
}

export type ModelCall =
  | { readonly model: "embedder"; readonly texts: readonly string[] }
  | { readonly model: "comparer"; readonly pairs: readonly StatementPair[] }
  | { readonly model: "llm"; readonly prompt: Omit<Prompt, "signal"> };

export type ToBuilder =
  | { readonly type: "wake" | "stop" }
  | { readonly type: "answered"; readonly id: number; readonly answer: unknown }
  | { readonly type: "failed"; readonly id: number; readonly message: string };

export type FromBuilder = { readonly type: "call"; readonly id: number; readonly call: ModelCall } | Notice;
