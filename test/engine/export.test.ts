import { describe, expect, test, vi } from "vitest";
import { SqlTransaction } from "../../src/adapters/stores/sql/sql-transaction.ts";
import { collect, open, said, texts } from "../support/memory.ts";

const EVERYTHING = { statuses: ["current", "superseded", "disputed", "held", "rejected"] } as const;
const lines = async (memory, reach?) => JSON.parse(JSON.stringify(await collect(memory.export(reach))));

async function lived() {
  const memory = await open();
  const ana = memory.scope({ tenant: "acme", subject: "ana" });
  const { promoted, held } = await ana.remember([
    said("I work at Norvik. My locker word is QUOKKA-77.", "2026-01-01T09:00+02:00", {
      ref: "m1",
      name: "Ana",
      metadata: { a: [1, { b: null }], 7: "x" },
    }),
    said("I keep bees.", "2026-01-02", { ref: "m2", session: "s", expiresAt: "2999-01-01" }),
    { role: "tool", origin: "crm", content: "The user prefers aisle seats on every flight." },
  ]);
  await ana.correct(promoted[0].id, "I work at Quillon.");
  await ana.review.approve(held[0].id, { reviewer: "sam" });
  await ana.share({ with: "team" });
  await ana.recall("Do I keep bees?");
  const beforeErasure = await lines(memory);
  await ana.forget({ memory: promoted[1].id });
  const gone = memory.scope({ subject: "gone" });
  await gone.remember(said("I mend clocks.", "2026-01-01", { ref: "g1" }));
  await gone.forget({ all: true });
  return { memory, ana, beforeErasure };
}

test("export then import loses nothing, and a second import changes nothing", async () => {
  const { memory, ana } = await lived();
  const exported = await lines(memory);
  const copy = await open();
  expect(await copy.restore(exported)).toMatchObject({ scopes: 2, known: 0 });
  expect(await copy.restore(exported)).toMatchObject({ added: 0 });
  expect(await lines(copy)).toEqual(exported);
  expect(await copy.verify()).toEqual(await memory.verify());
  expect(await copy.scope({ tenant: "acme", subject: "ana" }).list(EVERYTHING)).toEqual(await ana.list(EVERYTHING));
  const again = await copy.scope({ subject: "gone" }).remember(said("I mend clocks.", "2026-01-01", { ref: "g1" }));
  expect(again.evidence[0].status).toBe("erased");
});

test("an older export does not revive what was erased, and a newer one carries the erasure along", async () => {
  const { memory, ana, beforeErasure } = await lived();
  await memory.restore(beforeErasure);
  expect(JSON.stringify(await lines(memory))).not.toContain("QUOKKA");

  const stale = await open();
  await stale.restore(beforeErasure);
  await stale.restore(await lines(memory));
  expect(JSON.stringify(await lines(stale))).not.toContain("QUOKKA");
  expect(texts(await stale.scope({ tenant: "acme", subject: "ana" }).list())).toEqual(texts(await ana.list()));
  expect((await stale.verify()).ok).toBe(true);
});

test("one subject can move to another name, beside what is there", async () => {
  const { memory, ana } = await lived();
  const bo = memory.scope({ tenant: "acme", subject: "bo" });
  await bo.remember("I sail a dinghy.");
  await memory.restore(await lines(memory, { tenant: "acme", subject: "ana" }), { subject: "bo" });
  expect(texts(await bo.list())).toEqual([...texts(await ana.list()), "I sail a dinghy."]);
  expect((await memory.verify()).ok).toBe(true);
  await expect(memory.restore(await lines(memory), { subject: "bo" })).rejects.toThrow(/several subjects/);
});

test.each([
  ["cut off", (all) => all.slice(0, 4), /cut off/],
  ["edited", (all) => JSON.parse(JSON.stringify(all).replace("bees", "wasps")), /altered/],
  ["missing a line", (all) => all.toSpliced(3, 1), /missing/],
  ["something else", () => [{ role: "user" }], /header/],
  ["from a later version", (all) => [{ ...all[0], version: 99 }], /Upgrade/],
])("an export that is %s is refused whole", async (_, spoil, message) => {
  const { memory } = await lived();
  const copy = await open();
  await expect(copy.restore(spoil(await lines(memory, { tenant: "acme" })))).rejects.toThrow(message);
  expect((await copy.stats()).entries).toBe(0);
});

test("an imported rollback leaves the store's own later writes alone", async () => {
  const [source, copy] = [await open(), await open()];
  const [there, here] = [source, copy].map((memory) => memory.scope({ subject: "ana" }));
  const { seq } = await there.remember("I keep bees.");
  await there.remember("I like figs.");
  await copy.restore(await lines(source));
  await here.remember("I'm allergic to walnuts.");
  await there.rollback({ seq });
  await copy.restore(await lines(source));
  expect(texts(await here.list())).toEqual(["I'm allergic to walnuts.", "I keep bees."]);
});

test("an entry that was erased while the export ran is not imported", async () => {
  const memory = await open();
  const ana = memory.scope({ subject: "ana" });
  const { evidence } = await ana.remember("My locker word is QUOKKA-77.");
  const early = await lines(memory);
  await ana.forget({ evidence: evidence[0].id });
  const straddling = (await lines(memory)).map((line) => early.find(({ id }) => id && id === line.id) ?? line);
  const copy = await open();
  await copy.restore(straddling);
  expect(JSON.stringify(await lines(copy))).not.toContain("QUOKKA");
  expect((await copy.verify()).ok).toBe(true);
});

test("an imported consent or grant does not undo a later withdrawal", async () => {
  const [old, memory] = [await open({ clock: () => 1000 }), await open({ clock: () => 2000 })];
  for (const [store, withdraw] of [
    [old, false],
    [memory, true],
  ] as const) {
    await store.scope({ subject: "ana" }).consent({ purpose: "marketing", withdraw });
    await store.scope({ subject: "ana" }).share({ with: "team", withdraw });
  }
  const withdrawn = await memory.scope({ subject: "ana" }).permissions();
  await memory.restore(await lines(old));
  expect(await memory.scope({ subject: "ana" }).permissions()).toEqual(withdrawn);
});

test("the erasure of a subject reaches its copy in another tenant, name and all", async () => {
  const [memory, copy] = [await open(), await open()];
  await memory.scope({ subject: "odile" }).remember("I keep bees.");
  await copy.restore(await lines(memory), { tenant: "acme" });
  await memory.scope({ subject: "odile" }).forget({ all: true });
  await copy.restore(await lines(memory), { tenant: "acme" });
  expect(JSON.stringify(await lines(copy))).not.toMatch(/bees|odile/);
  expect((await copy.verify()).ok).toBe(true);
});

test("restore takes lines of text too, and says so when given a path", async () => {
  const { memory } = await lived();
  const copy = await open();
  await copy.restore((await lines(memory)).map((line) => JSON.stringify(line)));
  expect((await copy.stats()).entries).toBe((await memory.stats()).entries);
  await expect(copy.restore("export.jsonl")).rejects.toThrow("not a path or bytes");
});

describe("erasures of parts of a message", () => {
  async function twins() {
    const stores = [await open(), await open()];
    const [a, b] = stores.map((store) => store.scope({ subject: "ana" }));
    const { promoted } = await a.remember("I live in Lisbon. I'm allergic to peanuts. I work at Norvik.");
    const sync = async () => {
      await stores[1].restore(await lines(stores[0]));
      expect((await stores[1].verify()).ok).toBe(true);
      return texts(await b.list());
    };
    await sync();
    return { a, b, sync, lisbon: promoted[0].id, norvik: promoted[2].id };
  }

  test("follow one another into a copy, and take nothing else", async () => {
    const { a, sync, lisbon, norvik } = await twins();
    await a.forget({ memory: lisbon });
    expect(await sync()).toHaveLength(2);
    await a.forget({ memory: norvik });
    expect(await sync()).toEqual(["I'm allergic to peanuts."]);
    expect(await sync()).toEqual(["I'm allergic to peanuts."]);
  });

  test("add up with the copy's own", async () => {
    const { a, b, sync, lisbon, norvik } = await twins();
    await a.forget({ memory: lisbon });
    await b.forget({ memory: norvik });
    expect(await sync()).toEqual(["I'm allergic to peanuts."]);
    await a.forget({ all: true });
    expect(await sync()).toEqual([]);
  });
});

test("an imported rollback is refused if it would undo the store's own messages, and the remedy works", async () => {
  const [theirs, ours, merged] = [await open(), await open(), await open()];
  const ana = (memory) => memory.scope({ subject: "ana" });
  const { seq } = await ana(theirs).remember("I live in Lisbon.");
  await ana(theirs).remember("I like jazz.");
  await ours.restore(await lines(theirs));
  const { promoted } = await ana(ours).remember("I am allergic to peanuts. My dog is called Rex.");
  await ana(ours).forget({ memory: promoted[1].id });
  await ana(theirs).remember("I own a boat.");
  await ana(theirs).rollback({ seq });
  const before = await lines(ours);
  await expect(ours.restore(await lines(theirs))).rejects.toMatchObject({ code: "CONFLICT" });
  expect(await lines(ours)).toEqual(before);
  for (const source of [theirs, ours]) await merged.restore(await lines(source));
  expect(texts(await ana(merged).list())).toEqual(["I am allergic to peanuts.", "I live in Lisbon."]);
});

test("an import that failed while building brings its verdicts and usage when it is run again", async () => {
  const compare = async (pairs) => pairs.map(() => ({ relation: "replaces", probability: 0.99 }));
  const source = await open({ comparer: { id: "sure", compare } });
  for (const text of ["I drink coffee every day.", "Coffee is behind me, thank goodness."])
    await source.scope({ subject: "ana" }).remember(text);
  await source.scope({ subject: "ana" }).search("coffee");
  const exported = await lines(source);
  const copy = await open();
  vi.spyOn(SqlTransaction.prototype, "addMemories").mockRejectedValueOnce(new Error("The disk is full."));
  await expect(copy.restore(exported)).rejects.toThrow("disk is full");
  await copy.restore(exported);
  const superseded = await copy.scope({ subject: "ana" }).list({ statuses: ["superseded"] });
  expect(texts(superseded)).toEqual(["I drink coffee every day."]);
  expect(await lines(copy)).toEqual(exported);
});
