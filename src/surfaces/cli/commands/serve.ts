import { once } from "node:events";
import { Command } from "commander";
import { z } from "zod";
import { nameSchema } from "../../../domain/input.ts";
import type { MemoryStore } from "../../../engine/memory-store.ts";
import { flagsFor, parseFlags } from "../flags.ts";
import { Sample } from "../sample.ts";
import { type CliSettings, withMemory } from "../settings.ts";
import { print, remark, showNotice } from "../terminal.ts";

const flagsSchema = z.object({
  port: z.int().min(0).max(65_535).default(4747).describe("The port; 0 takes a free one"),
  host: nameSchema.default("127.0.0.1").describe("The address to listen on"),
  allowedHosts: z.array(nameSchema).optional().describe("Other names that requests may be addressed to"),
  deferred: z.boolean().optional().describe("Answer writes once they are durable, and build memory in the background"),
  demo: z.boolean().optional().describe("Serve a throwaway store with a sample in it"),
  requestsPerMinute: z.int().min(1).optional().describe("The limit for each key (default: 6000)"),
});

export function serveCommand(): Command {
  const command = new Command("serve").description("Serve the HTTP API and the console");
  for (const flag of flagsFor(flagsSchema)) command.addOption(flag);
  return command.action(async (flags: object) => {
    const settings = command.optsWithGlobals<CliSettings>();
    const { demo, deferred: _deferred, ...listening } = parseFlags(flagsSchema, flags);
    const { startServer } = await import("../../http/index.ts");
    const sample = demo ? new Sample() : undefined;
    await withMemory(
      sample ? { ...settings, db: ":memory:", clock: sample.clock } : settings,
      "create",
      async (memory) => {
        await sample?.play(memory, settings.tenant);
        const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
        const server = await startServer(memory, { ...listening, notify: showNotice });
        const key = await firstKey(memory, settings);
        const link = key && `${server.url}/#key=${key}`;
        if (settings.json) print(JSON.stringify({ url: server.url, key, link }));
        else
          print(
            `Listening on ${server.url}${key ? `\nAdmin key, shown only this once: ${key}\nSign in to the console: ${link}` : ""}`,
          );
        await stopped;
        remark("Finishing the requests under way…");
        await server.close();
      },
    );
  });
}

async function firstKey(memory: MemoryStore, { tenant, subject }: CliSettings): Promise<string | undefined> {
  if ((await memory.keys.list()).items.length > 0) return undefined;
  return (await memory.keys.create({ role: "admin", name: "admin", tenant, subject })).key;
}
