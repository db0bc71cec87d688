import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Command, Option } from "commander";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import { hasPrivate, messagesIn, parseEvent } from "../claude-code/events.ts";
import { contextFor, isRecallEvent, type RecallEvent, storeEvent } from "../claude-code/memory.ts";
import { codingSettings, homeFolder, inRepository } from "../repository.ts";
import { type CliSettings, withMemory } from "../settings.ts";
import { readStandardInput } from "../standard-input.ts";
import { print, remark } from "../terminal.ts";

const DEADLINE_MS = 5000;
/** A tool's result can hold images. Refusing it would leave no record that outside content was read. */
const MOST_EVENT_BYTES = 200 * 2 ** 20;

interface Flags {
  readonly wait?: boolean;
  readonly recordAt?: string;
}

export function hookCommand(): Command {
  const claudeCode = new Command("claude-code")
    .description("Answer one of Claude Code's hook events, given on standard input, and then store it")
    .option("--wait", "End only once the event is stored")
    .addOption(new Option("--record-at <time>", "Only store the event").hideHelp())
    // A usage error exits with 2, which Claude Code takes as an order to block the prompt.
    .allowUnknownOption()
    .argument("[ignored...]")
    .action(async (_ignored: string[], flags: Flags, command: Command) => {
      const output = await run(command, flags).catch(failure);
      if (output) print(JSON.stringify(output));
      // Past the deadline, a download or a lock may still be keeping the process alive.
      process.stdout.write("", () => process.exit(0));
    });
  return new Command("hook").description("Be a coding agent's memory, from its hooks").addCommand(claudeCode);
}

async function run(command: Command, { wait, recordAt }: Flags): Promise<object | undefined> {
  const at = new Date().toISOString();
  const input = await readStandardInput("event", MOST_EVENT_BYTES);
  const event = parseEvent(input);
  if (!event) return undefined;
  // A session keeps one memory when it changes folder, so that all it has read is known where its notes are written.
  const folder = process.env.CLAUDE_PROJECT_DIR || event.cwd;
  const settings = (): CliSettings => inRepository(codingSettings(command), folder);
  if (recordAt) {
    const chosen = settings();
    return withMemory(chosen, "create", (memory) => storeEvent(memory, chosen, event, recordAt).then(() => undefined));
  }
  const output = isRecallEvent(event) ? await answer(settings(), event).catch(failure) : undefined;
  if (hasPrivate(event) || messagesIn(event, false).length > 0) await recordApart(input, at, wait).catch(failure);
  return output;
}

async function answer(settings: CliSettings, event: RecallEvent): Promise<object | undefined> {
  let context: string | undefined;
  const work = withMemory(settings, "create", async (memory) => {
    context = await contextFor(memory, settings, event);
  });
  await Promise.race([work, sleep(DEADLINE_MS)]);
  if (context === undefined)
    throw new MemvouchError(
      "TIMED_OUT",
      `No answer came within ${DEADLINE_MS} ms. Run \`memvouch doctor\` to see why.`,
    );
  return context ? { hookSpecificOutput: { hookEventName: event.name, additionalContext: context } } : undefined;
}

/** Stores the event in a detached process, since the agent waits for the hook to end and a write takes seconds. */
async function recordApart(input: string, at: string, wait = false): Promise<void> {
  if (!wait) mkdirSync(homeFolder(), { recursive: true, mode: 0o700 });
  const errors = wait ? "inherit" : openSync(join(homeFolder(), "hooks.log"), "a");
  const writer = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1), "--record-at", at], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", errors],
  });
  await Promise.all([once(writer, wait ? "exit" : "spawn"), writer.stdin && finished(writer.stdin.end(input))]);
}

/** The agent goes on without memory, and the person is told why. */
function failure(error: unknown): object {
  const systemMessage = `memvouch: ${messageOf(error)}`;
  remark(`${new Date().toISOString()} ${systemMessage}`);
  return { systemMessage };
}
