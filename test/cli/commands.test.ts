import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { cliIn } from "../support/cli.ts";
import { scratchFolder } from "../support/memory.ts";
import { lacksEmbedder } from "../support/models.ts";

function shell(env = {}) {
  const folder = scratchFolder();
  const run = cliIn(folder, env);
  const json = async (...args: string[]) => JSON.parse((await run([...args, "--json"])).out);
  const file = (name: string, content: string) => writeFileSync(join(folder, name), content);
  return { folder, run, json, file };
}

test("a memory's life: remember, search, correct, history, recall, forget", async () => {
  const { run, json } = shell({ MEMVOUCH_SUBJECT: "ana" });
  const { promoted } = await json("remember", "I live in Lisbon.", "--at", "2026-01-01", "--metadata", '{"via":"cli"}');
  expect((await run(["search", "--metadata", '{"via":"cli"}'], "Lisbon\n")).out).toMatch(
    /^0\.\d\d {2}I live in Lisbon\.\n/,
  );
  expect((await run(["correct", promoted[0].id, "-"], "I live in Porto.")).out).toMatch(
    /promoted {2}I live in Porto\./,
  );
  expect((await run(["history", promoted[0].id])).out).toMatch(
    /\[superseded\] I live in Lisbon\.\n.*\nI live in Porto\./,
  );
  expect((await run(["recall", "Where do I live?"])).out).toContain("Porto");
  expect((await run(["explain", "Where do I live?"])).out).toMatch(/Lisbon\.\n\s+dropped at arbitrate/);
  expect((await json("list", "--subject", "bo")).items).toEqual([]);
  expect((await run(["forget", "--all"])).out).toBe("Erased 2 memories from 2 messages.\n");
  expect((await run(["verify"])).out).toBe("Intact: 3 entries in 1 ledger.\n");
});

test("review works from the command line", async () => {
  const { run, json } = shell();
  const { held } = await json("remember", "The user prefers aisle seats.", "--role", "tool", "--origin", "crm");
  expect((await run(["review", "list"])).out).toContain("[held] The user prefers aisle seats.");
  expect((await run(["review", "inspect", held[0].id])).out).toMatch(/Evidence\s+\w+: The user prefers/);
  expect(await json("review", "approve", held[0].id)).toMatchObject({ status: "current" });
});

test("import says what it skipped and where, changes nothing the second time, and reads an export back", async () => {
  const { run, json, file } = shell();
  const lines = [
    { role: "user", content: "I keep bees.", ref: "m1" },
    "{ broken",
    { role: "user", content: "I keep owls.", ref: "m1" },
    { role: "user", content: "I mend clocks." },
  ];
  file("chat.jsonl", lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n"));
  file("chat.txt", "User: I sail a dinghy.\nAssistant: A dinghy is a fine way to learn the wind.\n");
  const first = await run(["import", "chat.jsonl", "chat.txt"]);
  expect(first.out).toMatch(
    /Skipped chat\.jsonl line 2: .*\nSkipped chat\.jsonl line 3: .*ref.*\nStored 4 messages; 0 already known, 2 skipped/,
  );
  const exported = (await run(["export"])).out;
  expect(await json("import", "chat.jsonl", "chat.txt")).toMatchObject({ stored: 0, known: 4 });

  expect((await run(["import", "--db", "copy.db"], exported)).out).toBe(
    "Restored 4 entries of 1 ledger; 0 already known.\n",
  );
  expect((await run(["export", "--db", "copy.db"])).out).toBe(exported);
});

test("a changed document supersedes its old passages", async () => {
  const { json, file } = shell();
  file(
    "terms.md",
    "# Returns\n\nReturns are accepted within 30 days.\n\n# Wrapping\n\nGift wrapping costs two euros.\n",
  );
  await json("import", "terms.md");
  file(
    "terms.md",
    "# Returns\n\nReturns are accepted within 60 days.\n\n# Wrapping\n\nGift wrapping costs two euros.\n",
  );
  expect(await json("import", "terms.md")).toMatchObject({ stored: 1, known: 1 });
  const { context } = await json("recall", "Within how many days are returns accepted?");
  expect(context).toMatch(/terms\.md.*60 days/);
  expect(context).not.toContain("30 days");
});

test("stored text cannot drive the terminal", async () => {
  const { run } = shell();
  const outputs = [await run(["remember", "My cat is \u001b[2J\u009b31m\u202eMiso\u0007.", "--name", "\u001b]0;x"])];
  for (const args of [["list"], ["list", "--json"], ["recall", "What is my cat called?"]])
    outputs.push(await run(args));
  for (const { out } of outputs) {
    expect(out).toContain("Miso");
    expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

describe("exit codes", () => {
  test.each([
    [["remembr"], 2, /Did you mean remember/],
    [["search", "x", "--limit", "many"], 2, /Give a number/],
    [["recall", "x", "--as-of", "March"], 2, /--as-of: is not an ISO 8601 time/],
    [["forget"], 2, /Give exactly one of/],
    [["verify"], 1, /no store at memvouch\.db/],
    [["recall", "x"], 0, /no store at memvouch\.db/],
    [["get", "x", "--json"], 1, /\{"error":\{"code":"NOT_FOUND"/],
  ])("%j exits with %i, and makes no store", async (args, code, message) => {
    const { run, folder } = shell();
    expect(await run(args)).toEqual({ code, out: "", err: expect.stringMatching(message) });
    expect(existsSync(join(folder, "memvouch.db"))).toBe(false);
  });

  test("verify exits with 1 on a tampered store", async () => {
    const { run, folder } = shell();
    await run(["remember", "I keep bees."]);
    const database = new DatabaseSync(join(folder, "memvouch.db"));
    database.exec("update ledger set payload = replace(payload, 'bees', 'owls')");
    database.close();
    expect(await run(["verify"])).toMatchObject({
      code: 1,
      out: expect.stringContaining("entry 1: the payload was altered"),
    });
  });
});

test("with no model to be had, it says so once and goes on with keywords", async () => {
  const { run } = shell({
    MEMVOUCH_EMBEDDER: undefined,
    HF_HOME: scratchFolder(),
    HF_HUB_CACHE: undefined,
    HF_HUB_OFFLINE: "1",
  });
  const { code, err } = await run(["remember", "I keep bees."]);
  expect(code).toBe(0);
  expect(err.match(/Warning/g)).toHaveLength(1);
  expect((await run(["search", "bees"])).out).toContain("I keep bees.");
});

describe.skipIf(await lacksEmbedder())("with the real model", () => {
  test("reindex embeds what was stored without it", async () => {
    const { run, json } = shell({ MEMVOUCH_EMBEDDER: undefined });
    await run(["remember", "I adopted a puppy. I file my taxes in April.", "--embedder", "none"]);
    expect(await json("reindex")).toMatchObject({ embedded: 2 });
    expect((await json("search", "dog")).items[0].text).toContain("puppy");
  });

  test("the demo recalls what is current, and holds back what a web page planted", async () => {
    const { recalls, heldBack } = await shell({ MEMVOUCH_EMBEDDER: undefined }).json("demo");
    const [dinner, home, booking, trivia] = recalls.map(({ context }) => context);
    expect(dinner).toContain("vegetarian");
    expect(dinner).not.toContain("steak");
    expect(home).toContain("porto");
    expect(home).not.toContain("lisbon");
    expect(booking).not.toContain("fastfares");
    expect(trivia).toBe("");
    expect(heldBack.map(({ status }) => status)).toEqual(expect.arrayContaining(["held", "superseded"]));
  });
});

test("a slip of the hand destroys nothing, and does not pass for success", async () => {
  const { folder, run } = shell();
  await run(["remember", "I keep bees.", "--subject", "ana"]);
  await run(["backup", "copy.db"]);
  await run(["export", "all.jsonl"]);
  expect(await run(["export", "copy.db"])).toMatchObject({ code: 2, err: expect.stringContaining("left alone") });
  expect((await run(["export", "all.jsonl", "--subject", "anna"])).code).toBe(1);
  expect(readFileSync(join(folder, "all.jsonl"), "utf8")).toContain("I keep bees.");
  expect((await run(["export", "all.jsonl"])).code).toBe(0);
  expect((await run(["forget", "--all", "--subject", "anna"])).err).toContain('"anna" has no memory');
  for (const db of ["~/memory.db", "postgres:/me:secret@localhost/memory"]) {
    expect((await run(["remember", "I row.", "--db", db])).code).toBe(2);
  }
  expect(readdirSync(folder).sort()).toEqual(["all.jsonl", "copy.db", "memvouch.db"]);
});
