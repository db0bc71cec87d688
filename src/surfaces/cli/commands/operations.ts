import { userInfo } from "node:os";
import { Command, Option } from "commander";
import { loadPolicy } from "../../../adapters/policy-file.ts";
import type { Operation } from "../../../operations/operation.ts";
import { OPERATIONS, type OperationName } from "../../../operations/table.ts";
import { flagsFor, parseFlags } from "../flags.ts";
import { render } from "../render/renderers.ts";
import { type CliSettings, DEFAULT_SUBJECT, type IfMissing, scopeIn, withMemory } from "../settings.ts";
import { readStandardInput } from "../standard-input.ts";
import { print, printJson, remark } from "../terminal.ts";

/** Arguments that are read from standard input when they are left out or given as "-". */
const PIPED = ["content", "query", "text"];

const GROUPS: Readonly<Record<string, string>> = {
  review: "Decide on the candidates that the gate held",
  notes: "Keep values on the ledger beside the memories",
};

/** Adds a command for each operation. A dotted name, such as review.list, becomes a subcommand. */
export function addOperations(program: Command): void {
  for (const name of Object.keys(OPERATIONS) as OperationName[]) {
    const [first, second] = name.split(".") as [string, string?];
    const group = (): Command =>
      program.commands.find((command) => command.name() === first) ??
      program.command(first).description(GROUPS[first] ?? "");
    const parent = second ? group() : program;
    parent.addCommand(commandFor(name, second ?? first).copyInheritedSettings(parent));
  }
}

function commandFor(name: OperationName, word: string): Command {
  const { summary, input, positional = [] }: Operation = OPERATIONS[name];
  const command = new Command(word).description(summary);
  for (const field of positional) {
    const help = input.shape[field]?.description ?? "";
    if (PIPED.includes(field)) command.argument(`[${field}]`, `${help} (default: standard input)`);
    else command.argument(`<${field}>`, help);
  }
  for (const flag of flagsFor(input, [...positional, "draft"])) command.addOption(flag);
  if ("draft" in input.shape) command.addOption(new Option("--draft <file>", input.shape.draft.description));
  return command.action(() => run(name, command));
}

async function inputOf({ input, positional = [] }: Operation, command: Command): Promise<Record<string, unknown>> {
  const given: Record<string, unknown> = { ...command.opts() };
  for (const [index, field] of positional.entries()) {
    const value = command.args[index];
    const isPiped = PIPED.includes(field) && (value === "-" || (value === undefined && !given.messages));
    given[field] = isPiped ? await readStandardInput(field) : value;
  }
  if (typeof given.draft === "string") given.draft = await loadPolicy(given.draft);
  if ("reviewer" in input.shape) given.reviewer ??= loginName();
  if (["correct", "resolve"].includes(command.name())) given.actor ??= { id: loginName() };
  return parseFlags(input, given, positional);
}

/** In a container, the user may have only a number. */
function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    return `user ${process.getuid?.()}`;
  }
}

async function run(name: OperationName, command: Command): Promise<void> {
  const operation: Operation = OPERATIONS[name];
  const settings = command.optsWithGlobals<CliSettings>();
  const input = await inputOf(operation, command);
  const output = await withMemory(settings, ifMissing(name, operation), async (memory) => {
    const { tenant, subject } = settings;
    if (operation.on === "store") return operation.run({ memory, reach: { tenant, subject } }, input);
    const scope = scopeIn(memory, settings);
    const result = await operation.run({ scope }, input);
    if (
      (await scope.ledger({ limit: 1 })).items.length === 0 &&
      (await memory.subjects({ limit: 1 })).items.length > 0
    ) {
      remark(`The subject "${subject ?? DEFAULT_SUBJECT}" has no memory. \`memvouch subjects\` lists those that do.`);
    }
    return result;
  });
  if (settings.json) printJson(output);
  else print(render(name, output));
  const { ok, failed } = output as { ok?: boolean; failed?: unknown[] };
  if (ok === false || failed?.length) process.exitCode = 1;
}

function ifMissing(name: OperationName, { on, effect }: Operation): IfMissing {
  if (name === "remember" || name === "consent" || name === "share") return "create";
  return on === "subject" && effect === "read" ? "treat as empty" : "refuse";
}
