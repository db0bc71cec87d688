import type { LanguageModel } from "../../../ports/language-model.ts";
import { type AiSdkModel, CHAT_TIMEOUT_MS, hostedModel } from "./ai-sdk.ts";
import { Endpoint, type EndpointOptions } from "./endpoint.ts";
import { isObjection } from "./refusal.ts";

interface RequestBody {
  readonly max_tokens?: number;
  readonly messages?: readonly { readonly content: string }[];
}

/**
 * Parameters that some servers refuse: a pattern for the error message, and the change to the request that avoids it.
 */
const CONCESSIONS: readonly { readonly complaint: RegExp; change(request: RequestBody): object }[] = [
  {
    complaint: /max_completion_tokens/,
    change: ({ max_tokens }) => ({ max_tokens: undefined, max_completion_tokens: max_tokens }),
  },
  { complaint: /temperature/i, change: () => ({ temperature: undefined }) },
  {
    complaint: /system role|roles must alternate/i,
    change: ({ messages = [] }) => ({
      messages: [{ role: "user", content: messages.map(({ content }) => content).join("\n\n") }],
    }),
  },
];

/** A chat model behind an OpenAI-compatible API. */
export function endpointLanguageModel(options: EndpointOptions): LanguageModel {
  const endpoint = new Endpoint(options, "chat/completions", CHAT_TIMEOUT_MS);
  const providerOptions = { endpoint: { strictJsonSchema: false, reasoningEffort: options.reasoningEffort } };
  let accepted: typeof CONCESSIONS = [];

  async function generate(
    call: Parameters<AiSdkModel["doGenerate"]>[0],
    made = accepted,
  ): Promise<Awaited<ReturnType<AiSdkModel["doGenerate"]>>> {
    // Loading the client takes longer than most commands run.
    const { OpenAICompatibleChatLanguageModel } = await import("@ai-sdk/openai-compatible");
    const model = new OpenAICompatibleChatLanguageModel(endpoint.model, {
      provider: "endpoint",
      url: () => endpoint.url.href,
      headers: () => ({}),
      fetch: async (_, request) => new Response(await endpoint.send(String(request?.body), call.abortSignal)),
      supportsStructuredOutputs: true,
      transformRequestBody: (request) => Object.assign(request, ...made.map(({ change }) => change(request))),
    });
    try {
      const result = await model.doGenerate({ ...call, temperature: 0, providerOptions });
      accepted = made;
      return result;
    } catch (error) {
      const next =
        isObjection(error) && CONCESSIONS.find((one) => !made.includes(one) && one.complaint.test(error.detail));
      if (!next) throw error;
      return generate(call, [...made, next]);
    }
  }

  return hostedModel({ doGenerate: generate }, endpoint);
}
