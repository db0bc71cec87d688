import type { LanguageModelMiddleware } from "ai";
import { LIMITS } from "../../domain/limits.ts";
import type { Message } from "../../index.ts";
import { digestOf } from "../../util/digest.ts";

export type SdkCall = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];
export type Params = SdkCall["params"];
export type SdkPrompt = Params["prompt"];
export type StreamPart =
  Awaited<ReturnType<SdkCall["doStream"]>>["stream"] extends ReadableStream<infer Part> ? Part : never;
export type ReplyPart = Awaited<ReturnType<SdkCall["doGenerate"]>>["content"][number];
type PromptPart = Exclude<SdkPrompt[number]["content"], string>[number];

const RECENT_TURNS = 6;

/** The request that a prompt is about, and the turns that led to it. */
export interface PromptRequest {
  readonly text: string;
  readonly recent: Message[];
  /** The same at each step and retry of one request. */
  readonly key: string;
}

/** The words of a tool's result. Strings in JSON each get a line, so that the gate reads them as the model did. */
function wordsOf(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return value === undefined || value === null ? [] : [String(value)];
  return Object.entries(value).flatMap(([key, inner]) =>
    wordsOf(inner).map((line) => (Array.isArray(value) || /\s/.test(line) ? line : `${key}: ${line}`)),
  );
}

function resultOf(part: Extract<PromptPart | ReplyPart, { type: "tool-result" }>): unknown {
  if ("result" in part) return part.result;
  const { output } = part;
  if (output.type === "content") return output.value.flatMap((piece) => (piece.type === "text" ? piece.text : []));
  return "value" in output ? output.value : undefined;
}

/** Text and tool results, in order. A tool's result stays on the tool channel whoever's message holds it. */
export function messagesOfParts(
  role: "user" | "assistant" | "tool",
  parts: readonly (PromptPart | ReplyPart)[],
): Message[] {
  const messages: Message[] = [];
  for (const part of parts) {
    if (part.type === "tool-result") {
      messages.push({ role: "tool", origin: part.toolName, content: wordsOf(resultOf(part)).join("\n") });
    } else if (part.type === "text") {
      const before = messages.at(-1)?.role === role ? messages.pop() : undefined;
      messages.push({ role, content: before ? `${before.content}\n${part.text}` : part.text });
    }
  }
  return messages
    .filter(({ content }) => content.trim() !== "")
    .map((message) => ({ ...message, content: message.content.slice(0, LIMITS.messageCharacters) }));
}

/** System messages are left out, and recalled context with them. */
export function transcriptOf(prompt: SdkPrompt): Message[] {
  return prompt.flatMap(({ role, content }) => (role === "system" ? [] : messagesOfParts(role, content)));
}

export function requestOf(transcript: readonly Message[]): PromptRequest | undefined {
  const index = transcript.findLastIndex(({ role }) => role === "user");
  const text = transcript[index]?.content.trim().slice(0, LIMITS.queryCharacters);
  const before = transcript.slice(0, index).filter(({ role }) => role !== "tool");
  const recent = before.slice(-RECENT_TURNS);
  return text === undefined ? undefined : { text, recent, key: digestOf([recent, text]) };
}

/** What has come in since the model last spoke. The rest of a prompt went by in earlier calls. */
export function newsIn(prompt: SdkPrompt): Message[] {
  const spoke = prompt.findLastIndex(({ role }) => role === "assistant");
  // A prompt that ends with the assistant has the start of the reply written for it.
  return spoke >= 0 && spoke === prompt.length - 1
    ? newsIn(prompt.slice(0, -1))
    : transcriptOf(prompt.slice(spoke + 1));
}

/** Gives each message a ref that a retry arrives at too. It changes daily, since the same words can be said anew. */
export function withRefs(messages: readonly Message[], context: unknown): Message[] {
  const place = digestOf([context, new Date().toISOString().slice(0, 10)]);
  return messages.map((message, index) => ({ ...message, ref: `ai-sdk:${digestOf([place, index, message])}` }));
}

/**
 * Joins the leading system message, since many chat templates refuse a second. One that carries options for this very
 * model, as a point to cache up to does, is left whole: its provider takes several.
 */
export function withContext(prompt: SdkPrompt, context: string, { provider, modelId }: SdkCall["model"]): SdkPrompt {
  if (context === "") return prompt;
  const start = prompt.findIndex(({ role }) => role !== "system");
  const lead = prompt[start - 1];
  const isMarked = Object.keys(lead?.providerOptions ?? {}).some((name) => `${provider}/${modelId}`.includes(name));
  return lead?.role === "system" && !isMarked
    ? prompt.with(start - 1, { ...lead, content: `${lead.content}\n\n${context}` })
    : prompt.toSpliced(start, 0, { role: "system", content: context });
}
