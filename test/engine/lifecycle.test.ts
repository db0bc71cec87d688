import { expect, test } from "vitest";
import { open, said, texts } from "../support/memory.ts";

async function withClock(policy) {
  let now = Date.parse("2026-01-01");
  const memory = await open({ policy, clock: () => now });
  const wait = (days: number) => {
    now += days * 86_400_000;
  };
  return { memory, ana: memory.scope({ subject: "ana" }), wait };
}

test("unused memory is hidden, then archived, and can be brought back; constraints stay", async () => {
  const { ana, wait } = await withClock({ lifecycle: { hideAfterDays: 30, archiveAfterDays: 90 } });
  const { promoted } = await ana.remember("My bicycle is a Velorna. I'm allergic to walnuts.");
  wait(40);
  expect(await ana.maintain({ dryRun: true })).toMatchObject({ moved: { hidden: 1 }, applied: false });
  expect((await ana.recall("What is my bicycle?")).context).toContain("Velorna");
  wait(70);
  await ana.maintain();
  expect((await ana.recall("What is my bicycle?")).context).not.toContain("Velorna");
  expect(texts(await ana.search("bicycle"))[0]).toContain("Velorna");

  wait(1000);
  expect((await ana.maintain()).moved).toMatchObject({ archived: 1 });
  expect(texts(await ana.search("bicycle walnuts"))).toEqual(["I'm allergic to walnuts."]);
  expect(texts(await ana.list({ shelves: ["archived"] }))).toEqual(["My bicycle is a Velorna."]);
  await ana.unarchive(promoted[0].id);
  await ana.maintain();
  expect((await ana.recall("What is my bicycle?")).context).toContain("Velorna");
});

test("use delays archiving in its own scope only, and never raises trust", async () => {
  const { memory, ana, wait } = await withClock({ lifecycle: { archiveAfterDays: 30 } });
  const bo = memory.scope({ subject: "bo" });
  const tip = { role: "assistant" as const, content: "The Velorna bicycle takes 28 mm tyres." };
  const { id } = (await ana.remember(tip)).promoted[0];
  await bo.remember(tip);
  for (let time = 0; time < 5; time++)
    expect((await ana.recall("What tyres did you say the Velorna takes?")).items).toHaveLength(1);
  wait(45);
  expect((await ana.maintain()).moved.archived).toBe(0);
  expect((await bo.maintain()).moved.archived).toBe(1);
  expect((await ana.get(id))?.trust).toBe("assistant");
});

test("the active set stays within its limit with no one running maintenance", async () => {
  const { ana, wait } = await withClock({ lifecycle: { activeLimit: 10 } });
  await ana.remember("I'm allergic to walnuts.");
  for (let day = 0; day < 30; day++) {
    wait(1);
    await ana.remember(`Parcel P${day} arrived in good shape.`);
    expect((await ana.list({ shelves: ["active"] })).items.length).toBeLessThanOrEqual(10);
  }
  expect(texts(await ana.list({ shelves: ["active"] }))).toEqual(
    expect.arrayContaining(["I'm allergic to walnuts.", "Parcel P29 arrived in good shape."]),
  );
  expect((await ana.list()).items).toHaveLength(31);
});

test("a large excess is archived by several entries, oldest first", async () => {
  const { ana } = await withClock({ lifecycle: { activeLimit: 10 } });
  const parcels = Array.from({ length: 1100 }, (_, n) => `Parcel P${n} arrived in good shape.`);
  await ana.remember(parcels.join(" "));
  expect((await ana.ledger({ types: ["shelving"] })).items).toHaveLength(2);
  expect(texts(await ana.list({ shelves: ["active"] })).sort()).toEqual(parcels.slice(-9));
});

test("a write past the limit archives down to nine tenths of it, and leaves the rest to maintenance", async () => {
  const { ana, wait } = await withClock({ lifecycle: { activeLimit: 10, hideAfterDays: 30 } });
  const shelved = async (shelf) => texts(await ana.list({ shelves: [shelf] }));
  const parcel = (day: number) => `Parcel P${day} arrived in good shape.`;
  const ids: string[] = [];
  for (let day = 0; day < 11; day++) {
    expect(await shelved("archived")).toEqual([]);
    wait(1);
    ids.push((await ana.remember(parcel(day))).promoted[0].id);
  }
  expect(await shelved("archived")).toEqual([parcel(1), parcel(0)]);
  expect((await ana.maintain()).moved).toEqual({ active: 0, compressed: 0, hidden: 0, archived: 0 });

  await ana.forget({ memory: ids[10] });
  expect(await shelved("archived")).toHaveLength(2);
  expect((await ana.maintain()).moved.active).toBe(1);
  expect(await shelved("archived")).toEqual([parcel(0)]);

  wait(40);
  await ana.remember(parcel(11));
  expect(await shelved("hidden")).toEqual([]);
  expect((await ana.maintain()).moved.hidden).toBe(8);
});

test("an archived update still retires what it replaced", async () => {
  const { ana, wait } = await withClock({ lifecycle: { archiveAfterDays: 30 } });
  await ana.remember(said("I now work at Quillon.", "2025-06-01"));
  wait(40);
  await ana.remember(said("I work at Norvik.", "2025-01-01"));
  expect((await ana.maintain()).moved.archived).toBe(1);
  expect((await ana.recall("Where do I work?")).context).not.toContain("Norvik");
});

test("repeats are compressed, and keep all their sources", async () => {
  const { ana } = await withClock({});
  await ana.remember(["01", "02", "03", "04"].map((month) => said("I keep bees.", `2025-${month}-01`)));
  expect((await ana.maintain()).moved.compressed).toBe(2);
  const { items } = await ana.search("bees");
  expect(items).toHaveLength(1);
  expect(items[0].sources).toHaveLength(4);
});

test("what is past retention is withheld at once, and erased by maintenance", async () => {
  const { memory, ana, wait } = await withClock({ retention: [{ classification: "health", days: 7 }] });
  await ana.remember("I keep bees. I take insulin for my diabetes.");
  wait(8);
  expect(texts(await ana.list())).toEqual(["I keep bees."]);
  expect((await ana.maintain()).erased).toBe(1);
  for await (const line of memory.export()) expect(JSON.stringify(line)).not.toContain("insulin");
  expect(texts(await ana.list())).toEqual(["I keep bees."]);
});

test("writes that pass the limit together archive each memory once", async () => {
  const { ana } = await withClock({ lifecycle: { activeLimit: 5 } });
  await Promise.all(Array.from({ length: 10 }, (_, n) => ana.remember(`Parcel P${n} arrived in good shape.`)));
  const archived = (await ana.ledger({ types: ["shelving"] })).items.flatMap(({ detail }) => detail.memories);
  expect(archived).toHaveLength(5);
  expect((await ana.list({ shelves: ["active"] })).items).toHaveLength(5);
});
