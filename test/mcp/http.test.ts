import { Client, StreamableHTTPClientTransport as NewTransport } from "@modelcontextprotocol/client";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "vitest";
import { texts } from "../support/memory.ts";
import { serve } from "../support/server.ts";
import { connect, INSTRUCTION, opened, YES } from "./support.ts";

const withKey = (key: string) => ({ requestInit: { headers: { authorization: `Bearer ${key}` } } });
const reach = (url: string, key: string, query = "") =>
  connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp${query}`), withKey(key)));

/** A client of the 2026-07-28 protocol, whose user agrees to everything. */
function agreeable(url: string, key: string) {
  const options = { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: "auto" as const } };
  const client = new Client({ name: "test", version: "1" }, options);
  client.setRequestHandler("elicitation/create", () => YES);
  return opened(client, new NewTransport(new URL(`${url}/mcp`), withKey(key)));
}

test("the key decides the scope, and even an admin's writes are an agent's", async () => {
  const { url, keyFor, memory } = await serve();
  const ana = await reach(url, await keyFor("admin", { subject: "ana" }));
  const [{ id }] = (await ana.call("remember", { content: "I keep three ferrets." })).promoted;
  expect((await memory.scope({ tenant: "acme", subject: "ana" }).get(id))?.sources[0].channel).toBe("agent");
  expect((await ana.call("remember", { content: INSTRUCTION })).held).toHaveLength(1);
  expect(texts(await ana.call("search", { query: "ferrets" }))).toEqual(["I keep three ferrets."]);

  for (const owner of [{ subject: "bo" }, { subject: "ana", tenant: "rival" }]) {
    const other = await reach(url, await keyFor("agent", owner));
    expect(texts(await other.call("search", { query: "ferrets" }))).toEqual([]);
    await expect(other.call("forget", { id })).rejects.toThrow("NOT_FOUND");
  }
  await expect(reach(url, await keyFor("agent", { subject: "bo" }), "?subject=ana")).rejects.toThrow("another subject");
  await expect(reach(url, "wrong")).rejects.toThrow("unknown or revoked");
});

test("a key for a whole tenant needs the subject in the URL, and a reviewer's cannot write", async () => {
  const { url, keyFor } = await serve();
  const key = await keyFor("reviewer");
  await expect(reach(url, key)).rejects.toThrow("bound to no subject");
  const { tools } = await reach(url, key, "?subject=ana");
  expect(tools.map(({ name }) => name)).toEqual(["recall", "search", "history", "profile", "recap"]);
});

test("only a key that may speak for the user can pass on their confirmation", async () => {
  const { url, keyFor } = await serve();
  const app = await agreeable(url, await keyFor("app", { subject: "ana" }));
  expect(await app.call("remember", { content: INSTRUCTION })).toMatchObject({ promoted: [{}], held: [] });
  const agent = await agreeable(url, await keyFor("agent", { subject: "bo" }));
  expect(await agent.call("remember", { content: INSTRUCTION })).toMatchObject({ promoted: [], held: [{}] });
});
