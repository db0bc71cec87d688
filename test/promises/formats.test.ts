// What was stored with a release opens, whole, in every later one. The files in format-N are never changed.
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FORMAT_VERSION } from "../../src/adapters/stores/sql/migrations.ts";
import { ENTRY_TYPES } from "../../src/engine/transfer/export-format.ts";
import { migrateStore, openMemory } from "../../src/index.ts";
import { collect, open, said, sqlitePath, storeUrl, texts } from "../support/memory.ts";
import { runSql } from "../support/sql.ts";
import { FROZEN, ledgersOf, storeOf } from "./contents.ts";

const FORMATS = readdirSync("test/promises").filter((name) => name.startsWith("format-"));
const contentsOf = (format: string) => JSON.parse(readFileSync(`test/promises/${format}/contents.json`, "utf8"));

test("the current format is frozen, with every type of entry", () => {
  const { entries } = contentsOf(`format-${FORMAT_VERSION}`).ledgers;
  expect(new Set(entries.map(({ type }) => type))).toEqual(new Set(ENTRY_TYPES));
});

describe.each(FORMATS)("%s", (format) => {
  const { key, ledgers, store } = contentsOf(format);

  function copy() {
    const url = sqlitePath();
    copyFileSync(`test/promises/${format}/store.sqlite`, url);
    return url;
  }

  async function moved() {
    const to = await storeUrl();
    await migrateStore({ from: copy(), to });
    return to;
  }

  async function expectToWork(memory) {
    const ana = memory.scope({ tenant: "acme", subject: "ana" });
    expect(texts(await ana.recall("Where do I live?"))).toContain("I moved to Porto yesterday.");
    expect(texts(await ana.search("Lisbon", { statuses: ["superseded"] }))).toContain("I live in Lisbon.");
    expect(texts(await ana.search("QUOKKA-77 stamps walnuts")).join()).not.toMatch(/QUOKKA|stamps|walnuts/);
    const again = await memory.scope({ subject: "gone" }).remember(said("I mend clocks.", "2026-01-01", { ref: "g1" }));
    expect(again.evidence[0].status).toBe("erased");
    expect((await ana.remember("I row.")).promoted).toHaveLength(1);
    expect((await memory.verify()).ok).toBe(true);
  }

  test.each([
    ["opens", copy],
    ["moves to another database", moved],
  ])("the store %s with all that it held", async (_, urlOf) => {
    const memory = await open({ ...FROZEN, url: await urlOf() });
    expect(await ledgersOf(memory)).toMatchObject(ledgers);
    expect(await storeOf(memory)).toMatchObject(store);
    expect(await memory.keys.authenticate(key)).toMatchObject({ name: "pip" });
    await expectToWork(memory);
  });

  test("a replay, and an export of the store, keep every status", async () => {
    const [memory, restored] = [await open({ ...FROZEN, url: await moved() }), await open(FROZEN)];
    const ana = memory.scope({ tenant: "acme", subject: "ana" });
    expect((await ana.replay()).changes).toEqual([]);
    const lines = await collect(memory.export());
    expect(lines.find((line) => "verdicts" in line)).toMatchObject({ verdicts: [{ relation: "replaces" }] });
    await restored.restore(lines);
    await expectToWork(restored);
  });

  test("the export imports with every entry and proof", async () => {
    const memory = await open(FROZEN);
    await memory.restore(readFileSync(`test/promises/${format}/export.jsonl`, "utf8").trim().split("\n"));
    expect(await ledgersOf(memory)).toMatchObject(ledgers);
    await expectToWork(memory);
  });
});

describe("moving from format 1", () => {
  const copy = () => {
    const url = sqlitePath();
    copyFileSync("test/promises/format-1/store.sqlite", url);
    return url;
  };

  test("reports its progress, embeds nothing, and goes on after it was stopped at any scope", async () => {
    const embedder = { ...FROZEN.embedder, embed: () => Promise.reject(new Error("Nothing is to be embedded.")) };
    const url = copy();
    let stops = 0;
    for (let left = 0; left <= 0; ) {
      left = stops + 1;
      const notify = ({ type }) => {
        if (type === "progress" && --left === 0) throw new Error(`stop ${++stops}`);
      };
      await openMemory({ ...FROZEN, embedder, url, notify }).then(
        (memory) => memory.close(),
        (error) => expect(error.message).toBe(`stop ${stops}`),
      );
    }
    expect(stops).toBeGreaterThan(1);
    const memory = await open({ ...FROZEN, url });
    expect(await storeOf(memory)).toMatchObject(contentsOf("format-1").store);
    expect((await memory.verify()).ok).toBe(true);
  });

  test("leaves a process of that release unable to write", async () => {
    const url = copy();
    await (await open({ ...FROZEN, url })).close();
    // Each of its writes ends in this statement.
    await expect(runSql(url, "update scopes set epoch = epoch")).rejects.toThrow(/epoch/);
  });
});
