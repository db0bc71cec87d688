import { createWriteStream, existsSync, realpathSync } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { Command } from "commander";
import { writeWhole } from "../../../adapters/whole-file.ts";
import { MemvouchError } from "../../../domain/errors.ts";
import { entries } from "../render/store.ts";
import { type CliSettings, withMemory } from "../settings.ts";
import { plain, plainLines, print, printJson } from "../terminal.ts";

const HEADER = '{"memvouch":"export"';

export function exportCommand(): Command {
  return new Command("export")
    .description("Write the store, or one tenant or subject, as JSON Lines that import reads back")
    .argument("[file]", "Where to write (default: standard output)")
    .action(async (file: string | undefined, _flags: unknown, command: Command) => {
      const settings = command.optsWithGlobals<CliSettings>();
      const { tenant, subject } = settings;
      if (file !== undefined && file !== "-") await refuseToOverwrite(file);
      await withMemory(settings, "refuse", async (memory) => {
        if ((tenant ?? subject) !== undefined && (await memory.stats({ tenant, subject })).entries === 0) {
          throw new MemvouchError(
            "NOT_FOUND",
            "That tenant or subject has no memory. `memvouch subjects` lists those that do.",
          );
        }
        let written = 0;
        async function* lines(): AsyncGenerator<string> {
          for await (const line of memory.export({ tenant, subject })) {
            if ("seq" in line) written += 1;
            yield `${plainLines(JSON.stringify(line))}\n`;
          }
        }
        if (file === undefined || file === "-") return pipeline(lines, process.stdout, { end: false });
        const target = existsSync(file) ? realpathSync(file) : file;
        await writeWhole(target, (partial) =>
          pipeline(lines, createWriteStream(partial, { mode: 0o600, flush: true })),
        );
        if (settings.json) printJson({ file, entries: written });
        else print(`Wrote ${entries(written)} to ${plain(file)}.`);
      });
    });
}

async function refuseToOverwrite(file: string): Promise<void> {
  if (!existsSync(file)) return;
  const existing = await open(file).catch(() => undefined);
  const start = await existing?.read(Buffer.alloc(HEADER.length)).catch(() => undefined);
  await existing?.close();
  if (start && (start.bytesRead === 0 || start.buffer.toString() === HEADER)) return;
  throw new MemvouchError(
    "INVALID_INPUT",
    `${file} exists and is not an export, so it was left alone. Name another file.`,
  );
}
