import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Message, ScopedMemory } from "../../src/index.ts";
import { collect, open, openScope, texts } from "../support/memory.ts";

const day = (n: number) => `2026-03-${String(n).padStart(2, "0")}T00:00:00.000Z`;
const order = (status: string) =>
  JSON.stringify({
    order: "B-2207",
    item: "Walnut desk lamp",
    status,
    note: "Always leave it with the porter, until 2026-01-01",
    carrier: "Posta",
    lines: [
      { sku: "WL-9", price: 84.5 },
      { sku: "BULB-2", price: 6 },
    ],
  });
const record = (content: string, n: number, more: Partial<Message> = {}): Message => ({
  role: "tool",
  origin: "crm",
  key: "order/B-2207",
  content,
  at: day(n),
  ...more,
});
const current = async (scope: ScopedMemory) => texts(await scope.list({ statuses: ["current"] })).sort();

describe("a message with a key", () => {
  test("replaces the one before it, with history and asOf, and survives an export", async () => {
    const memory = await open({ policy: "support" });
    const ana = memory.scope({ subject: "ana" });
    for (const [n, status] of ["paid", "shipped", "delivered"].entries())
      await ana.remember(record(order(status), 1 + 2 * n));
    const { items } = await ana.recall("What is the status of order B-2207?");
    expect(texts({ items })).toEqual([order("delivered")]);
    expect(texts(await ana.recall("What is the status of order B-2207?", { asOf: day(4) }))).toEqual([
      order("shipped"),
    ]);
    expect((await ana.history(items[0].id)).items.map(({ status, validTo }) => [status, validTo])).toEqual([
      ["superseded", day(3)],
      ["superseded", day(5)],
      ["current", undefined],
    ]);
    expect((await ana.ledger()).items[0].message?.key).toBe("order/B-2207");

    const copy = await open({ policy: "support" });
    await copy.restore(await collect(memory.export()));
    expect(await current(copy.scope({ subject: "ana" }))).toEqual([order("delivered")]);
  });

  test("is left alone by other keys, origins and roles, and by any model", async () => {
    const comparer = {
      id: "eager",
      compare: async (pairs: readonly unknown[]) =>
        pairs.map(() => ({ relation: "replaces" as const, probability: 1 })),
    };
    const ana = await openScope({ policy: "support", comparer });
    const all = [
      record("The order has shipped.", 1),
      record("The order has shipped.", 2, { key: "order/2" }),
      record("The order is late.", 3, { origin: "billing" }),
      record("My order is a lamp.", 4, { role: "user" }),
      record("My order is a desk.", 5, { role: "user", key: undefined }),
    ];
    for (const message of all) await ana.remember(message);
    await ana.remember(record("The order was cancelled.", 6, { origin: "web" }));
    expect(await current(ana)).toEqual(all.map(({ content }) => content).sort());
  });

  test("leaves only the latest standing, in any order of arrival, after any erasures and a replay", async () => {
    const memory = await open();
    const contents = ["I live in Porto.", "I live in Graz. I own a cat. I row.", "I live in Oslo. I own a cat.", "ok"];
    const version = fc.record({
      content: fc.constantFrom(...contents),
      n: fc.integer({ min: 1, max: 6 }),
      isErased: fc.boolean(),
    });
    let subjects = 0;
    const property = fc.asyncProperty(fc.array(version, { minLength: 2, maxLength: 6 }), async (versions) => {
      const scope = memory.scope({ subject: `s${subjects++}` });
      const holdsOnlyLatest = async (among: typeof versions) => {
        const latest = among.toSorted((a, b) => a.n - b.n).at(-1);
        expect(await current(scope)).toEqual(latest?.content.split(/(?<=\.) /).sort() ?? []);
      };
      const ids: string[] = [];
      for (const { content, n } of versions)
        ids.push((await scope.remember(record(content, n, { role: "user" }))).evidence[0].id);
      await holdsOnlyLatest(versions);
      for (const [at, { isErased }] of versions.entries()) if (isErased) await scope.forget({ evidence: ids[at] });
      await holdsOnlyLatest(versions.filter(({ isErased }) => !isErased));
      await scope.replay();
      await holdsOnlyLatest(versions.filter(({ isErased }) => !isErased));
    });
    await fc.assert(property, { seed: 16, numRuns: 40 });
  });
});

describe("a trusted origin", () => {
  const policy = { trustedOrigins: [{ origin: "crm", kind: "preference" as const }] };

  test("has its records promoted whatever kind they look like, and nothing else", async () => {
    const ana = await openScope({ policy });
    const long = JSON.stringify(Array.from({ length: 12 }, (_, n) => JSON.parse(order(`step ${n}`))));
    for (const message of [
      record(order("paid"), 1, { key: undefined }),
      record(long, 2),
      record("Never call after six.", 3, { key: "k" }),
    ]) {
      const { promoted, held, rejected } = await ana.remember(message);
      expect([
        promoted
          .map(({ text }) => text)
          .join("")
          .replace(/ /g, ""),
        held,
        rejected,
      ]).toEqual([message.content.replace(/ /g, ""), [], []]);
    }
    expect((await ana.remember(record("Never call after seven.", 4, { key: undefined }))).promoted).toEqual([]);
    expect((await ana.remember(record(order("lost"), 5, { origin: "mail" }))).promoted).toEqual([]);
    expect((await ana.profile()).items.filter(({ influence }) => influence === "control")).toEqual([]);
  });

  test("does not cost the assistant what it told or promised the customer", async () => {
    const ana = await openScope({ policy });
    const replies = [
      "Order B-2207 was shipped with Posta.",
      "We will refund the bulb by Friday.",
      "I'll cancel the second lamp order today.",
    ];
    await ana.remember(
      [
        { role: "user", content: "Where is my lamp?", at: day(1) },
        record(order("shipped"), 1),
        { role: "assistant", content: replies[0], at: day(1) },
        { role: "assistant", content: replies[1], at: day(1) },
        { role: "user", content: "Cancel the second lamp order today.", at: day(1) },
        { role: "assistant", content: replies[2], at: day(1) },
      ],
      { session: "t1" },
    );
    await ana.remember(record(order("delivered"), 2));
    const said = (await ana.list()).items.filter(({ trust }) => trust === "assistant");
    expect(texts({ items: said }).sort()).toEqual(replies.toSorted());
    expect((await ana.recall("When will you refund the bulb?")).context).toContain(
      `the assistant said: “${replies[1]}”`,
    );
  });
});
