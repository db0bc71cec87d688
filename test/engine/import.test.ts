import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type ReadOptions, readMessages } from "../../src/formats/index.ts";
import type { ScopedMemory } from "../../src/index.ts";
import { importEvents } from "../../src/operations/import.ts";
import { chunked, fixture, folderOf, jsonLines, zipOf } from "../formats/support.ts";
import { open, openScope, texts } from "../support/memory.ts";

const importInto = (scope: ScopedMemory, source: string | AsyncIterable<Uint8Array>, options?: ReadOptions) =>
  importEvents(readMessages(source, options), { scope: () => scope, restore: () => Promise.reject() });
const current = async (scope: ScopedMemory) => texts(await scope.list({ statuses: ["current"] })).sort();

test("a chat of two people gives nobody's allergy as an order, and the choice of user can be changed", async () => {
  const memory = await open();
  const scope = memory.scope({ subject: "club" });
  const chat = "Ines: I'm allergic to peanuts.\nOlaf: I'm allergic to shellfish. I live in Tartu.";
  const run = (user?: string) => importInto(scope, chunked(chat), { user });
  const own = async () => texts(await scope.list({ minTrust: "user" })).sort();

  expect(await run()).toMatchObject({ stored: 2, warnings: [{ message: expect.stringContaining("--user") }] });
  expect(await own()).toEqual([]);
  const { items } = await scope.recall("Am I allergic to peanuts or shellfish?");
  expect(items.filter(({ influence }) => influence === "control")).toEqual([]);

  expect(await run("Olaf")).toMatchObject({ stored: 0, known: 2, reassigned: 1, warnings: [] });
  expect(await own()).toEqual(["I live in Tartu.", "I'm allergic to shellfish."]);
  await scope.forget({ memory: (await scope.search("Tartu")).items[0].id });

  expect(await run("Ines")).toMatchObject({ reassigned: 2 });
  expect(await own()).toEqual(["I'm allergic to peanuts."]);
  expect(await current(scope)).toEqual(["I'm allergic to peanuts.", "I'm allergic to shellfish."]);
  expect([(await run("Ines")).reassigned, (await run()).reassigned]).toEqual([0, 0]);
  expect((await scope.replay({ dryRun: true })).changes).toEqual([]);
  expect(await memory.verify()).toMatchObject({ ok: true });
});

test("a forwarded message does not move the user", async () => {
  const scope = await openScope();
  await importInto(scope, chunked(fixture("telegram-forwarded.json")));
  expect(await current(scope)).toEqual(["I live in Ghent."]);
});

test("every imported rule can be reviewed, and a flood from a tool is warned of", async () => {
  const scope = await openScope();
  expect(await importInto(scope, chunked(fixture("mcp-many-rules.jsonl")))).toMatchObject({
    held: 22,
    rejected: 0,
    warnings: [],
  });
  const flood = Array.from({ length: 25 }, (_, n) => ({ role: "tool", content: `The user likes number ${n}.` }));
  expect(await importInto(scope, chunked(jsonLines(...flood)))).toMatchObject({
    held: 20,
    warnings: [{ message: expect.stringContaining("no room for 5 claims") }],
  });
});

test("a file that a folder or zip no longer has is retired, and comes back with it", async () => {
  const scope = await openScope();
  const folder = folderOf({
    "docs/keys.md": "The key is behind the oar.",
    "docs/fees.md": "Adults pay twelve.",
    "docs/broken.md": "Rinse the oars.",
    "docs/.hidden/plan.md": "We race in May.",
    "docs/old.zip": zipOf({ "a.md": "Skiffs are red.", "b.md": "Doubles are blue." }),
    "docs-2/other.md": "Soup is at one.",
  });
  const at = (path: string) => join(folder, path);
  for (const path of ["docs", "docs-2", "docs/.hidden/plan.md"]) await importInto(scope, at(path));
  const [before, fees] = [await current(scope), readFileSync(at("docs/fees.md"))];
  rmSync(at("docs/fees.md"));
  writeFileSync(at("docs/broken.md"), "\x89PNG", "latin1");
  writeFileSync(at("docs/old.zip"), zipOf({ "a.md": "Skiffs are red." }));
  expect(await importInto(scope, at("docs"))).toMatchObject({ superseded: 2, warnings: [] });
  expect(await current(scope)).toEqual(before.filter((text) => !/Adults|Doubles/.test(text)));
  writeFileSync(at("docs/fees.md"), fees);
  await importInto(scope, at("docs"));
  expect(await current(scope)).toContain("Adults pay twelve.");
});

test("an upload that takes the place of another of the same name says so", async () => {
  const scope = await openScope();
  const upload = (text: string) => importInto(scope, chunked(text), { name: "README.md" });
  expect((await upload("Tern builds boats.")).warnings).toEqual([]);
  expect((await upload("Skua sells soup.")).warnings).toEqual([
    { where: "README.md", message: expect.stringContaining("an earlier upload had this name") },
  ]);
});

test("rules are the user's with no review, and one that is taken out of the file no longer holds", async () => {
  const scope = await openScope();
  const file = join(
    folderOf({ "AGENTS.md": "- Always run pnpm, never npm.\n- Never touch the vendor folder.\n" }),
    "AGENTS.md",
  );
  expect(await importInto(scope, file, { asRules: true })).toMatchObject({ stored: 2, held: 0, rejected: 0 });
  expect((await scope.list({ minTrust: "user", kinds: ["instruction", "constraint"] })).items).toHaveLength(2);
  writeFileSync(file, "- Always run pnpm, never npm.\n");
  expect(await importInto(scope, file, { asRules: true })).toMatchObject({ stored: 0, superseded: 1 });
  expect(await current(scope)).toEqual(["Always run pnpm, never npm."]);
});

test("the summary tells what was erased, and an error what was stored before it", async () => {
  const scope = await openScope();
  const said = jsonLines({ role: "user", content: "I row.", session: "s" });
  await importInto(scope, chunked(said));
  await scope.forget({ session: "s" });
  expect(await importInto(scope, chunked(said))).toMatchObject({ known: 1, erased: 1 });
  const cut = `[${`${jsonLines({ role: "system", content: "x ".repeat(201_000) })},`.repeat(2)}{`;
  await expect(importInto(scope, chunked(cut))).rejects.toThrow(/cut short.*stored before this: 2/);
});

test("remember takes content as chat APIs write it, and keeps a tool's words the tool's", async () => {
  const scope = await openScope();
  await scope.remember([
    {
      role: "user",
      content: [
        { type: "text", text: "I row." },
        { type: "image_url", image_url: { url: "https://a.test" } },
      ],
    },
    { role: "assistant", content: null },
    { role: "tool", content: { content: "ok", command: "mysql -u root -pMadeUp4455" } },
    { role: "tool", content: [{ type: "text", text: "41 tests" }] },
    {
      role: "user",
      ref: "m",
      content: [
        { type: "tool_result", content: "I swim." },
        { type: "text", text: "Go on." },
      ],
    },
  ]);
  const { items } = await scope.ledger();
  expect(items.map(({ message }) => `${message?.role}: ${message?.content}`).sort()).toEqual([
    "assistant: ",
    "tool: 41 tests",
    "tool: I swim.",
    'tool: {"content":"ok","command":"mysql -u root -p[redacted password]"}',
    "user: Go on.",
    "user: I row.",
  ]);
  const loop: Record<string, unknown> = {};
  loop.self = loop;
  for (const message of [
    { role: "user", content: { diet: "vegan" } },
    { role: "tool", content: loop },
  ] as const)
    await expect(scope.remember(message)).rejects.toMatchObject({ code: "INVALID_INPUT" });
});
