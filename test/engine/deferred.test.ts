import { expect, onTestFinished, test, vi } from "vitest";
// The builder's thread runs compiled code.
import { LIMITS, openMemory } from "../../dist/index.js";
import { said, storeUrl, texts, wordEmbedder } from "../support/memory.ts";
import { scriptedComparer, scriptedLanguageModel } from "../support/models.ts";

/** A deferred store whose embedder holds passages back until it is let go, and notes the order in which they come. */
async function held(url: string) {
  let letGo = () => {};
  const going = new Promise<void>((resolve) => (letGo = resolve));
  const batches: string[][] = [];
  const embed = async (batch, purpose) => {
    if (purpose === "passage") {
      batches.push([...batch]);
      await going;
    }
    return wordEmbedder().embed(batch);
  };
  const memory = await openMemory({ url, deferred: true, embedder: { id: "held", embed }, comparer: false });
  onTestFinished(() => {
    letGo();
    return memory.close();
  });
  return { memory, letGo, batches };
}

test("the builder's thread reaches the comparer and the language model", async () => {
  const comparer = scriptedComparer({
    "I'm married. => The divorce came through.": { relation: "replaces", probability: 0.6 },
  });
  const llm = scriptedLanguageModel('{"earlierIs":"no longer true"}');
  const memory = await openMemory({ url: await storeUrl(), deferred: true, embedder: false, comparer, llm });
  onTestFinished(() => memory.close());
  const ana = memory.scope({ subject: "ana" });
  const { seq } = await ana.remember([
    said("I'm married.", "2026-01-01"),
    said("The divorce came through.", "2026-06-01"),
  ]);
  const { items } = await ana.search("married", { afterSeq: seq, timeoutMs: 120_000 });
  expect(items.map(({ status }) => status)).toEqual(["current", "superseded"]);
});

const parcels = (count: number, mark: string) =>
  Array.from({ length: count }, (_, n) => said(`Parcel ${mark}${n} arrived.`, "2026-01-01"));
const SURELY = { timeoutMs: 120_000 };

test.each([
  ["a shared store", storeUrl],
  ["a store in memory", async () => ":memory:"],
])(
  "in %s, a write is acknowledged while the model hangs, and each read states how fresh it must be",
  async (_, url) => {
    const { memory, letGo } = await held(await url());
    const ana = memory.scope({ subject: "ana" });
    const receipt = await ana.remember("I keep bees.");
    expect(receipt).toMatchObject({ deferred: true, evidence: [{ status: "stored" }], promoted: [] });
    expect(await ana.search("bees")).toMatchObject({ items: [], staleness: { entries: 1 } });
    expect(await ana.search("bees", { maxLagMs: 3_600_000 })).toMatchObject({ items: [] });
    expect((await memory.stats()).unbuiltEntries).toBe(1);
    for (const need of [{ afterSeq: receipt.seq }, { maxLagMs: 0 }]) {
      await expect(ana.recall("bees", { ...need, timeoutMs: 20 })).rejects.toMatchObject({ code: "TIMED_OUT" });
    }
    letGo();
    const fresh = await ana.search("bees", { afterSeq: receipt.seq, ...SURELY });
    expect([texts(fresh), fresh.staleness]).toEqual([["I keep bees."], { entries: 0, ms: 0 }]);
    expect((await ana.remember("I mend clocks.", { wait: true })).promoted).toHaveLength(1);
  },
);

test("a small tenant does not wait behind a large one", async () => {
  const { memory, letGo, batches } = await held(await storeUrl());
  for (const subject of ["a", "b", "c"])
    await memory.scope({ tenant: "large", subject }).remember(parcels(300, subject));
  const small = memory.scope({ tenant: "small", subject: "ana" });
  const { seq } = await small.remember("I keep bees.");
  letGo();
  await small.search("bees", { afterSeq: seq, ...SURELY });
  expect(batches.findIndex(([text]) => text.includes("bees"))).toBeLessThanOrEqual(1);
});

test("a full queue refuses that tenant's writes, and no other's", async () => {
  const { memory } = await held(await storeUrl());
  const ana = memory.scope({ tenant: "large", subject: "ana" });
  for (let sent = 0; sent < LIMITS.deferredEntries; sent += LIMITS.messagesPerCall)
    await ana.remember(parcels(LIMITS.messagesPerCall, "P"));
  await expect(ana.remember("One more.")).rejects.toMatchObject({ code: "BUSY" });
  expect((await memory.scope({ subject: "bo" }).remember("I keep bees.")).deferred).toBe(true);
});

test("two servers share the queue, and embed nothing twice", async () => {
  const url = await storeUrl();
  const servers = [await held(url), await held(url)];
  for (const subject of ["a", "b", "c", "d"]) await servers[0].memory.scope({ subject }).remember(parcels(20, subject));
  await vi.waitUntil(() => servers.every(({ batches }) => batches.length > 0), { timeout: SURELY.timeoutMs });
  for (const { letGo } of servers) letGo();
  for (const subject of ["a", "b", "c", "d"])
    await servers[1].memory.scope({ subject }).search("parcel", { maxLagMs: 0, ...SURELY });
  expect(servers.flatMap(({ batches }) => batches.flat())).toHaveLength(80);
  expect((await servers[0].memory.stats()).memories.promoted).toBe(80);
});
