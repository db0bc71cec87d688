import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { cliIn, MAIN } from "../support/cli.ts";
import { bytesOnDisk, texts } from "../support/memory.ts";
import { machine } from "./support.ts";

const PNPM = "Always run pnpm, never npm.";
const BRIEF = "Always answer in British English.";
const typed = (prompt: string, more = {}) => ({ prompt, source: "user", ...more });

test("what the person typed holds in later sessions of that repository, and in others only if they say so", async () => {
  const { hook, shop, blog, home, scopeOf } = machine();
  expect(await hook("SessionStart", { source: "startup" })).toBe("");
  await hook("UserPromptSubmit", typed(PNPM, { cwd: join(shop, "src") }));
  await hook("UserPromptSubmit", typed(`Everywhere: ${BRIEF}`));
  await hook("Stop", { stop_hook_active: false, last_assistant_message: "The flaky test came from a shared port." });

  const worktree = join(home, "worktree");
  const git = (...args: string[]) =>
    execFileSync("git", ["-C", shop, "-c", "user.name=a", "-c", "user.email=a@a.example", ...args]);
  git("commit", "--quiet", "--allow-empty", "--message=Start");
  git("worktree", "add", "--quiet", worktree);
  const start = await hook("SessionStart", { source: "startup", session_id: "s2", cwd: worktree });
  for (const part of [`user: “${PNPM}”`, BRIEF, "the assistant said: “The flaky test"]) expect(start).toContain(part);
  expect(await hook("UserPromptSubmit", typed("Should I run npm install?", { session_id: "s2" }))).toContain(PNPM);
  expect(texts(await (await scopeOf(shop)).review.list())).toEqual([]);

  const elsewhere = await hook("SessionStart", { source: "startup", session_id: "s3", cwd: blog });
  expect(elsewhere).toContain(BRIEF);
  expect(elsewhere).not.toMatch(/pnpm|flaky/);
});

test("a hook ends before its write, which still lands, and only once if two hooks hear it", async () => {
  const { hook, shop, home, scopeOf } = machine();
  const event = typed(PNPM, { prompt_id: "p1" });
  await hook("UserPromptSubmit", event, []);
  const scope = await scopeOf(shop);
  await expect.poll(async () => texts(await scope.list()), { timeout: 30_000 }).toEqual([PNPM]);
  await hook("UserPromptSubmit", event);
  expect((await scope.ledger()).items).toHaveLength(1);
  expect(readFileSync(join(home, ".memvouch", "hooks.log"), "utf8")).toBe("");
});

test("private text reaches no file, even when a tool and the reply repeat it", async () => {
  const { hook, db } = machine();
  await hook("UserPromptSubmit", typed("We deploy on Fridays. <private>The client is Quillfeather.</private>"));
  const tool = { tool_name: "WebFetch", tool_use_id: "t1", tool_input: { url: "https://a.example/Quillfeather" } };
  await hook("PostToolUse", { ...tool, tool_response: { result: "All about Quillfeather." } });
  await hook("Stop", { last_assistant_message: "Quillfeather gets the Friday deploy." });
  expect(bytesOnDisk(db)).toContain("We deploy on Fridays.");
  expect(bytesOnDisk(db)).not.toContain("Quillfeather");
});

test("the context stays under 10,000 characters, however cheap its tokens are", async () => {
  const { hook, shop, scopeOf } = machine();
  const scope = await scopeOf(shop);
  const rule = (n: number) => `Always end section ${n} with${" internationalization responsibilities".repeat(9)}.`;
  await scope.remember(Array.from({ length: 60 }, (_, n) => ({ role: "user" as const, content: rule(n) })));
  expect((await scope.profile({ budgetTokens: 1200 })).context.length).toBeGreaterThan(9000);
  const { length } = await hook("SessionStart", { source: "startup" });
  expect(length).toBeGreaterThan(2000);
  expect(length).toBeLessThan(10_000);
});

test("a hook fails open, and says why", async () => {
  const { cli, shop, home } = machine();
  writeFileSync(join(home, "broken.db"), "This is no store, and it must stay as it is.".repeat(20));
  const start = { hook_event_name: "SessionStart", session_id: "s", source: "startup", cwd: shop };
  const cases: [string[], unknown, RegExp][] = [
    [["--no-such-flag"], "{", /not JSON/],
    [[], { ...start, cwd: undefined }, /event\.cwd/],
    [[], { ...start, cwd: join(home, "gone") }, /no folder/],
    [["--db", join(home, "broken.db")], start, /broken\.db/],
  ];
  for (const [flags, event, why] of cases) {
    const { code, out } = await cli(
      ["hook", "claude-code", ...flags],
      typeof event === "string" ? event : JSON.stringify(event),
    );
    expect([code, JSON.parse(out)]).toEqual([0, { systemMessage: expect.stringMatching(why) }]);
  }
  expect(await cli(["hook", "claude-code"], '{"hook_event_name":"Notification"}')).toEqual({
    code: 0,
    out: "",
    err: "",
  });
});

test("MEMVOUCH_DB names the store, and --repo finds the same memory in it", async () => {
  const { shop, home, env, db } = machine();
  const cli = cliIn(shop, { ...env, MEMVOUCH_DB: join(home, "other.db") });
  const event = { hook_event_name: "UserPromptSubmit", session_id: "s", cwd: shop, prompt: PNPM };
  await cli(["hook", "claude-code", "--wait"], JSON.stringify(event));
  expect((await cli(["--repo", "src", "list"])).out).toContain(PNPM);
  expect(existsSync(db)).toBe(false);
});

test("the MCP server shares the memory, so a note that repeats the person needs no review", async () => {
  const { hook, shop, home } = machine();
  await hook("UserPromptSubmit", typed(PNPM));
  await hook("UserPromptSubmit", typed(`everywhere: ${BRIEF}`));
  const client = new Client({ name: "test", version: "1" });
  const args = [MAIN, "--embedder", "none", "--repo", ".", "mcp"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: shop, env: { HOME: home } }));
  onTestFinished(() => client.close());
  const call = async (name: string, input: Record<string, string>) =>
    (await client.callTool({ name, arguments: input })).structuredContent;
  for (const content of [PNPM, "Use pnpm for installs in this project.", "Run the migrations before the tests."])
    expect(await call("remember", { content })).toMatchObject({ held: [] });
  expect(await call("profile", {})).toMatchObject({ context: expect.stringMatching(/never npm.*British English/s) });
  expect(await hook("UserPromptSubmit", typed("When do I run the migrations?"))).toContain("before the tests");
});

test("a session stays private, and stays with its repository, when it changes folder", async () => {
  const { hook, blog, shop, env, db, scopeOf } = machine();
  await hook("UserPromptSubmit", typed("<private>The client is Quillfeather.</private>"));
  await hook("Stop", { cwd: blog, last_assistant_message: "Quillfeather gets the Friday deploy." });
  expect(bytesOnDisk(db)).not.toContain("Quillfeather");
  const event = { hook_event_name: "UserPromptSubmit", session_id: "s2", cwd: blog, ...typed(PNPM) };
  await cliIn(blog, { ...env, CLAUDE_PROJECT_DIR: shop })(["hook", "claude-code", "--wait"], JSON.stringify(event));
  expect(texts(await (await scopeOf(shop)).list())).toEqual([PNPM]);
});

test("a tool's result of many megabytes is cut and stored", async () => {
  const { hook, shop, scopeOf } = machine();
  const tool_response = { text: "The page says hello.", image: "A".repeat(5_000_000) };
  await hook("PostToolUse", { tool_name: "mcp__browser__shot", tool_use_id: "t1", tool_input: {}, tool_response });
  const { items } = await (await scopeOf(shop)).ledger({ roles: ["tool"] });
  expect(items[0].message?.content).toContain("The page says hello.");
});

test("personal memory stays out of a repository once its grant is withdrawn", async () => {
  const { hook, cli, shop, db } = machine();
  await hook("UserPromptSubmit", typed(`Everywhere: ${BRIEF}`));
  expect(await hook("SessionStart", { source: "startup" })).toContain(BRIEF);
  expect((await cli(["--db", db, "share", `repo:${shop}`, "--withdraw"])).code).toBe(0);
  expect(await hook("SessionStart", { source: "startup" })).toBe("");
});
