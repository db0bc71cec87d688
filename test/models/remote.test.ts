import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { describe, expect, it } from "vitest";
import { endpointEmbedder, endpointLanguageModel, fromAiSdk } from "../../src/adapters/models/index.ts";
import { jsonIn } from "../../src/util/reply-json.ts";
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

  it("halves only the text that is too long, and goes on sending whole batches", async () => {
    const { url, requests } = await serve((_, response, body) =>
      body.input.some((text) => text.length > 300)
        ? refuse(response, 400, "the input length exceeds the context length")
        : vectors(body),
    );
    const embedder = endpointEmbedder({ url, model: "m", prefixes: { passage: "p: " } });
    const result = await embedder.embed(["a", "x".repeat(1000), "ccc"], "passage");
    expect(result.map((vector) => Math.round(vector[0] / vector[1]))).toEqual([4, 253, 6]);
    await embedder.embed(["a", "b", "c"], "query");
    expect(requests.at(-1).body.input).toEqual(["a", "b", "c"]);
  });

  it("goes on serving others after a text that the server fails on", async () => {
    const { url } = await serve((_, response, body) =>
      body.input.includes("odd")
        ? refuse(response, 500, "unsupported value: NaN", { "retry-after": "0" })
        : vectors(body),
    );
    const embedder = endpointEmbedder({ url, model: "m" });
    await expect(embedder.embed(["odd"], "passage")).rejects.toMatchObject({ code: "MODEL_UNAVAILABLE" });
    expect(await embedder.embed(["plain"], "query")).toHaveLength(1);
  });

  it("reads an error inside a 200, without the key", async () => {
    const { url } = await serve(() => ({ error: { code: 402, message: "sk-secret has no credits" } }));
    const embedding = endpointEmbedder({ url, model: "m", key: "sk-secret" }).embed(["a"], "query");
    await expect(embedding).rejects.toThrow("HTTP 402: [key] has no credits. Add credit");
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

  it("takes the refusal of one schema for no refusal of another", async () => {
    const { url, requests } = await serve((_, response, body) =>
      body.response_format.json_schema?.schema.title === "odd" ? refuse(response, 400, "Invalid schema") : reply,
    );
    const model = connect(url);
    for (const title of ["odd", "plain", "odd"]) await model.complete({ ...prompt, schema: { title } });
    const formats = requests.map(({ body }) => body.response_format.type);
    expect(formats).toEqual(["json_schema", "json_object", "json_schema", "json_object"]);
  });

  const cutOff = (message, details?) => ({
    choices: [{ message, finish_reason: "length" }],
    usage: { prompt_tokens: 7, completion_tokens: 9, completion_tokens_details: details },
  });

  it.each([
    ["in a field of its own", cutOff({ content: '{"a', reasoning: "Let me see" })],
    ["only in the count", cutOff({ content: '{"a' }, { reasoning_tokens: 7 })],
    ["hidden", cutOff({ content: null })],
    ["in the text", cutOff({ content: "<think>Let me see" })],
  ])("gives room to reasoning that is %s, counts both calls, and remembers", async (_, starved) => {
    const { url, requests } = await serve((_, __, body) => (body.max_tokens === 9 ? starved : reply));
    const model = connect(url);
    expect(await model.complete(prompt)).toMatchObject({ text: "{}", inputTokens: 14, outputTokens: 11 });
    await model.complete(prompt);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([9, 4105, 4105]);
  });

  it("keeps to the limit, and to the schema, where there is no room", async () => {
    const { url, requests } = await serve((_, response, body) =>
      body.max_tokens === 9 ? cutOff({ content: "" }) : refuse(response, 400, "maximum context length is 4096"),
    );
    const model = connect(url);
    for (const _ of [1, 2]) expect(await model.complete(prompt)).toMatchObject({ text: "", truncated: true });
    expect(requests.at(-1).body.response_format.type).toBe("json_schema");
  });

  it.each([
    ["in place of the reply", (error) => ({ error })],
    ["in its choice", (error) => ({ choices: [{ message: { content: "{" }, finish_reason: "error", error }] })],
  ])("treats an error inside a 200, %s, by its code", async (_, wrap) => {
    const replies = [wrap({ code: 429, message: "Busy" }), reply, wrap({ code: 402, message: "No credits" })];
    const { url, requests } = await serve(() => replies.shift());
    expect((await connect(url).complete(prompt)).text).toBe("{}");
    await expect(connect(url).complete(prompt)).rejects.toThrow("HTTP 402: No credits. Add credit");
    expect(requests).toHaveLength(3);
  });

  it("asks again for a reply that broke off, and refuses one that is none", async () => {
    const replies = [{ choices: [{ message: { content: "{" }, finish_reason: "error" }] }, reply, { hello: "world" }];
    const model = connect((await serve(() => replies.shift())).url);
    expect((await model.complete(prompt)).text).toBe("{}");
    await expect(model.complete(prompt)).rejects.toMatchObject({ code: "MODEL_FAILED" });
  });

  it("stops when its caller does", async () => {
    const abort = new AbortController();
    const { url } = await serve(() => abort.abort(new Error("enough")));
    await expect(connect(url).complete({ ...prompt, signal: abort.signal })).rejects.toThrow("enough");
  });
});

it("an endpoint gets the reasoning effort, and is spared what it has refused", async () => {
  const { url, requests } = await serve((_, response, body) => {
    if (body.max_tokens) return refuse(response, 400, "Unsupported parameter. Use 'max_completion_tokens' instead.");
    if ("temperature" in body) return refuse(response, 400, "'temperature' does not support 0 with this model.");
    if (body.messages.length > 1) return refuse(response, 400, "System role not supported");
    return { choices: [{ message: { content: [{ type: "text", text: "Hi" }] } }] };
  });
  const model = endpointLanguageModel({
    url: `${url}/v1?api-version=1`,
    model: "m",
    key: "sk-1",
    reasoningEffort: "none",
  });
  for (const _ of [1, 2]) {
    expect((await model.complete({ system: "Be brief.", user: "Hello", maxOutputTokens: 9 })).text).toBe("Hi");
  }
  expect(requests).toHaveLength(5);
  expect(requests[4]).toMatchObject({
    url: "/v1/chat/completions?api-version=1",
    headers: { authorization: "Bearer sk-1" },
  });
  expect(requests[4].body).toEqual({
    model: "m",
    max_completion_tokens: 9,
    reasoning_effort: "none",
    messages: [{ role: "user", content: "Be brief.\n\nHello" }],
  });
});

it.each([
  ['<think>{"a":1}</think>{"a":2}', [{ a: 2 }]],
  ['Perhaps {"a":1}, or not.</think>{"a":2}', [{ a: 2 }]],
  ['{"a":1} might do.\n</think>\n\n{"a":2}', [{ a: 2 }]],
  ['{"a":1} might do.</think>{"a":2}', [{ a: 2 }]],
  ['<think>Perhaps {"a":1}', []],
  ['{"a":"I wrote </think> once"}', [{ a: "I wrote </think> once" }]],
  ['Here it is: {"a":"I wrote </think> once"}', [{ a: "I wrote </think> once" }]],
])("a draft in the reasoning of %j is not the answer", (reply, values) => {
  expect(jsonIn(reply).values).toEqual(values);
});
