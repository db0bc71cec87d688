import type { Completion, LanguageModel, Prompt } from "../../../ports/language-model.ts";
import { isObjection } from "./refusal.ts";

/** What a server is asked to enforce. */
export type ResponseFormat = "schema" | "json" | "text";

export interface Reply extends Completion {
  readonly hasReasoned: boolean;
}

const PLAINER: Partial<Record<ResponseFormat, ResponseFormat>> = { schema: "json", json: "text" };
const REMEMBERED_SCHEMAS = 200;
/** Added to a prompt's output limit for a model that reasons, since its reasoning counts against that limit. */
const REASONING_TOKENS = 4096;

/** Learns from a model's replies which format it takes for each schema, and whether it needs room to reason. */
export function negotiating(
  call: (prompt: Prompt, format: ResponseFormat) => Promise<Reply>,
): LanguageModel["complete"] {
  const formats = new Map<string, ResponseFormat>();
  let needsRoom = false;

  async function ask(prompt: Prompt, plainer?: ResponseFormat): Promise<Reply> {
    const schema = JSON.stringify(prompt.schema);
    const format = plainer ?? (prompt.schema ? (formats.get(schema) ?? "schema") : "text");
    try {
      const reply = await call(prompt, format);
      if (formats.size >= REMEMBERED_SCHEMAS) formats.clear();
      if (plainer) formats.set(schema, plainer);
      return reply;
    } catch (error) {
      if (!isObjection(error) || !PLAINER[format]) throw error;
      return ask(prompt, PLAINER[format]);
    }
  }

  return async (prompt) => {
    const first = needsRoom ? undefined : await ask(prompt);
    if (first && !isCutShortByReasoning(first)) return completionOf(first);
    needsRoom = true;
    const roomy = { ...prompt, maxOutputTokens: prompt.maxOutputTokens + REASONING_TOKENS };
    return ask(roomy).then(
      (reply) => completionOf(reply, first),
      async (error: unknown) => {
        // A server with a small context refuses the larger limit.
        if (isObjection(error)) return completionOf(first ?? (await ask(prompt)));
        throw error;
      },
    );
  };
}

/** Some servers hide the reasoning, and some leave it in the text. */
function isCutShortByReasoning({ truncated, hasReasoned, text }: Reply): boolean {
  return truncated && (hasReasoned || text.trim() === "" || /<\/?think>/.test(text));
}

function completionOf({ text, inputTokens, outputTokens, truncated }: Reply, wasted?: Reply): Completion {
  return {
    text,
    inputTokens: inputTokens + (wasted?.inputTokens ?? 0),
    outputTokens: outputTokens + (wasted?.outputTokens ?? 0),
    truncated,
  };
}
