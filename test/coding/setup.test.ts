import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { machine } from "./support.ts";

const SETUP = ["setup", "claude-code"];
const THEIRS = {
  permissions: { allow: ["Bash(ls *)"] },
  hooks: {
    Stop: [{ hooks: [{ type: "command", command: "other", args: ["hook", "claude-code"] }] }],
    Notification: [],
  },
  model: "any",
};
const read = (file: string) => JSON.parse(readFileSync(file, "utf8"));

function write(file: string, text: string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o600 });
  return file;
}

test("set-up shows its changes, keeps other settings, can be repeated, and can be undone", async () => {
  const { cli, shop, db } = machine();
  const original = `${JSON.stringify(THEIRS, null, 2)}\n`;
  const file = write(join(shop, ".claude", "settings.local.json"), original);
  expect((await cli([...SETUP, "--dry-run"])).out).toMatch(/^Would change .*\n\+ SessionStart\n/);
  expect([readFileSync(file, "utf8"), existsSync(db)]).toEqual([original, false]);

  await cli(SETUP);
  const installed = read(file);
  expect(installed).toMatchObject({ ...THEIRS, hooks: { Stop: [THEIRS.hooks.Stop[0], {}], Notification: [] } });
  expect((await cli(SETUP)).out).toMatch(/^Nothing to change/);
  expect(read(file)).toEqual(installed);
  await cli([...SETUP, "--all-tools"]);
  expect(read(file).hooks.PostToolUse).toEqual(installed.hooks.SessionStart);

  expect((await cli([...SETUP, "--undo"])).out).toContain("- Stop");
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual([original, 0o600]);
});

test("the installed hook runs as it stands, from any folder, on the store that set-up was given", async () => {
  const { cli, home, blog } = machine();
  const real = write(join(home, "dotfiles", "claude.json"), "\ufeff{}\r\n");
  const file = join(home, ".claude", "settings.json");
  mkdirSync(dirname(file));
  symlinkSync(real, file);
  await cli([...SETUP, "--user", "--db", "my $memory.db"]);
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
  const { out } = await cli([
    "--db",
    "my $memory.db",
    "--repo",
    blog,
    "remember",
    "--role",
    "agent",
    "Always lint first.",
  ]);
  expect(out).toMatch(/promoted/i);

  const [{ command, args }] = read(real).hooks.SessionStart[0].hooks;
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "s", source: "startup", cwd: blog });
  const env = { HOME: home, PATH: process.env.PATH };
  expect(execFileSync(command, args, { input, cwd: blog, env, encoding: "utf8" })).toContain("Always lint first.");
});

test("settings that cannot be read are left alone, and undoing leaves no file of ours", async () => {
  const { cli, shop } = machine();
  const file = join(shop, ".claude", "settings.local.json");
  await cli(SETUP);
  await cli([...SETUP, "--undo"]);
  expect(existsSync(file)).toBe(false);
  for (const text of ['{"model": ', '{"hooks": []}']) {
    write(file, text);
    expect(await cli(SETUP)).toMatchObject({ code: 1, err: expect.stringContaining("nothing was changed") });
    expect(readFileSync(file, "utf8")).toBe(text);
  }
});

test("setting up again keeps the earlier flags", async () => {
  const { cli } = machine();
  await cli([...SETUP, "--db", "mine.db", "--all-tools"]);
  expect((await cli(SETUP)).out).toMatch(/^Nothing to change/);
  expect((await cli([...SETUP, "--db", "other.db"])).out).toContain("other.db");
});

test("set-up with --repo does not make that repository the person", async () => {
  const { cli, home } = machine();
  await cli(["--repo", ".", ...SETUP, "--user"]);
  const { args } = read(join(home, ".claude", "settings.json")).hooks.SessionStart[0].hooks[0];
  expect(args[args.indexOf("--subject") + 1]).toBe("default");
});

test("--repo refuses a file", async () => {
  const { cli, shop } = machine();
  const { code, err } = await cli(["--repo", write(join(shop, "CLAUDE.md"), "Rules"), "remember", "Use pnpm."]);
  expect([code, err]).toEqual([1, expect.stringContaining("There is no folder")]);
});
