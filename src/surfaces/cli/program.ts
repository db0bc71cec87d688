import { createRequire } from "node:module";
import { Command } from "commander";
import { demoCommand } from "./commands/demo.ts";
import { evalCommand } from "./commands/eval.ts";
import { exportCommand } from "./commands/export.ts";
import { addOperations } from "./commands/operations.ts";
import { addSettings } from "./settings.ts";

const { version, description } = createRequire(import.meta.url)("../../../package.json") as Record<string, string>;

export function createProgram(): Command {
  const program = new Command("memvouch")
    .description(description ?? "")
    .version(version ?? "")
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help for the commands and flags.");
  addSettings(program);
  addOperations(program);
  for (const command of [exportCommand(), evalCommand(), demoCommand()]) inherit(program.addCommand(command), command);
  return program;
}

function inherit(parent: Command, command: Command): void {
  command.copyInheritedSettings(parent);
  for (const child of command.commands) inherit(command, child);
}
