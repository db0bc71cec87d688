import { expect, test } from "vitest";
import { collect, open, openScope, said, wordEmbedder } from "../support/memory.ts";
import { scriptedComparer } from "../support/models.ts";

const [LEEDS, YORK] = ["I live in Leeds.", "I live in York."];
const statuses = async (scope) =>
  Object.fromEntries((await scope.list()).items.map((item) => [item.text, item.status]));

async function atOdds(probability: number) {
  const comparer = {
    ...scriptedComparer(),
    compare: async (pairs) =>
      pairs.map(({ earlier, later }) => ({
        relation: earlier.text === LEEDS && later.text.includes(YORK) ? "replaces" : "unrelated",
        probability,
      })),
  };
  const memory = await open({ comparer, embedder: wordEmbedder() });
  const ana = memory.scope({ subject: "ana" });
  const { promoted, seq } = await ana.remember([said(LEEDS, "2026-01-01"), said(`${YORK} I keep bees.`, "2026-02-01")]);
  const [leeds, york, bees] = promoted.map(({ id }) => id);
  return { memory, ana, seq, leeds, york, bees };
}

test.each([
  [0.99, "replaced", "leeds", "both", "current", "current"],
  [0.99, "replaced", "leeds", "this", "current", "superseded"],
  [0.6, "disputed", "york", "both", "current", "current"],
  [0.6, "disputed", "leeds", "this", "current", "superseded"],
  [0.6, "disputed", "york", "this", "superseded", "current"],
])("at %s one is %s; %s, keeping %s, lasts", async (probability, relation, which, keep, ofLeeds, ofYork) => {
  const { memory, ana, leeds, york, bees } = await atOdds(probability);
  expect((await ana.revisions()).items).toMatchObject([{ relation, memory: { text: LEEDS }, by: { text: YORK } }]);
  const [id, other] = which === "leeds" ? [leeds, york] : [york, leeds];
  await ana.resolve(id, { other, keep, actor: { id: "sam" } });
  expect((await ana.ledger()).items[0]).toMatchObject({
    type: "review",
    detail: { reviewer: "sam", resolves: { keep } },
  });

  const resolved = { [LEEDS]: ofLeeds, [YORK]: ofYork };
  for (const step of [() => {}, () => ana.rejudge(), () => ana.replay(), () => ana.forget({ memory: bees })]) {
    await step();
    expect(await statuses(ana)).toMatchObject(resolved);
  }
  const copy = await open();
  await copy.restore(await collect(memory.export()));
  expect(await statuses(copy.scope({ subject: "ana" }))).toMatchObject(resolved);
});

test("a resolution can be rolled back, and is refused for two that are not at odds", async () => {
  const { ana, seq, leeds, york, bees } = await atOdds(0.99);
  await expect(ana.resolve(leeds, { other: bees, keep: "this" })).rejects.toMatchObject({ code: "CONFLICT" });
  await ana.resolve(leeds, { other: york, keep: "both" });
  expect((await ana.revisions()).items).toEqual([]);
  await expect(ana.resolve(york, { other: leeds, keep: "this" })).rejects.toMatchObject({ code: "CONFLICT" });
  await ana.rollback({ seq });
  expect(await statuses(ana)).toMatchObject({ [LEEDS]: "superseded" });
});

test("a memory that is in doubt only for resting on a changed one can be upheld", async () => {
  const ana = await openScope();
  const commute = "My commute to Norvik takes an hour.";
  await ana.remember([
    said("I work at Norvik.", "2026-01-01"),
    said(commute, "2026-01-05"),
    said("I now work at Quillon.", "2026-02-01"),
  ]);
  const [{ memory, by }] = (await ana.revisions()).items;
  expect(memory).toMatchObject({ text: commute, status: "disputed" });
  const { items } = await ana.resolve(memory.id, { other: by.id, keep: "both" });
  expect(items).toMatchObject([{ text: commute, status: "current" }, { status: "current" }]);
});

test("a filtered list still shows a dispute with a memory that the filter leaves out", async () => {
  const { ana } = await atOdds(0.6);
  expect((await ana.list({ until: "2026-01-15" })).items).toMatchObject([{ text: LEEDS, status: "disputed" }]);
});
