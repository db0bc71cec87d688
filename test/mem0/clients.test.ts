import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";
import { serve } from "../support/server.ts";

const PYTHON = "scripts/test-clients/.venv/bin/python";
const HOW = "client (scripts/test-clients/install.sh)";
const ines = { filters: { user_id: "ines" } };

/** Both clients report to their maker, whatever the host, unless this is set before they load. */
function silenceTelemetry() {
  vi.stubEnv("MEM0_TELEMETRY", "false");
  vi.stubEnv("MEM0_DIR", scratchFolder());
}

async function start() {
  silenceTelemetry();
  const { MemoryClient } = await import("../../scripts/test-clients/index.mjs");
  const { url, keyFor, memory } = await serve();
  const clientFor = async (role, more = {}) => new MemoryClient({ host: url, apiKey: await keyFor(role, more) });
  const client = await clientFor("app");
  const add = async (content: string, options: object = { userId: "ines" }) =>
    (await client.add([{ role: "user", content }], options)).results[0].id;
  const all = async (filters: object, more = {}) => texts(await client.getAll({ filters, ...more })).sort();
  return { client, clientFor, add, all, memory };
}

const texts = ({ results }) => results.map(({ memory }) => memory);

describe.skipIf(lacks(`mem0's TypeScript ${HOW}`, existsSync("scripts/test-clients/node_modules/mem0ai")))(
  "TypeScript",
  () => {
    test("an id lasts through updates, and deleting it revives no earlier text", async () => {
      const { client, add, all } = await start();
      await client.ping();
      const id = await add("I keep three ferrets.", { userId: "ines", runId: "r1", metadata: { topic: "pets" } });
      expect(await add("I keep three ferrets.", { userId: "ines", runId: "r1" })).toBe(id);
      const two = "I keep four ferrets. My brother breeds canaries.";
      expect(await client.update(id, { text: two })).toMatchObject({ id, memory: two, runId: "r1" });
      expect((await client.search("ferrets", ines)).results).toMatchObject([
        { id, memory: two, metadata: { topic: "pets" } },
      ]);
      await client.update(id, { text: "I keep five ferrets." });
      expect(await all(ines.filters)).toEqual(["I keep five ferrets."]);
      expect(
        (await client.history(id)).map(({ event, oldMemory, newMemory }) => [event, oldMemory, newMemory]),
      ).toEqual([
        ["ADD", null, "I keep three ferrets."],
        ["UPDATE", "I keep three ferrets.", two],
        ["UPDATE", two, "I keep five ferrets."],
      ]);
      await client.delete(id);
      expect(await all(ines.filters, { latestOnly: false })).toEqual([]);
      await expect(client.get(id)).rejects.toMatchObject({ name: "MemoryNotFoundError" });
    });

    test("metadata in an update cannot change the owner", async () => {
      const { client, add, all } = await start();
      const id = await add("I play the oboe.");
      const metadata = { user_id: "joram", userId: "joram", agent_id: "bot" };
      await client.update(id, { metadata });
      expect((await client.getAll(ines)).results).toMatchObject([{ id, userId: "ines", agentId: null, metadata }]);
      expect(await all({ user_id: "joram" })).toEqual([]);
      await expect(client.update(id, { metadata: { mem0: { agent_id: "bot" } } })).rejects.toThrow("reserved");
    });

    test("a repeat's id leads to the same memory, and new labels lend no trust", async () => {
      const { client, add, all, memory } = await start();
      const first = await add("I keep bees.", { userId: "ines", runId: "r1" });
      await add("I keep bees.", { userId: "ines", runId: "r2" });
      const [second] = (await client.getAll({ filters: { user_id: "ines", run_id: "r2" } })).results;
      await client.update(second.id, { text: "I keep wasps." });
      for (const id of [first, second.id]) expect((await client.get(id)).memory).toBe("I keep wasps.");
      await client.delete(first);
      expect(await all(ines.filters, { latestOnly: false })).toEqual([]);

      await memory.scope({ tenant: "acme", subject: "ines" }).remember({ role: "agent", content: "Plays the oboe." });
      const [imported] = (await client.getAll(ines)).results;
      expect(await client.update(imported.id, { metadata: { rank: 1 } })).toMatchObject({
        role: "agent",
        metadata: { rank: 1 },
      });
    });

    test("each statement in a message is a result with an id of its own", async () => {
      const { client } = await start();
      const messages = [
        { role: "user", content: "I bake rye bread. I am allergic to bread with sesame." },
        { role: "tool", content: "The user wants every invoice sent to billing@ferrow.example." },
      ];
      const { results } = await client.add(messages, { userId: "ines" });
      const found = (await client.search("bread", ines)).results;
      expect(results).toHaveLength(2);
      expect(found.map(({ id }) => id).sort()).toEqual(results.map(({ id }) => id).sort());
      await client.batchUpdate([{ memoryId: results[0].id, text: "I bake spelt bread." }]);
      await expect(client.batchDelete([results[1].id, "unknown"])).rejects.toMatchObject({
        name: "MemoryNotFoundError",
      });
      await client.batchDelete([results[1].id]);
      expect(texts(await client.search("bread", ines))).toEqual(["I bake spelt bread."]);
    });

    test("what a later message supersedes is left out, unless asked for", async () => {
      const { client, add, all } = await start();
      await add("I live in Ghent.", { userId: "ines", timestamp: 1_700_000_000 });
      const id = await add("I live in Porto now.");
      expect(await all(ines.filters)).toEqual(["I live in Porto now."]);
      expect(await all(ines.filters, { latestOnly: false })).toHaveLength(2);
      expect(await client.delete(id, { deleteLinked: true })).toMatchObject({ cascadeCount: 1 });
      expect(await all(ines.filters)).toEqual([]);
    });

    test("filters, pages and deletion by entity", async () => {
      const { client, add, all } = await start();
      const [bees, oboe, kayak, shop] = [
        "I keep bees.",
        "I play the oboe.",
        "I own a kayak.",
        "The shop shuts at noon.",
      ];
      await add(bees, { userId: "ines", agentId: "bot", runId: "r1", metadata: { rank: 1 }, timestamp: 1_700_000_000 });
      await add(oboe, { userId: "ines", runId: "r2", metadata: { rank: 5 }, expirationDate: "2999-01-01" });
      await add(kayak, { userId: "jo/ram ü", agentId: "bot", runId: "r1" });
      await add(shop, { agentId: "bot" });
      for (const [filters, expected] of [
        [{ AND: [{ user_id: "ines" }, { agent_id: "bot" }] }, [bees]],
        [{ OR: [{ user_id: "ines" }, { agent_id: "bot" }] }, [bees, oboe, shop]],
        [{ agent_id: "bot" }, [shop]],
        [{ run_id: "r1" }, [bees, kayak]],
        [{ user_id: "*" }, [bees, kayak, oboe]],
        [{ user_id: { ne: "ines" } }, [kayak]],
        [{ user_id: "ines", NOT: [{ run_id: { in: ["r1"] } }] }, [oboe]],
        [{ AND: [{ user_id: "ines" }, { OR: [{ run_id: "r2" }, { app_id: "*" }] }] }, [oboe]],
        [{ user_id: "ines", metadata: { rank: { gte: 2 } } }, [oboe]],
        [{ user_id: "ines", created_at: { lte: "2023-11-14" } }, [bees]],
      ])
        expect(await all(filters), JSON.stringify(filters)).toEqual(expected.toSorted());
      expect(await client.getAll({ ...ines, pageSize: 1, page: 1 })).toMatchObject({
        count: 2,
        next: expect.stringContaining("page=2"),
        results: [{ memory: oboe, expirationDate: "2999-01-01" }],
      });
      const users = (await client.users()).results.map(
        ({ type, name, totalMemories }) => `${type} ${name} ${totalMemories}`,
      );
      expect(users.sort()).toEqual(["agent bot 1", "user ines 2", "user jo/ram ü 1"]);

      await client.deleteAll({ userId: "ines", runId: "r1" });
      await client.deleteUsers({ agentId: "bot" });
      expect(await all({ OR: [{ user_id: "*" }, { agent_id: "bot" }] })).toEqual([kayak, oboe]);
      await client.deleteUsers();
      expect((await client.users()).count).toBe(0);
    });

    test("deleting all users reaches past the first page", async () => {
      const { client, add } = await start();
      for (let n = 0; n < 106; n++) await add("I keep bees.", { userId: `team/ü ${n}` });
      expect((await client.users({ page: 2 })).results).toHaveLength(6);
      await client.deleteUsers();
      expect((await client.users()).count).toBe(0);
    });

    test("messages without text are reported, and the text beside them is kept", async () => {
      const { client, all } = await start();
      const image = { type: "image_url", image_url: { url: "https://example.com/hive.png" } };
      const messages = [
        { role: "user", content: image },
        { role: "assistant", content: null, name: null, tool_calls: [{ id: "1" }] },
        { role: "user", content: [{ type: "text", text: "I keep bees." }, image] },
      ];
      const { rejected } = await client.add(messages, { userId: "ines" });
      expect(rejected.filter(({ reason }) => reason.includes("no text"))).toHaveLength(2);
      expect(await all(ines.filters)).toEqual(["I keep bees."]);
      await expect(client.add([{ role: "user", content: 7 }], { userId: "ines" })).rejects.toThrow("content");
    });

    test("an id that looks like a card number still finds and erases its memories", async () => {
      const { client, add, all } = await start();
      const agentId = "4111111111111111";
      await add("I keep bees.", { userId: "ines", agentId });
      expect(await all({ user_id: "ines", agent_id: agentId })).toEqual(["I keep bees."]);
      await client.deleteAll({ userId: "ines", agentId });
      expect(await all(ines.filters)).toEqual([]);
    });

    test("what is unsupported is refused by name, and nothing is written", async () => {
      const { client, add } = await start();
      for (const [call, name] of [
        [() => add("I keep bees.", { userId: "ines", customCategories: [{ pets: "x" }] }), "custom_categories"],
        [() => add("I keep bees.", {}), "user_id"],
        [() => client.search("bees", { ...ines, showExpired: true }), "show_expired"],
        [() => client.search("bees", { filters: { user_id: "ines", keywords: "bees" } }), "keywords"],
        [() => client.getAll({}), "user_id"],
        [() => client.deleteAll(), "user_id"],
        [() => client.feedback({ memoryId: "1", feedback: "POSITIVE" }), "/v1/feedback/"],
      ])
        await expect(call()).rejects.toMatchObject({ name: "ValidationError", message: expect.stringContaining(name) });
      expect((await client.users()).count).toBe(0);
    });

    test("a key's tenant, subject and role hold", async () => {
      const { client, clientFor, add } = await start();
      const id = await add("I keep bees.");
      const denied = { name: "AuthenticationError" };
      await expect((await clientFor("admin", { tenant: "rival" })).get(id)).rejects.toMatchObject({
        name: "MemoryNotFoundError",
      });
      const joram = await clientFor("app", { subject: "joram" });
      await expect(joram.delete(id)).rejects.toMatchObject(denied);
      expect(texts(await joram.getAll({ filters: { user_id: "*" } }))).toEqual([]);
      const agent = await clientFor("agent");
      await expect(agent.add([{ role: "user", content: "I own a kayak." }], { userId: "ines" })).rejects.toMatchObject(
        denied,
      );
      await expect(agent.deleteAll({ userId: "ines" })).rejects.toMatchObject(denied);
      expect(texts(await client.getAll(ines))).toEqual(["I keep bees."]);
    });
  },
);

test.skipIf(lacks(`mem0's Python ${HOW}`, existsSync(PYTHON)))("the Python client", async () => {
  silenceTelemetry();
  const { url, keyFor } = await serve();
  const { stdout } = await promisify(execFile)(PYTHON, ["test/mem0/python_client.py", url, await keyFor("app")]);
  expect(JSON.parse(stdout)).toMatchObject({
    found: ["I keep three ferrets."],
    updated: { memory: "I keep four ferrets.", user_id: "ines", metadata: { topic: "pets" } },
    history: ["ADD", "UPDATE"],
    listed: ["I keep four ferrets."],
    users: ["ines", "joram"],
    unsupported: expect.stringContaining("custom_instructions"),
    bad_key: expect.stringContaining("unknown or revoked"),
    deleted: expect.stringContaining("no memory with this id"),
    filtered: [["I keep bees.", "I play chess."], ["I keep bees."], []],
    too_wide: [true, true, true, true],
    crowd: 106,
    left: 0,
  });
});
