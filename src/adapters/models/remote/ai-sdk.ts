import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { LanguageModel, Prompt } from "../../../ports/language-model.ts";
import { wholeNumber } from "../whole-number.ts";
import { negotiating, type Reply, type ResponseFormat } from "./negotiate.ts";
import { faultIn, Refusal } from "./refusal.ts";
import { withRetries } from "./retry.ts";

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

/** What a provider may add to a result. */
interface Details {
  readonly finishReason: { readonly raw?: string };
  readonly usage: { readonly outputTokens?: { readonly reasoning?: number } };
  readonly response?: { readonly body?: unknown };
}

interface AiSdkError {
  readonly statusCode?: number;
  readonly isRetryable?: boolean;
  readonly responseHeaders?: Record<string, string>;
  readonly responseBody?: string;
  readonly data?: unknown;
}

export const CHAT_TIMEOUT_MS = 120_000;

/** Adapts a language model of the Vercel AI SDK, version 6 or 7. */
export function fromAiSdk(model: AiSdkModel, options: { readonly timeoutMs?: number } = {}): LanguageModel {
  if (typeof model?.doGenerate !== "function" || !["v2", "v3", "v4"].includes(model.specificationVersion)) {
    const remedy =
      'Pass a model object of AI SDK 6 or 7, such as openai("gpt-4.1-mini") or gateway("openai/gpt-4.1-mini").';
    throw new MemvouchError("INVALID_INPUT", `That is not an AI SDK language model. ${remedy}`);
  }
  const id = `${model.provider}/${model.modelId}`;
  return hostedModel(model, {
    id,
    service: id,
    timeoutMs: wholeNumber("timeoutMs", options.timeoutMs ?? CHAT_TIMEOUT_MS),
  });
}

/** The one way in which a hosted language model is called. `service` names it in errors. */
export function hostedModel(
  model: Pick<AiSdkModel, "doGenerate">,
  { id, service, timeoutMs }: { readonly id: string; readonly service: string; readonly timeoutMs: number },
): LanguageModel {
  const complete = negotiating((prompt, format) =>
    withRetries({ service, timeoutMs, signal: prompt.signal }, async (signal) => {
      try {
        return replyIn(await model.doGenerate(callFor(prompt, format, signal)), service);
      } catch (error) {
        throw error instanceof MemvouchError ? error : failureOf(error, service);
      }
    }),
  );
  return { id, complete };
}

function callFor(
  { system, user, schema, maxOutputTokens }: Prompt,
  format: ResponseFormat,
  abortSignal: AbortSignal,
): AiSdkCall {
  // Servers that enforce a schema do not always show it to the model, and others ignore it, so the prompt states it too.
  const stated = schema ? `\n\nReply with JSON alone, matching this JSON Schema:\n${JSON.stringify(schema)}` : "";
  const formats = { schema: { type: "json", schema }, json: { type: "json" }, text: undefined };
  return {
    prompt: [
      { role: "system", content: system + stated },
      { role: "user", content: [{ type: "text", text: user }] },
    ],
    maxOutputTokens,
    responseFormat: formats[format] as AiSdkCall["responseFormat"],
    abortSignal,
  };
}

function replyIn(result: AiSdkResult, service: string): Reply {
  const { content, structuredOutputText, finishReason, usage } = result;
  const details = result as Details;
  const reasons = [typeof finishReason === "string" ? finishReason : finishReason.unified, details.finishReason.raw];
  if (reasons.includes("error")) {
    const { detail = "its reply broke off", status = 502 } = faultIn(details.response?.body) ?? {};
    throw new Refusal(service, detail, status);
  }
  const total = (count: TokenCount): number => (typeof count === "object" ? count.total : count) ?? 0;
  return {
    text: structuredOutputText ?? content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    inputTokens: total(usage.inputTokens),
    outputTokens: total(usage.outputTokens),
    truncated: reasons.includes("length"),
    hasReasoned: Boolean(details.usage.outputTokens?.reasoning) || content.some(({ type }) => type === "reasoning"),
  };
}

/** The SDK's error is not kept as the cause: it holds the whole request, and so the user's words. */
function failureOf(error: unknown, service: string): MemvouchError {
  const { statusCode, isRetryable, responseHeaders, responseBody, data } = (error ?? {}) as AiSdkError;
  const status = statusCode === 200 ? undefined : statusCode;
  const fault = faultIn(responseBody ?? { error: data });
  if (status || isRetryable || fault) {
    return new Refusal(
      service,
      fault?.detail ?? messageOf(error),
      status ?? fault?.status,
      new Headers(responseHeaders),
    );
  }
  const problem = messageOf(error).replace(/\.$/, "");
  return new MemvouchError("MODEL_FAILED", `${service} failed: ${problem}. Check its URL and settings.`);
}
