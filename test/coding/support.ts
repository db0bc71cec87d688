import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { cliIn } from "../support/cli.ts";
import { open, scratchFolder } from "../support/memory.ts";

/** A home folder with two repositories in it. Nothing outside it is read or written. */
export function machine() {
  const home = realpathSync(scratchFolder());
  const env = {
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: undefined,
    CLAUDE_PROJECT_DIR: undefined,
    MEMVOUCH_DB: undefined,
  };
  const [shop, blog] = ["shop", "it's a blog"].map((name) => {
    const folder = join(home, name);
    mkdirSync(join(folder, "src"), { recursive: true });
    execFileSync("git", ["init", "--quiet", folder]);
    return folder;
  });
  const db = join(home, ".memvouch", "memory.db");
  const cli = cliIn(shop, env);
  /** Runs the hook as Claude Code does, and gives the context that it adds. */
  const hook = async (name: string, fields: object, flags = ["--wait"]) => {
    const event = { hook_event_name: name, session_id: "s1", transcript_path: "", cwd: shop, ...fields };
    const { code, out, err } = await cli(["hook", "claude-code", ...flags], JSON.stringify(event));
    expect({ code, err }).toEqual({ code: 0, err: "" });
    if (out === "") return "";
    const { hookSpecificOutput } = JSON.parse(out);
    expect(hookSpecificOutput.hookEventName).toBe(name);
    return hookSpecificOutput.additionalContext as string;
  };
  const scopeOf = async (folder: string) => (await open({ url: db })).scope({ subject: `repo:${folder}` });
  return { home, env, shop, blog, db, cli, hook, scopeOf };
}
