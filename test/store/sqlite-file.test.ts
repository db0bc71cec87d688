import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { open, said, sqlitePath } from "../support/memory.ts";

function execute(path: string, sql: string) {
  const database = new DatabaseSync(path);
  database.exec(sql);
  database.close();
}

async function filledStore() {
  const url = sqlitePath();
  const memory = await open({ url });
  await memory
    .scope({ subject: "ana" })
    .remember(["bees", "hens", "goats", "ducks"].map((animal) => said(`I keep ${animal}.`, "2026-01-01")));
  await memory.close();
  return url;
}

describe("a file is refused untouched when it is", () => {
  test.each([
    ["from a later version", "STORE_NEWER", (url) => execute(url, "pragma user_version = 99")],
    ["another program's database", "STORE_FOREIGN", (url) => execute(url, "pragma application_id = 0")],
    ["text", "STORE_FOREIGN", (url) => writeFileSync(url, "shopping list\n".repeat(100))],
    ["one byte", "STORE_FOREIGN", (url) => writeFileSync(url, "x")],
    ["cut short", "STORE_DAMAGED", (url) => writeFileSync(url, readFileSync(url).subarray(0, 20_000))],
    [
      "overwritten in the middle",
      "STORE_DAMAGED",
      (url) => writeFileSync(url, readFileSync(url).fill(0xab, 12_288, 28_672)),
    ],
  ])("%s", async (_, code, spoil) => {
    const url = await filledStore();
    spoil(url);
    const before = readFileSync(url);
    await expect(open({ url })).rejects.toMatchObject({ code, message: expect.stringContaining(url) });
    expect(readFileSync(url).equals(before)).toBe(true);
  });
});

test("a new store makes its folder and is private; a folder is no store", async () => {
  const url = join(dirname(sqlitePath()), "new folder", "é.db");
  await open({ url });
  expect(statSync(url).mode & 0o077).toBe(0);
  await expect(open({ url: dirname(url) })).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
});

describe("verify finds", () => {
  test.each([
    ["an altered payload", "update ledger set payload = replace(payload, 'hens', 'owls')", 2, /payload was altered/],
    ["an altered time", "update ledger set recorded_at = 5 where seq = 3", 3, /altered or moved/],
    ["a missing entry", "delete from ledger where seq = 2", 2, /missing/],
    ["a missing end", "delete from ledger where seq > 2", 3, /3 to 4 are missing/],
    [
      "a payload removed with no erasure",
      "update ledger set payload = null, salt = null where seq = 1",
      1,
      /no erasure/,
    ],
    [
      "reordered entries",
      "update ledger set seq = -seq where seq in (2, 3); update ledger set seq = 5 + seq where seq < 0",
      2,
      /altered or moved/,
    ],
    ["a ledger that lost its scope", "delete from scopes", 0, /name/],
    ["a subject that was renamed", "update scopes set subject = 'bo'", 0, /name/],
  ])("%s", async (_, sql, seq, problem) => {
    const url = await filledStore();
    expect((await (await open({ url })).verify()).ok).toBe(true);
    execute(url, sql);
    const { ok, scopes } = await (await open({ url })).verify();
    expect(ok).toBe(false);
    expect(scopes[0].faults[0]).toEqual({ seq, problem: expect.stringMatching(problem) });
  });
});

test("a closed store is one whole file", async () => {
  const url = await filledStore();
  expect(readdirSync(dirname(url))).toEqual(["memory.db"]);
});
