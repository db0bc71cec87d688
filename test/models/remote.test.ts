import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { describe, expect, it } from "vitest";
import { endpointEmbedder, endpointLanguageModel, fromAiSdk } from "../../src/adapters/models/index.ts";
import { serve } from "./server.ts";

const refuse = (response, status, message, headers = {}) =>
  response.writeHead(status, headers) && { error: { message } };
const vectors = ({ input }) => ({
  data: input.map((text, index) => ({ index, embedding: [text.length, 1] })).reverse(),
});

describe("endpointEmbedder", () => {
  it("keeps the order of texts, and halves a batch that is too large", async () => {
    const { url, requests } = await serve((_, response, body) =>
      body.input.length > 2 ? refuse(response, 413, "too many") : vectors(body),
    );
    const result = await endpointEmbedder({ url: `${url}/v1/`, model: "m" }).embed(["a", "bb", "ccc", ""], "passage");
    expect(result.map((vector) => Math.round(vector[0] / vector[1]))).toEqual([1, 2, 3, 1]);
    expect(requests[0].url).toBe("/v1/embeddings");
  });

  it("sends all of a long text", async () => {
    const { url, requests } = await serve((_, __, body) => vectors(body));
    const text = "🙂 long ".repeat(900);
    expect(await endpointEmbedder({ url, model: "m" }).embed([text], "passage")).toHaveLength(1);
    expect(requests[0].body.input.join("")).toBe(text);
  });

  it("never shows the key", async () => {
    const { url } = await serve((request, response) => refuse(response, 401, `bad ${request.headers.authorization}`));
    const embedding = endpointEmbedder({ url, model: "m", key: "sk-secret\n" }).embed(["a"], "query");
    await expect(embedding).rejects.toThrow("bad Bearer [key]. Check the API key.");
  });

  it("refuses a malformed reply and malformed options", async () => {
    const { url } = await serve(() => ({ data: [{ embedding: [null] }] }));
    await expect(endpointEmbedder({ url, model: "m" }).embed(["a"], "query")).rejects.toThrow("no list of numbers");
    expect(() => endpointEmbedder({ url: "nonsense", model: "m" })).toThrow("must start with http");
  });

  it("does not wait twice for a silent server", async () => {
    const embedder = endpointEmbedder({ url: (await serve(() => undefined)).url, model: "m", timeoutMs: 100 });
    const first = await embedder.embed(["a"], "query").catch((error) => error);
    expect(first.code).toBe("MODEL_UNAVAILABLE");
    await expect(embedder.embed(["a"], "query")).rejects.toBe(first);
  });
});

describe.each([
  ["endpointLanguageModel", (url) => endpointLanguageModel({ url, model: "m" })],
  [
    "fromAiSdk",
    (baseURL) => fromAiSdk(createOpenAICompatible({ name: "p", baseURL, supportsStructuredOutputs: true })("m")),
  ],
])("%s", (_, connect) => {
  const prompt = { system: "Be brief.", user: "Hello", schema: { type: "object" }, maxOutputTokens: 9 };
  const reply = {
    choices: [{ message: { role: "assistant", content: "{}" }, finish_reason: "length" }],
    usage: { prompt_tokens: 7, completion_tokens: 2 },
  };

  it("retries after a 429, and reports tokens and truncation", async () => {
    const { url, requests } = await serve((_, response) =>
      requests.length === 1 ? refuse(response, 429, "slow down", { "retry-after": "0" }) : reply,
    );
    expect(await connect(url).complete(prompt)).toEqual({
      text: "{}",
      inputTokens: 7,
      outputTokens: 2,
      truncated: true,
    });
    expect(requests[1].body.response_format.json_schema.schema).toEqual(prompt.schema);
  });

  it("gives up at once when told to wait for an hour", async () => {
    const { url, requests } = await serve((_, response) => refuse(response, 429, "quota", { "retry-after": "3600" }));
    await expect(connect(url).complete(prompt)).rejects.toMatchObject({ code: "MODEL_UNAVAILABLE" });
    expect(requests).toHaveLength(1);
  });

  it("falls back when a schema is refused, and remembers", async () => {
    const { url, requests } = await serve((_, response, body) =>
      body.response_format ? refuse(response, 400, "no") : reply,
    );
    const model = connect(url);
    await model.complete(prompt);
    requests.length = 0;
    await model.complete(prompt);
    expect(requests).toHaveLength(1);
    expect(requests[0].body.messages[0].content).toContain('{"type":"object"}');
  });

  it("stops when its caller does", async () => {
    const abort = new AbortController();
    const { url } = await serve(() => abort.abort(new Error("enough")));
    await expect(connect(url).complete({ ...prompt, signal: abort.signal })).rejects.toThrow("enough");
  });
});
