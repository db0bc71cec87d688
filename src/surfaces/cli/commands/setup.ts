import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Command } from "commander";
import { type Hooks, hooksFor, hooksIn, readSettings, withHooks, writeSettings } from "../claude-code/settings-file.ts";
import { codingSettings, homeFolder } from "../repository.ts";
import { type CliSettings, withMemory } from "../settings.ts";
import { plainLines, print, printJson } from "../terminal.ts";

const KEPT_FLAGS = ["db", "tenant", "subject", "embedder", "comparer", "examples"] as const;

interface Flags {
  readonly user?: boolean;
  readonly allTools?: boolean;
  readonly undo?: boolean;
  readonly dryRun?: boolean;
}

export function setupCommand(): Command {
  const claudeCode = new Command("claude-code")
    .description("Install the hooks that give Claude Code a memory, for the project in this folder")
    .option("--user", "For all of your projects")
    .option("--all-tools", "Treat files and commands as outside content too, and not only the web and MCP servers")
    .option("--undo", "Take the hooks out. The memory stays")
    .option("--dry-run", "Only show what would change")
    .action(setUp);
  return new Command("setup").description("Connect a coding agent").addCommand(claudeCode);
}

async function setUp({ user, allTools, undo, dryRun }: Flags, command: Command): Promise<void> {
  // A project's hooks go in settings.local.json: they name paths on this machine, and settings.json is shared with the
  // team.
  const file = user
    ? resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json")
    : resolve(".claude", "settings.local.json");
  const before = readSettings(file);
  const installed = hooksIn(before, true);
  keepEarlierFlags(installed, command);
  const settings = codingSettings(command);
  const program = [realpathSync(process.argv[1] as string), ...flagsOf(settings, command)];
  const watchesAll = allTools ?? installed.PostToolUse?.some(({ matcher }) => matcher === undefined) ?? false;
  const wanted = undo ? {} : hooksFor(process.execPath, [...program, "hook", "claude-code"], watchesAll);
  const [removed, added] = isDeepStrictEqual(installed, wanted) ? [[], []] : [linesOf(installed), linesOf(wanted)];
  const changes = [...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
  if (!dryRun && !undo) {
    mkdirSync(homeFolder(), { recursive: true, mode: 0o700 });
    // Opening the store now saves its policy, and reports any fault here instead of in a hook.
    await withMemory(settings, "create", async () => undefined);
  }
  if (!dryRun && changes.length > 0) await writeSettings(file, withHooks(before, wanted));
  if (settings.json) return printJson({ file, removed, added, applied: !dryRun });

  const verb = dryRun ? "Would change" : "Changed";
  const lines = [changes.length > 0 ? `${verb} ${file}:` : `Nothing to change in ${file}.`, ...changes];
  const run = [process.execPath, ...program].map(quoted).join(" ");
  if (!undo)
    lines.push(
      `\nEach hook runs:\n  ${run} hook claude-code`,
      `To let the agent search and add to the same memory:\n  claude mcp add${user ? " --scope user" : ""} memvouch -- ${run} --repo . mcp`,
    );
  print(plainLines(lines.join("\n")));
}

/** What was chosen at set-up holds for the hooks, which run in other folders and another environment. */
function flagsOf(settings: CliSettings, command: Command): string[] {
  const isNamed = command.getOptionValueSourceWithGlobals("db") !== "default";
  const db = settings.db.includes("://") ? settings.db : resolve(settings.db);
  // With --repo, the subject is this repository, and the hooks need the person.
  const chosen = { ...settings, db: isNamed ? db : undefined, subject: settings.person ?? settings.subject };
  return KEPT_FLAGS.flatMap((name) => {
    const value = chosen[name];
    const isPath = name !== "tenant" && name !== "subject" && value !== undefined && existsSync(value);
    return value ? [`--${name}`, isPath ? resolve(value) : value] : [];
  });
}

/** Setting up again, as after moving Node, must not point the hooks at another store. */
function keepEarlierFlags(installed: Hooks, command: Command): void {
  const args = installed.SessionStart?.[0]?.hooks[0]?.args;
  const program = command.parent?.parent;
  if (!Array.isArray(args) || !program) return;
  for (const name of KEPT_FLAGS) {
    const isGiven = program.getOptionValue(name) !== undefined && program.getOptionValueSource(name) !== "default";
    const at = args.indexOf(`--${name}`);
    if (at >= 0 && !isGiven) program.setOptionValueWithSource(name, args[at + 1], "config");
  }
}

function linesOf(hooks: Hooks): string[] {
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.map(({ matcher, hooks }) =>
      `${event} ${hooks.flatMap((hook) => hook.if ?? []).join(", ") || (matcher ?? "")}`.trim(),
    ),
  );
}

function quoted(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
