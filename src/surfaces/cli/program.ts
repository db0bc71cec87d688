import { Command } from "commander";
import { PACKAGE } from "../package.ts";
import { backupCommand, dbCommand, migrateCommand } from "./commands/database.ts";
import { demoCommand } from "./commands/demo.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { evalCommand } from "./commands/eval.ts";
import { exportCommand } from "./commands/export.ts";
import { hookCommand } from "./commands/hook.ts";
import { importCommand } from "./commands/import.ts";
import { keysCommand } from "./commands/keys.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { addOperations } from "./commands/operations.ts";
import { reflectCommand } from "./commands/reflect.ts";
import { serveCommand } from "./commands/serve.ts";
import { setupCommand } from "./commands/setup.ts";
import { codingSettings, inRepository } from "./repository.ts";
import { addSettings } from "./settings.ts";

export function createProgram(): Command {
  const program = new Command("memvouch")
    .description(PACKAGE.description)
    .version(PACKAGE.version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Put text that has spaces in quotes. Add --help for the commands and flags.");
  addSettings(program);
  program.hook("preAction", () => {
    const { repo } = program.opts<{ repo?: string }>();
    if (repo === undefined) return;
    for (const [name, value] of Object.entries(inRepository(codingSettings(program), repo)))
      program.setOptionValue(name, value);
  });
  addOperations(program);
  for (const command of [
    importCommand(),
    exportCommand(),
    serveCommand(),
    mcpCommand(),
    keysCommand(),
    migrateCommand(),
    backupCommand(),
    dbCommand(),
    reflectCommand(),
    doctorCommand(),
    evalCommand(),
    demoCommand(),
    setupCommand(),
    hookCommand(),
  ])
    inherit(program.addCommand(command), command);
  return program;
}

function inherit(parent: Command, command: Command): void {
  command.copyInheritedSettings(parent);
  for (const child of command.commands) inherit(command, child);
}
