// The file's shape is that of `Settings` in @anthropic-ai/claude-agent-sdk.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { z } from "zod";
import { writeAtomically } from "../../../adapters/models/hub/atomic-write.ts";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import { parseInput } from "../../../domain/input.ts";
import type { EventName } from "./events.ts";

const groupSchema = z.looseObject({
  matcher: z.string().optional(),
  hooks: z.array(z.record(z.string(), z.unknown())),
});
const settingsSchema = z.looseObject({ hooks: z.record(z.string(), z.array(groupSchema)).optional() });

export type ClaudeSettings = z.output<typeof settingsSchema>;
export type Hooks = NonNullable<ClaudeSettings["hooks"]>;

/** Shown while a hook runs. It is also how ours are told from others, wherever memvouch was installed. */
const MARK = "memvouch";
const TIMEOUT_SECONDS = 10;
/** What brings text in from outside the repository. */
const OUTSIDE_TOOLS = "WebFetch|WebSearch|ReadMcpResourceTool|mcp__.*";
const OUTSIDE_COMMANDS = ["curl", "wget", "gh"];

/** Hooks that run a program with these arguments. No shell reads them, so any path is safe. */
export function hooksFor(
  command: string,
  args: readonly string[],
  allTools: boolean,
): Record<EventName, Hooks[string]> {
  const hook = { type: "command", command, args, timeout: TIMEOUT_SECONDS, statusMessage: MARK };
  const always = [{ hooks: [hook] }];
  const outside = [
    { matcher: OUTSIDE_TOOLS, hooks: [hook] },
    { matcher: "Bash", hooks: OUTSIDE_COMMANDS.map((name) => ({ ...hook, if: `Bash(${name} *)` })) },
  ];
  const tools = allTools ? always : outside;
  return {
    SessionStart: always,
    UserPromptSubmit: always,
    PostToolUse: tools,
    PostToolUseFailure: tools,
    Stop: always,
  };
}

/** The hooks that memvouch installed, or with `false` all the others. */
export function hooksIn({ hooks = {} }: ClaudeSettings, areOurs: boolean): Hooks {
  const events = Object.entries(hooks).flatMap(([event, groups]) => {
    const kept = groups.flatMap((group) => {
      const own = group.hooks.filter(({ statusMessage }) => (statusMessage === MARK) === areOurs);
      return own.length > 0 || (!areOurs && group.hooks.length === 0) ? { ...group, hooks: own } : [];
    });
    return kept.length > 0 || (!areOurs && groups.length === 0) ? [[event, kept] as const] : [];
  });
  return Object.fromEntries(events);
}

/** The settings with these hooks in place of any that memvouch installed before. */
export function withHooks(settings: ClaudeSettings, ours: Hooks): ClaudeSettings {
  const hooks = hooksIn(settings, false);
  for (const [event, groups] of Object.entries(ours)) hooks[event] = [...(hooks[event] ?? []), ...groups];
  return { ...settings, hooks: Object.keys(hooks).length > 0 ? hooks : undefined };
}

export function readSettings(path: string): ClaudeSettings {
  try {
    const settings: unknown = JSON.parse((existsSync(path) && readFileSync(path, "utf8").trim()) || "{}");
    parseInput(settingsSchema, settings, "settings");
    // The parsed copy has its fields in another order.
    return settings as ClaudeSettings;
  } catch (cause) {
    const message = `Cannot read ${path}, so nothing was changed. Mend it and try again. ${messageOf(cause)}`;
    throw new MemvouchError("UNREADABLE_FILE", message, { cause });
  }
}

/** Writes through a link and keeps the file's mode, since settings may hold keys. */
export async function writeSettings(path: string, settings: ClaudeSettings): Promise<void> {
  const text = JSON.stringify(settings, null, 2);
  try {
    const [target, mode] = existsSync(path) ? [realpathSync(path), statSync(path).mode] : [path];
    if (text === "{}" && target === path) await rm(path);
    else await writeAtomically(target, (draft) => writeFile(draft, `${text}\n`, { mode }));
  } catch (cause) {
    const message = `Cannot write ${path}, so it is as it was. Check its folder's permissions. ${messageOf(cause)}`;
    throw new MemvouchError("INVALID_INPUT", message, { cause });
  }
}
