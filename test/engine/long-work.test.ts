import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { open, openScope, storeUrl, texts } from "../support/memory.ts";

test("a sentence that is said 16,000 times is one memory", async () => {
  const ana = await openScope();
  const { promoted } = await ana.remember("I like tea. ".repeat(16_000));
  expect(new Set(promoted.map(({ id }) => id)).size).toBe(1);
  expect(texts(await ana.list())).toEqual(["I like tea."]);
  expect(texts(await ana.profile())).toEqual(["I like tea."]);
  expect(texts(await ana.history(promoted[0].id))).toEqual(["I like tea."]);
  expect((await ana.replay({ dryRun: true })).changes).toEqual([]);
});

test("another tenant is served during a dry run of replay", async () => {
  const url = await storeUrl();
  const writer = await open({ url });
  const parcels = Array.from({ length: 1000 }, (_, n) => ({ role: "user" as const, content: `Parcel P${n} arrived.` }));
  await writer.scope({ subject: "ana" }).remember(parcels);
  const memory = await open({ url });
  const [ana, bo] = [memory.scope({ subject: "ana" }), memory.scope({ tenant: "rival", subject: "bo" })];
  await bo.remember("I keep bees.");
  expect((await ana.list({ limit: 1000 })).items).toHaveLength(1000);

  let isDone = false;
  const replaying = ana.replay({ dryRun: true }).finally(() => {
    isDone = true;
  });
  let served = 0;
  for (; !isDone; await nextTurn()) served += (await bo.list()).items.length;
  expect((await replaying).changes).toEqual([]);
  // A replay that never paused would let in only the calls that began before its work did.
  expect(served).toBeGreaterThan(2);
});
