import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { open, storeUrl } from "../support/memory.ts";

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
  const { items } = await memory.scope({ subject: "ana" }).list({ limit: 1000 });
  return items.flatMap(({ sources }) => sources.map(({ ref }) => ref));
}

test("every acknowledged write survives kill -9", async () => {
  const url = await storeUrl();
  const acknowledged = [];
  for (const [round, killAfter] of [1, 13, 32].entries()) {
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

test("processes that start at once share a new store, and each sees the others' writes", async () => {
  const url = await storeUrl();
  const writing = Promise.all(["A", "B", "C", "C"].map((name) => write(url, name, 25)));
  const memory = await open({ url });
  await refsIn(memory);
  expect((await writing).map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(await refsIn(memory)).toHaveLength(75);
  expect(await memory.verify()).toMatchObject({ ok: true, scopes: [{ entries: 75 }] });
});
