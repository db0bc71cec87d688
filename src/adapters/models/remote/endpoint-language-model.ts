import type { Completion, LanguageModel, Prompt } from "../../../ports/language-model.ts";
import { Endpoint, type EndpointOptions } from "./endpoint.ts";
import { isObjection } from "./refusal.ts";
import { systemPromptOf } from "./schema-prompt.ts";

/** The ways in which compatible servers differ. They are learnt from what a server refuses. */
interface Dialect {
  readonly format: "json_schema" | "json_object" | "none";
  readonly limit: "max_tokens" | "max_completion_tokens";
  readonly temperature?: number;
}

interface Reply {
  readonly choices?: readonly {
    readonly message?: { readonly content?: unknown; readonly refusal?: unknown };
    readonly finish_reason?: string;
  }[];
  readonly usage?: { readonly prompt_tokens?: number; readonly completion_tokens?: number };
}

const TIMEOUT_MS = 120_000;

/** A chat model behind an OpenAI-compatible API. */
export function endpointLanguageModel(options: EndpointOptions): LanguageModel {
  const endpoint = new Endpoint(options, "chat/completions", TIMEOUT_MS);
  let accepted: Dialect = { format: "json_schema", limit: "max_tokens", temperature: 0 };

  async function complete(prompt: Prompt, dialect: Dialect): Promise<Completion> {
    try {
      const reply = await endpoint.post(requestFor(prompt, dialect), prompt.signal);
      accepted = dialect;
      return completionIn(reply as Reply | undefined, endpoint);
    } catch (error) {
      const plainer = isObjection(error) && plainerThan(dialect, error.detail, prompt);
      if (!plainer) throw error;
      return complete(prompt, plainer);
    }
  }

  return { id: endpoint.id, complete: (prompt) => complete(prompt, accepted) };
}

function requestFor(prompt: Prompt, { format, limit, temperature }: Dialect): object {
  const formats = {
    json_schema: { type: format, json_schema: { name: "reply", schema: prompt.schema } },
    json_object: { type: format },
    none: undefined,
  };
  return {
    messages: [
      { role: "system", content: systemPromptOf(prompt) },
      { role: "user", content: prompt.user },
    ],
    [limit]: prompt.maxOutputTokens,
    temperature,
    response_format: prompt.schema && formats[format],
  };
}

function plainerThan(dialect: Dialect, complaint: string, { schema }: Prompt): Dialect | undefined {
  if (dialect.limit === "max_tokens" && complaint.includes("max_completion_tokens")) {
    return { ...dialect, limit: "max_completion_tokens" };
  }
  if (dialect.temperature !== undefined && /temperature/i.test(complaint))
    return { ...dialect, temperature: undefined };
  if (!schema || dialect.format === "none") return undefined;
  return { ...dialect, format: dialect.format === "json_schema" ? "json_object" : "none" };
}

function completionIn(reply: Reply | undefined, endpoint: Endpoint): Completion {
  const choice = reply?.choices?.[0];
  if (!choice?.message) throw endpoint.malformed("sent no chat message");
  return {
    text: textOf(choice.message.content ?? choice.message.refusal),
    inputTokens: Number(reply?.usage?.prompt_tokens) || 0,
    outputTokens: Number(reply?.usage?.completion_tokens) || 0,
    truncated: choice.finish_reason === "length",
  };
}

/** Content is text, a list of parts, or null when reasoning used up the tokens. */
function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((part) => (part?.type === "text" ? textOf(part.text) : "")).join("");
  return typeof content === "string" ? content : "";
}
