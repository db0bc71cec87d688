import { expect, test } from "vitest";
import { open, storeUrl, texts } from "../support/memory.ts";
import { runSql } from "../support/sql.ts";

const THINGS = ["aisle seats", "green tea", "café tables"];

async function tenant() {
  const memory = await open();
  const claims = THINGS.map((thing) => ({
    role: "tool" as const,
    origin: "crm",
    content: `The user prefers ${thing}.`,
  }));
  for (const subject of ["ana", "bo", "cy"]) await memory.scope({ tenant: "acme", subject }).remember(claims);
  await memory.scope({ tenant: "acme", subject: "quiet" }).remember("I keep bees.");
  const [foreign] = (await memory.scope({ tenant: "rival", subject: "ana" }).remember(claims)).held;
  return { memory, foreign, all: (await memory.review.queue({ tenant: "acme" })).items };
}

test("the queue pages through every subject of one tenant, and finds words", async () => {
  const { memory, all } = await tenant();
  expect(all.map(({ tenant, subject }) => `${tenant}/${subject}`).sort()).toEqual(
    ["ana", "bo", "cy"].flatMap((subject) => THINGS.map(() => `acme/${subject}`)),
  );
  for (const limit of [1, 2, 3, 9]) {
    const pages = [await memory.review.queue({ tenant: "acme", limit })];
    for (let cursor = pages[0].nextCursor; cursor; cursor = pages.at(-1)?.nextCursor)
      pages.push(await memory.review.queue({ tenant: "acme", limit, cursor }));
    expect(pages.flatMap(({ items }) => items)).toEqual(all);
    expect(pages).toHaveLength(Math.ceil(all.length / limit));
  }
  const found = (matching) => memory.review.queue({ tenant: "acme", subject: "bo", matching }).then(texts);
  expect([await found("TABLE cafe"), await found("xqzv")]).toEqual([["The user prefers café tables."], []]);
});

test("a bulk decision goes on past what it cannot decide, and says what became of each", async () => {
  const { memory, all, foreign } = await tenant();
  const [lost, ...rest] = all;
  await memory.scope({ tenant: "acme", subject: lost.subject }).review.approve(lost.id, { reviewer: "kit" });
  const ids = [lost.id, foreign.id, ...rest.map(({ id }) => id), rest[0].id];
  const { decided, failed } = await memory.review.decide({ tenant: "acme", verdict: "rejected", ids, reviewer: "sam" });
  expect(decided).toMatchObject(rest.map(({ id, subject }) => ({ id, subject, status: "rejected" })));
  expect(failed).toMatchObject([
    { id: lost.id, code: "CONFLICT", message: expect.stringContaining("kit has already approved it") },
    { id: foreign.id, code: "NOT_FOUND" },
  ]);
  expect((await memory.review.queue()).items.map(({ tenant }) => tenant)).toEqual(THINGS.map(() => "rival"));
});

test("a bulk decision logs why the store failed, and does not tell its caller", async () => {
  const [url, warnings] = [await storeUrl(), []];
  const memory = await open({ url, notify: ({ message }) => warnings.push(message) });
  const { held } = await memory.scope({ subject: "ana" }).remember({ role: "tool", content: "The user prefers tea." });
  await runSql(url, "update ledger set payload = '{'; update scopes set version = version + 1");
  const { failed } = await memory.review.decide({ verdict: "approved", ids: [held[0].id], reviewer: "sam" });
  expect(failed).toMatchObject([{ code: "STORE_DAMAGED", message: expect.stringContaining("Send it again") }]);
  expect(warnings).toContainEqual(expect.stringContaining("cannot be read"));
});
