import { setFlagsFromString } from "node:v8";
import { Command, Option } from "commander";
import { MemvouchError } from "../../../domain/errors.ts";
import { labelsSchema } from "../../../domain/input.ts";
import { FORMATS, type ReadEvent } from "../../../formats/events.ts";
import { DATE_ORDERS, type ReadOptions } from "../../../formats/options.ts";
import { type ImportSummary, importEvents } from "../../../operations/import.ts";
import { count } from "../../../util/count.ts";
import { flagsFor, parseFlags } from "../flags.ts";
import { entries } from "../render/store.ts";
import { type CliSettings, scopeIn, withMemory } from "../settings.ts";
import { plain, print, printJson, showNotice } from "../terminal.ts";

const SKIPS_SHOWN = 20;
/** V8 lets its heap grow to four times what is live. A long import keeps little, so collecting sooner saves memory cheaply. */
const COLLECT_SOONER = "--heap-growing-percent=25";
const importLabels = labelsSchema.omit({ session: true });

export function importCommand(): Command {
  const command = new Command("import")
    .description("Remember conversations, documents or an export, from files, folders or zips")
    .argument("[files...]", "What to read (default: standard input)")
    .addOption(new Option("--format <name>", "The format, if it should not be detected").choices(FORMATS))
    .addOption(new Option("--date-order <order>", "How to read a date such as 01/02/2024").choices(DATE_ORDERS))
    .option("--utc-offset <offset>", "The offset of times that state none, such as +01:00")
    .option("--user <name>", "Which speaker is the user")
    .option("--encoding <name>", "The encoding, such as windows-1250, if it should not be detected")
    .option("--session <name>", "The conversation of messages whose file names none")
    .option("--as-rules", "Read CLAUDE.md and AGENTS.md as rules that you wrote, with your trust");
  for (const flag of flagsFor(importLabels)) command.addOption(flag);
  return command.action(async (files: string[], flags: ReadOptions) => {
    if (files.length === 0 && process.stdin.isTTY)
      throw new MemvouchError("INVALID_INPUT", "Name a file to import, or pipe one in.");
    setFlagsFromString(COLLECT_SOONER);
    const settings = command.optsWithGlobals<CliSettings>();
    const labels = parseFlags(importLabels, flags);
    const { tenant, subject } = settings;
    const summary = await withMemory(settings, "create", (memory) =>
      importEvents(read(files.length > 0 ? files : ["-"], { ...flags, subject }), {
        scope: () => scopeIn(memory, settings),
        restore: (lines) => memory.restore(lines, { tenant, subject }),
        labels,
      }),
    );
    if (settings.json) printJson(summary);
    else print(renderSummary(summary));
  });
}

async function* read(files: readonly string[], options: ReadOptions): AsyncGenerator<ReadEvent> {
  const { readMessages } = await import("../../../formats/index.ts");
  for (const file of files) {
    for await (const event of readMessages(file === "-" ? process.stdin : file, options)) {
      if (event.type === "progress")
        showNotice({ type: "progress", task: "Importing", unit: "bytes", done: event.bytes, total: event.total });
      else yield event;
    }
  }
}

function renderSummary(summary: ImportSummary): string {
  const {
    stored,
    known,
    erased,
    warnings,
    skipped,
    skips,
    promoted,
    held,
    rejected,
    superseded,
    reassigned,
    restored,
  } = summary;
  const exports = restored.map(
    ({ scopes, added, known }) => `Restored ${entries(added)} of ${count(scopes, "ledger")}; ${known} already known.`,
  );
  if (restored.length > 0 && stored + known + skipped === 0) return exports.join("\n");
  return [
    ...exports,
    ...skips.slice(0, SKIPS_SHOWN).map(({ where, reason }) => plain(`Skipped ${where}: ${reason}`)),
    ...(skipped > SKIPS_SHOWN ? [`Skipped ${skipped - SKIPS_SHOWN} more, which --json lists.`] : []),
    ...warnings.slice(0, SKIPS_SHOWN).map(({ where, message }) => plain(`Warning: ${where}: ${message}`)),
    ...(warnings.length > SKIPS_SHOWN ? [`${warnings.length - SKIPS_SHOWN} more warnings, which --json lists.`] : []),
    `Stored ${count(stored, "message")}; ${known - erased} already known,${erased > 0 ? ` ${erased} erased earlier,` : ""} ${skipped} skipped.`,
    ...(stored > 0 ? [`Memories: ${promoted} promoted, ${held} held for review, ${rejected} rejected.`] : []),
    ...(reassigned > 0 ? [`Reassigned ${count(reassigned, "message")} between the user and other people.`] : []),
    ...(superseded > 0 ? [`Superseded ${count(superseded, "passage")} of older versions and deleted files.`] : []),
  ].join("\n");
}
