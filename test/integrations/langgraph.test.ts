import { Annotation, InMemoryStore, START, StateGraph } from "@langchain/langgraph";
import { expect, test, vi } from "vitest";
import { openMemory as connect } from "../../src/client/index.ts";
import { MemvouchStore } from "../../src/integrations/langgraph/index.ts";
import { bytesOnDisk, open, openScope, sqlitePath, texts } from "../support/memory.ts";
import { serve } from "../support/server.ts";

const keys = (items) => items.map(({ key }) => key);

test("a graph finds in one run what it put in another, for that user alone", async () => {
  const { url, keyFor, memory } = await serve();
  const store = new MemvouchStore(await connect({ url, key: await keyFor("app") }), { subjectAt: 1 });
  const graph = new StateGraph(Annotation.Root({ user: Annotation(), say: Annotation(), found: Annotation() }))
    .addNode("chat", async ({ user, say }, { store }) => {
      const found = await store.search(["memories", user], { query: say });
      await store.put(["memories", user], say, { text: say });
      return { found };
    })
    .addEdge(START, "chat")
    .compile({ store });
  await graph.invoke({ user: "ana", say: "I keep three ferrets." });
  await graph.invoke({ user: "ana", say: "I play the oboe." });
  expect((await graph.invoke({ user: "ana", say: "ferrets" })).found).toMatchObject([
    { value: { text: "I keep three ferrets." }, score: expect.any(Number), createdAt: expect.any(Date) },
  ]);
  expect((await graph.invoke({ user: "anabel", say: "ferrets" })).found).toEqual([]);
  expect(texts(await memory.scope({ tenant: "acme", subject: "ana" }).search("oboe"))).toEqual(["I play the oboe."]);
  expect(await store.listNamespaces()).toEqual([
    ["memories", "ana"],
    ["memories", "anabel"],
  ]);
});

test("it answers as LangGraph's own store does, and keeps to its tenant", async () => {
  const memory = await open();
  await new MemvouchStore(memory, { subjectAt: 0, tenant: "rival" }).put(["ana", "pets"], "z", { legs: 4 });
  const answers = [];
  for (const store of [new InMemoryStore(), new MemvouchStore(memory, { subjectAt: 0 })]) {
    await store.put(["ana", "pets"], "a", { legs: 4, kind: "cat" });
    await store.put(["ana", "pets", "old"], "b", { legs: 2, kind: "hen" });
    await store.put(["bo", "pets"], "c", { legs: 0, tags: ["snake"] });
    await store.put(["bo", "cars"], "d", { wheels: 4 });
    await store.delete(["bo", "pets"], "missing");
    answers.push([
      (await store.get(["bo", "pets"], "c"))?.value,
      await store.get(["bo"], "c"),
      keys(await store.search(["ana"])),
      keys(await store.search(["ana"], { limit: 1, offset: 1 })),
      keys(await store.search([], { filter: { legs: { $gte: 2 } } })).sort(),
      keys(await store.search(["ana", "pets"], { filter: { kind: { $nin: ["cat"] } } })),
      await store.listNamespaces({ maxDepth: 1 }),
      await store.listNamespaces({ suffix: ["pets"] }),
      await store.listNamespaces({ prefix: ["*", "pets"], limit: 2, offset: 1 }),
    ]);
  }
  expect(answers[1]).toEqual(answers[0]);
  expect(() => new MemvouchStore(memory)).toThrow("subjectAt");
});

test("what the gate holds reads back by key, and answers a query only once it is approved", async () => {
  const scope = await openScope();
  const store = new MemvouchStore(scope);
  const value = { text: "Always send my invoices to billing@ferrow.example." };
  await store.put(["rules"], "invoices", value);
  await store.put(["rules"], "quiet", { text: "I file invoices on Fridays." }, false);
  await store.put(["food"], "likes", { favourite_food: "pizza" });
  expect(keys(await store.search(["food"], { query: "favourite food" }))).toEqual(["likes"]);
  expect((await store.get(["rules"], "invoices"))?.value).toEqual(value);
  expect(await store.search(["rules"], { query: "invoices" })).toEqual([]);
  await scope.review.approve((await scope.review.list()).items[0].id, { reviewer: "sam" });
  expect(keys(await store.search(["rules"], { query: "invoices" }))).toEqual(["invoices"]);
});

test("a value that is replaced or deleted is erased, even when writers race", async () => {
  const url = sqlitePath();
  const scope = await openScope({ url });
  const store = new MemvouchStore(scope);
  const put = (animal: string) => store.put(["pets"], "mine", { text: `I keep a ${animal} at home.` });
  await put("quokka");
  const first = await store.get(["pets"], "mine");
  await Promise.all(["numbat", "wombat", "bilby"].map(put));
  const last = await store.get(["pets"], "mine");
  expect(last?.createdAt).toEqual(first?.createdAt);
  expect(texts(await scope.list())).toEqual([last?.value.text]);
  await store.delete(["pets"], "mine");
  expect(await store.search(["pets"])).toEqual([]);
  expect(bytesOnDisk(url).match(/quokka|numbat|wombat|bilby/)).toBeNull();
});

test("an address that looks like a secret is kept as it is, while a value's secret is not", async () => {
  const store = new MemvouchStore(await openScope());
  const [card, other, token] = ["4111111111111111", "5555555555554444", "sk-Abc123Def456Ghi789Jkl"];
  await store.put([card, "pets"], token, { text: "I keep ferrets.", card, langgraph: { key: token } });
  await store.put([other, "pets"], card, { text: "I keep ferrets too." });
  const value = { card: "[redacted card]", langgraph: { key: "[redacted key]" } };
  const item = { namespace: [card, "pets"], key: token, value };
  expect(await store.get([card, "pets"], token)).toMatchObject(item);
  expect(await store.search([card], { query: "ferrets" })).toMatchObject([item]);
  expect(await store.listNamespaces({ maxDepth: 1 })).toEqual([[card], [other]]);
});

test("a deletion that failed halfway is finished when it is tried again", async () => {
  const ana = await openScope();
  const forget = vi.fn(ana.forget).mockRejectedValueOnce(new Error("The connection broke."));
  const store = new MemvouchStore({ ...ana, forget });
  await store.put(["notes"], "bees", { text: "The user keeps bees." });
  await expect(store.delete(["notes"], "bees")).rejects.toThrow("connection broke");
  await store.delete(["notes"], "bees");
  expect(texts(await ana.list())).toEqual([]);
});
