import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { Completion, LanguageModel, Prompt } from "../../../ports/language-model.ts";
import { wholeNumber } from "../whole-number.ts";
import { isObjection, Refusal } from "./refusal.ts";
import { withRetries } from "./retry.ts";
import { systemPromptOf } from "./schema-prompt.ts";

/** What memvouch uses of a Vercel AI SDK language model. Declaring it here keeps `ai` out of the dependencies. */
export interface AiSdkModel {
  readonly specificationVersion: "v2" | "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  doGenerate(call: AiSdkCall): PromiseLike<AiSdkResult>;
}

interface AiSdkCall {
  prompt: ({ role: "system"; content: string } | { role: "user"; content: { type: "text"; text: string }[] })[];
  maxOutputTokens: number;
  responseFormat?: { type: "json"; schema: object };
  abortSignal: AbortSignal;
}

/** Version 2 of the specification has plain values where later ones have objects. */
type TokenCount = number | undefined | { readonly total: number | undefined };

interface AiSdkResult {
  readonly content: readonly { readonly type: string; readonly text?: string }[];
  readonly structuredOutputText?: string;
  readonly finishReason: string | { readonly unified: string };
  readonly usage: { readonly inputTokens: TokenCount; readonly outputTokens: TokenCount };
}

interface AiSdkError {
  readonly statusCode?: number;
  readonly isRetryable?: boolean;
  readonly responseHeaders?: Record<string, string>;
}

const TIMEOUT_MS = 120_000;

/** Adapts a language model of the Vercel AI SDK, version 6 or 7. */
export function fromAiSdk(model: AiSdkModel, options: { readonly timeoutMs?: number } = {}): LanguageModel {
  if (typeof model?.doGenerate !== "function" || !["v2", "v3", "v4"].includes(model.specificationVersion)) {
    const remedy =
      'Pass a model object of AI SDK 6 or 7, such as openai("gpt-4.1-mini") or gateway("openai/gpt-4.1-mini").';
    throw new MemvouchError("INVALID_INPUT", `That is not an AI SDK language model. ${remedy}`);
  }
  const id = `${model.provider}/${model.modelId}`;
  const timeoutMs = wholeNumber("timeoutMs", options.timeoutMs ?? TIMEOUT_MS);
  let takesSchemas = true;

  async function complete(prompt: Prompt, withSchema: boolean): Promise<Completion> {
    try {
      const result = await withRetries({ service: id, timeoutMs, signal: prompt.signal }, async (signal) => {
        try {
          return await model.doGenerate(callFor(prompt, withSchema, signal));
        } catch (error) {
          throw failureOf(error, id);
        }
      });
      takesSchemas &&= withSchema;
      return completionIn(result);
    } catch (error) {
      if (withSchema && prompt.schema && isObjection(error)) return complete(prompt, false);
      throw error;
    }
  }

  return { id, complete: (prompt) => complete(prompt, takesSchemas) };
}

function callFor(prompt: Prompt, withSchema: boolean, abortSignal: AbortSignal): AiSdkCall {
  return {
    prompt: [
      { role: "system", content: systemPromptOf(prompt) },
      { role: "user", content: [{ type: "text", text: prompt.user }] },
    ],
    maxOutputTokens: prompt.maxOutputTokens,
    responseFormat: withSchema && prompt.schema ? { type: "json", schema: prompt.schema } : undefined,
    abortSignal,
  };
}

function completionIn({ content, structuredOutputText, finishReason, usage }: AiSdkResult): Completion {
  const total = (count: TokenCount): number => (typeof count === "object" ? count.total : count) ?? 0;
  return {
    text: structuredOutputText ?? content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    inputTokens: total(usage.inputTokens),
    outputTokens: total(usage.outputTokens),
    truncated: (typeof finishReason === "string" ? finishReason : finishReason.unified) === "length",
  };
}

/** The SDK's error is not kept as the cause: it holds the whole request, and so the user's words. */
function failureOf(error: unknown, id: string): MemvouchError {
  const { statusCode, isRetryable, responseHeaders } = (error ?? {}) as AiSdkError;
  if (statusCode || isRetryable) return new Refusal(id, messageOf(error), statusCode, new Headers(responseHeaders));
  return new MemvouchError("MODEL_FAILED", `${id} failed: ${messageOf(error)}. Check the provider's settings.`);
}
