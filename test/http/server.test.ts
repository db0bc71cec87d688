import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { openMemory } from "../../src/client/index.ts";
import { LIMITS } from "../../src/index.ts";
import { cliIn, MAIN } from "../support/cli.ts";
import { bytesOnDisk, scratchFolder, sqlitePath, texts, wordEmbedder } from "../support/memory.ts";
import { serve } from "../support/server.ts";

/** Through node:http, since fetch will not send a Host or a length of the caller's choosing. */
async function statusOf(url: string, headers: Record<string, string>, method = "GET") {
  const sent = request(url, { headers, method, agent: false }).on("error", () => {});
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  sent.destroy();
  return response.statusCode;
}

test("errors are problem+json, with the cause", async () => {
  const { keyFor, post } = await serve();
  const key = await keyFor("app");
  const { status, headers, body } = await post(key, "recall", { subject: "ana", query: "x", asOf: "March" });
  expect([status, headers.get("content-type")]).toEqual([400, "application/problem+json"]);
  expect(body).toMatchObject({
    status: 400,
    title: "Bad Request",
    code: "INVALID_INPUT",
    detail: expect.stringContaining("asOf"),
  });
  expect((await post(key, "recall", "{ nope")).body.detail).toMatch(/not valid JSON/);
  expect((await post(key, "recall", { query: "x" })).body.detail).toMatch(/subject/);
  expect((await post(key, "recall", "[".repeat(100_000) + "]".repeat(100_000))).status).toBe(400);
  expect((await post(key, "nothing", {})).status).toBe(404);
});

test("foreign Host and Origin headers are refused", async () => {
  const { url } = await serve({ allowedHosts: ["memory.example"] });
  const page = `${url}/openapi.json`;
  expect(await statusOf(page, { host: "evil.example" })).toBe(403);
  expect(await statusOf(page, { origin: "https://evil.example" })).toBe(403);
  expect(await statusOf(page, { origin: "null" })).toBe(403);
  expect(await statusOf(page, { origin: url })).toBe(200);
  expect(await statusOf(page, { host: "memory.example", origin: "https://memory.example" })).toBe(200);
  expect(await statusOf(`${url}/healthz`, {})).toBe(200);
});

test("size and rate have limits", async () => {
  const { url, keyFor, post } = await serve({ requestsPerMinute: 2 });
  const [key, other] = [await keyFor("app"), await keyFor("app")];
  const huge = { authorization: `Bearer ${key}`, "content-length": String(LIMITS.requestBytes + 1) };
  expect(await statusOf(`${url}/api/v1/remember`, huge, "POST")).toBe(413);
  await post(key, "stats", {});
  const { status, headers } = await post(key, "stats", {});
  expect(status).toBe(429);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await post(other, "stats", {})).status).toBe(200);
});

test("a key is stored as a hash, and revoked at once", async () => {
  const url = sqlitePath();
  const { memory, post } = await serve({}, { url });
  const { key, id } = await memory.keys.create({ role: "app" });
  expect((await post(key, "stats", {})).status).toBe(200);
  await memory.keys.revoke(id);
  expect((await post(key, "stats", {})).status).toBe(401);
  expect(bytesOnDisk(url)).not.toContain(key);
});

test("an idempotency key makes a retry change nothing, and its stored reply goes with an erasure", async () => {
  const { memory, keyFor, post } = await serve();
  const key = await keyFor("app", { subject: "ana" });
  const send = (content: string) => post(key, "remember", { content }, { "idempotency-key": "k1" });
  const first = await send("I keep bees.");
  expect((await send("I keep bees.")).body).toEqual(first.body);
  expect((await send("I keep owls.")).status).toBe(409);
  expect((await memory.stats()).entries).toBe(1);
  await post(key, "forget", { all: true });
  expect(await send("I keep bees.")).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("erasure") },
  });
});

test("every reference in the OpenAPI description resolves", async () => {
  const { url } = await serve();
  const text = await (await fetch(`${url}/openapi.json`)).text();
  const { paths, components } = JSON.parse(text);
  const references = [...text.matchAll(/"\$ref":"([^"]+)"/g)].map(([, path]) =>
    path.replace("#/components/schemas/", ""),
  );
  expect(new Set(references)).toEqual(new Set(Object.keys(components.schemas)));
  expect(paths["/api/v1/recall"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["query"],
    properties: { asOf: { type: "string" }, budgetTokens: { default: 1000 } },
  });
});

test("shutting down lets a write under way finish", async () => {
  let closing: Promise<void> | undefined;
  const embed = async (batch) => {
    closing ??= server.close();
    return wordEmbedder().embed(batch);
  };
  const { server, keyFor, post } = await serve({}, { embedder: { id: "closes", embed } });
  expect((await post(await keyFor("app"), "remember", { subject: "ana", content: "I keep bees." })).status).toBe(200);
  await closing;
  await expect(fetch(`${server.url}/healthz`)).rejects.toThrow();
});

test("the client gives what the library gives, and retries a lost reply without writing twice", async () => {
  const { memory, url, keyFor } = await serve();
  let isReplyLost = true;
  const flaky: typeof fetch = async (...request) => {
    const response = await fetch(...request);
    if (!isReplyLost) return response;
    isReplyLost = false;
    throw new TypeError("fetch failed");
  };
  const owner = { tenant: "acme", subject: "a/b ..?" };
  const remote = (await openMemory({ url, key: await keyFor("admin"), fetch: flaky })).scope(owner);
  const local = memory.scope(owner);
  const { promoted } = await remote.remember(
    { role: "user", content: "I keep bees.", at: new Date("2026-01-01") },
    { session: "s" },
  );
  expect((await memory.stats()).entries).toBe(1);
  expect(await remote.list()).toEqual(await local.list());
  expect(await remote.get(promoted[0].id)).toEqual(await local.get(promoted[0].id));
  expect((await remote.recall("Do I keep bees?")).context).toBe((await local.recall("Do I keep bees?")).context);
  expect(await remote.get("nothing")).toBeUndefined();
  await expect(remote.history("nothing")).rejects.toMatchObject({ name: "MemvouchError", code: "NOT_FOUND" });
  await remote.forget({ all: true });
  expect(texts(await local.list())).toEqual([]);
});

test("serve prints a key at its first start, takes keys made meanwhile, and stops cleanly", async () => {
  const cwd = scratchFolder();
  const child = spawn(process.execPath, [MAIN, "serve", "--port", "0", "--json", "--embedder", "none"], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [line] = await once(createInterface(child.stdout), "line");
  const { url, key } = JSON.parse(line);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  await (await openMemory({ url, key })).scope({ subject: "ana" }).remember("I keep bees.");
  const made = JSON.parse((await cliIn(cwd)(["keys", "create", "--role", "agent", "--subject", "ana", "--json"])).out);
  expect(texts(await (await openMemory({ url, key: made.key })).scope({ subject: "ana" }).search("bees"))).toEqual([
    "I keep bees.",
  ]);
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a body may come in chunks, with no stated length", async () => {
  const { url, keyFor } = await serve();
  const body = new Blob([JSON.stringify({ subject: "ana", content: "I keep bees." })]).stream();
  const headers = { authorization: `Bearer ${await keyFor("app")}` };
  expect((await fetch(`${url}/api/v1/remember`, { method: "POST", headers, body, duplex: "half" })).status).toBe(200);
});
