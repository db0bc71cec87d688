import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { expect, test } from "vitest";
import { open, storeUrl } from "../support/memory.ts";

/** `npm run test:kill` does 200. */
const ROUNDS = Number(process.env.MEMVOUCH_TEST_KILLS ?? 3);

async function write(url: string, name: string, count: number, killAfter = Infinity) {
  const child = spawn(process.execPath, ["test/support/writer.mjs", url, name, String(count)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const acknowledged: string[] = [];
  for await (const ref of createInterface(child.stdout))
    if (acknowledged.push(ref) === killAfter) child.kill("SIGKILL");
  const [code] = await closed;
  return { acknowledged, code };
}

async function refsIn(memory) {
  const refs = [];
  let cursor: string | undefined;
  do {
    const page = await memory.scope({ subject: "ana" }).list({ limit: 1000, cursor });
    refs.push(...page.items.flatMap(({ sources }) => sources.map(({ ref }) => ref)));
    cursor = page.nextCursor;
  } while (cursor);
  return refs;
}

test("every acknowledged write survives kill -9", { timeout: ROUNDS * 60_000 }, async () => {
  const url = await storeUrl();
  const acknowledged = [];
  for (const [round, killAfter] of fc.sample(fc.integer({ min: 1, max: 30 }), { seed: 7, numRuns: ROUNDS }).entries()) {
    const result = await write(url, `R${round}`, 100_000, killAfter);
    expect(result.code).toBeNull();
    acknowledged.push(...result.acknowledged);
  }
  // Late enough that what the last writer left unbuilt counts as abandoned.
  const memory = await open({ url, clock: () => Date.now() + 60_000 });
  const refs = await refsIn(memory);
  expect(refs).toEqual(expect.arrayContaining(acknowledged));
  expect(new Set(refs).size).toBe(refs.length);
  expect((await memory.verify()).ok).toBe(true);
  expect((await memory.stats()).unbuiltEntries).toBe(0);
});

test("eight processes that start at once share a new store, and each sees the others' writes", async () => {
  const url = await storeUrl();
  const writing = Promise.all([..."ABCDEFFF"].map((name) => write(url, name, 15)));
  const memory = await open({ url });
  await refsIn(memory);
  expect((await writing).map(({ code }) => code)).toEqual(new Array(8).fill(0));
  expect(await refsIn(memory)).toHaveLength(90);
  expect(await memory.verify()).toMatchObject({ ok: true, scopes: [{ entries: 90 }] });
});
