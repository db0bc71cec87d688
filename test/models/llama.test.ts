import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { generateText, wrapLanguageModel } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { endpointEmbedder, endpointLanguageModel } from "../../src/adapters/models/index.ts";
import { memoryMiddleware, memoryTools } from "../../src/integrations/ai-sdk/index.ts";
import { mcpServer } from "../../src/surfaces/mcp/server.ts";
import { workspaceTools } from "../../src/workspace/index.ts";
import { reflectionPrompt } from "../../src/workspace/reflect/prompt.ts";
import { canStartLlama, chatServer, embeddingServer } from "../support/llama.ts";
import { open, openScope, texts } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";

const user = { role: "user", content: "Hello" };

/** Builds the prompt and the tools' grammar as a chat does, without the time that it takes to read them. */
async function render(url: string, request: object) {
  const body = JSON.stringify({ messages: [user], ...request });
  const response = await fetch(url.replace("v1", "apply-template"), { method: "POST", body });
  return { status: response.status, text: await response.text() };
}

describe.skipIf(lacks("llama.cpp and chat templates (see .ci/run)", canStartLlama))("llama.cpp", () => {
  test.each(["qwen3_5_nothink", "gemma3"])("takes a chat with memory under the template %s", async (template) => {
    const baseURL = await chatServer(template);
    const system = { role: "system", content: "Be brief." };
    expect((await render(baseURL, { messages: [system, system, user] })).status).toBe(400);

    const scope = await openScope();
    await scope.remember("I keep bees.");
    const model = wrapLanguageModel({
      model: createOpenAICompatible({ name: "llama", baseURL })("m"),
      middleware: memoryMiddleware(scope, { profile: true, timeoutMs: 60_000 }),
    });
    const { request, usage } = await generateText({ model, system: "Be brief.", prompt: "Hello", maxOutputTokens: 2 });
    expect(JSON.stringify(request.body)).toContain("I keep bees.");
    expect(usage.outputTokens).toBeGreaterThan(0);
  });

  test.each(["qwen3", "qwen3_5_nothink"])("takes every tool that memvouch offers under %s", async (template) => {
    const url = await chatServer(template);
    const memory = await open();
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    const host = { name: "host", role: "app", tenant: "default", subject: "ana" } as const;
    await mcpServer(memory, host, { workspace: true }).connect(ours);
    const client = new Client({ name: "test", version: "1" });
    await client.connect(theirs);
    const scope = memory.scope({ subject: "ana" });
    const schemas = [
      ...(await client.listTools()).tools.map(({ inputSchema }) => inputSchema),
      ...Object.values(memoryTools(scope)).map(({ inputSchema }) => z.toJSONSchema(inputSchema)),
      ...workspaceTools(scope, { proposer: "test" }).map(({ input }) => z.toJSONSchema(input, { io: "input" })),
    ];
    const withTools = (all: object[]) =>
      render(url, {
        tools: all.map((parameters, n) => ({ type: "function", function: { name: `t${n}`, parameters } })),
      });
    const unanchored = z.toJSONSchema(z.object({ ids: z.array(z.string().regex(/\S/)) }));
    expect((await withTools([unanchored])).status).toBe(400);
    expect(await withTools(schemas)).toMatchObject({ status: 200, text: expect.stringContaining("budgetTokens") });
    expect(JSON.stringify(schemas)).not.toMatch(/"pattern"|"maxLength"/);

    for (const query of [" ", "x".repeat(100_001)]) {
      expect(await client.callTool({ name: "recall", arguments: { query } })).toMatchObject({ isError: true });
    }
    await client.close();
  });

  test("answers after reasoning that would have used up the limit", async () => {
    const url = await chatServer("qwen3_5_think", "--reasoning-budget", "24");
    const properties = { city: { type: "string", enum: ["Paris"] } };
    const schema = { type: "object", properties, required: ["city"], additionalProperties: false };
    const prompt = { system: "Be brief.", user: "What is the capital of France?", schema, maxOutputTokens: 4 };
    const { text, truncated } = await endpointLanguageModel({ url, model: "m" }).complete(prompt);
    expect({ truncated, text }).toEqual({ truncated: false, text: expect.stringMatching(/"city":\s*"Paris"/) });
  });

  test("takes the schema of a reflection's steps", async () => {
    const { schema } = reflectionPrompt(workspaceTools(await openScope(), { proposer: "test" }), "", []);
    const response_format = { type: "json_schema", json_schema: { name: "reply", schema } };
    const body = JSON.stringify({ messages: [user], response_format, max_tokens: 16, temperature: 0 });
    const reply = await (
      await fetch(`${await chatServer("smollm2")}/chat/completions`, { method: "POST", body })
    ).json();
    expect(reply.choices[0].message.content).toMatch(/\{\s*"tool"/);
  });

  test("embeds a text past its 512 tokens, and goes on serving others", async () => {
    const url = await embeddingServer();
    const long = `${"a1 b2 c3 ".repeat(100)} ${"Penguins hunt krill under the ice. ".repeat(20)}`;
    expect((await fetch(`${url}/embeddings`, { method: "POST", body: JSON.stringify({ input: long }) })).status).toBe(
      500,
    );

    const embedder = endpointEmbedder({ url, model: "m" });
    const [query, whole, start] = await embedder.embed(["penguins", long, long.slice(0, 450)], "passage");
    const similarity = (vector) => vector.reduce((sum, value, i) => sum + value * query[i], 0);
    expect(similarity(whole)).toBeGreaterThan(similarity(start) + 0.1);
    const ana = await openScope({ embedder });
    await ana.remember("I adopted a puppy.");
    expect(texts(await ana.search("dog"))).toEqual(["I adopted a puppy."]);
  });
});
