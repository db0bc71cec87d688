import { Command } from "commander";
import { backupStore, distributeStore, migrateStore, type Transferred } from "../../../setup/move-store.ts";
import { count } from "../../../util/count.ts";
import { entries } from "../render/store.ts";
import type { CliSettings } from "../settings.ts";
import { print, printJson, showNotice } from "../terminal.ts";

function report({ json }: CliSettings, result: Transferred, remedy: string): void {
  const copied = `Copied ${entries(result.entries)} in ${count(result.ledgers, "ledger")}`;
  if (json) printJson(result);
  else print(result.ok ? `${copied}, and verified the copy.` : `${copied}, but the copy does not verify. ${remedy}`);
  if (!result.ok) process.exitCode = 1;
}

export function migrateCommand(): Command {
  return new Command("migrate")
    .description("Copy the store into an empty one, such as PostgreSQL, and verify it")
    .argument("<to>", "The target's URL or path")
    .action(async (to: string, _flags: unknown, command: Command) => {
      const settings = command.optsWithGlobals<CliSettings>();
      const result = await migrateStore({ from: settings.db, to, notify: showNotice });
      report(settings, result, "Stop all writers, run verify on the source, and migrate into an empty target again.");
    });
}

export function backupCommand(): Command {
  return new Command("backup")
    .description("Write a consistent copy of a SQLite store, even while it is in use")
    .argument("<file>", "Where to write")
    .action(async (to: string, _flags: unknown, command: Command) => {
      const settings = command.optsWithGlobals<CliSettings>();
      report(settings, await backupStore({ from: settings.db, to, notify: showNotice }), "Run verify on the source.");
    });
}

export function dbCommand(): Command {
  const db = new Command("db").description("Work on a PostgreSQL store's layout");
  db.command("distribute")
    .description("Shard and colocate the tables by scope, on a Citus cluster")
    .option("--dry-run", "Print the statements, and run none")
    .action(async ({ dryRun }: { dryRun?: boolean }) => {
      const settings = db.optsWithGlobals<CliSettings>();
      const { statements, applied } = await distributeStore({ url: settings.db, dryRun });
      if (settings.json) printJson({ statements, applied });
      else print(statements.map((statement) => `${statement};`).join("\n"));
    });
  return db;
}
