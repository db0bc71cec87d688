import { expect, test } from "vitest";
import { MemvouchError } from "../../src/index.ts";
import { open, openScope, storeUrl, texts, wordEmbedder } from "../support/memory.ts";

function counting(embedder) {
  const passages: string[] = [];
  return {
    passages,
    id: embedder.id,
    embed(batch, purpose) {
      if (purpose === "passage") passages.push(...batch);
      return embedder.embed(batch);
    },
  };
}

test("another embedder is refused before any write, until the store is reindexed", async () => {
  const url = await storeUrl();
  await (await openScope({ url, embedder: wordEmbedder("four", 4) })).remember("I keep bees.");
  for (const id of ["eight", "another eight"]) {
    const memory = await open({ url, embedder: wordEmbedder(id, 8) });
    const ana = memory.scope({ subject: "ana" });
    const mismatch = { code: "EMBEDDER_MISMATCH", message: expect.stringContaining("reindex") };
    await expect(ana.remember("I mend clocks.")).rejects.toMatchObject(mismatch);
    await expect(ana.search("bees")).rejects.toMatchObject(mismatch);
    await expect(memory.scope({ subject: "new" }).remember("I mend clocks.")).rejects.toMatchObject(mismatch);
    expect(await memory.reindex()).toEqual({ embedder: id, embedded: 1 });
    expect(await memory.reindex()).toEqual({ embedder: id, embedded: 0 });
    expect(texts(await ana.list())).toEqual(["I keep bees."]);
    expect(texts(await ana.search("bees"))).toEqual(["I keep bees."]);
  }
});

test("an embedder that changes its size under one id loses no write", async () => {
  const url = await storeUrl();
  await (await openScope({ url, embedder: wordEmbedder("same", 4) })).remember("I keep bees.");
  const memory = await open({ url, embedder: wordEmbedder("same", 8) });
  const ana = memory.scope({ subject: "ana" });
  await expect(ana.remember("I mend clocks.")).rejects.toThrow(/4 dimensions.*8 dimensions/);
  await memory.reindex();
  expect(texts(await ana.list())).toEqual(["I mend clocks.", "I keep bees."]);
});

test("without its model a store warns once, uses keywords, and embeds the backlog later", async () => {
  let isReachable = false;
  const embedder = counting(wordEmbedder());
  const warnings: string[] = [];
  const ana = await openScope({
    embedder: {
      id: embedder.id,
      embed: async (batch, purpose) => {
        if (!isReachable) throw new MemvouchError("MODEL_UNAVAILABLE", "The hub is out of reach.");
        return embedder.embed(batch, purpose);
      },
    },
    notify: (notice) => notice.type === "warning" && warnings.push(notice.message),
  });
  await ana.remember("I keep bees.");
  await ana.remember("I mend clocks.");
  expect(texts(await ana.search("bees"))[0]).toBe("I keep bees.");
  expect(warnings).toEqual([expect.stringMatching(/out of reach.*keywords/)]);

  isReachable = true;
  await ana.search("bees");
  await ana.search("clocks");
  expect(embedder.passages).toEqual([expect.stringContaining("bees"), expect.stringContaining("clocks")]);
});

test.each([
  ["too few vectors", async () => []],
  ["NaN", async (batch) => batch.map(() => [Number.NaN, 1])],
])("an embedder that returns %s costs no memory", async (_, embed) => {
  const warnings = [];
  const ana = await openScope({ embedder: { id: "broken", embed }, notify: (notice) => warnings.push(notice) });
  await ana.remember("I keep bees.");
  expect(texts(await ana.search("bees"))).toEqual(["I keep bees."]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining("finite numbers") }]);
});

test("replay calls no model", async () => {
  const embedder = counting(wordEmbedder());
  const ana = await openScope({ embedder });
  await ana.remember("I keep bees. I mend clocks.");
  const before = await ana.search("bees", { now: "2030-01-01" });
  embedder.passages.length = 0;
  expect(await ana.replay()).toEqual({ changes: [], applied: true });
  expect((await ana.search("bees", { now: "2030-01-01" })).items).toEqual(before.items);
  expect(embedder.passages).toEqual([]);
});
