import { readFile } from "node:fs/promises";
import { Command } from "commander";
import type { Message } from "../../../domain/message.ts";
import { assetPath } from "../../../package/paths.ts";
import { renderMemory } from "../render/memories.ts";
import { type CliSettings, withMemory } from "../settings.ts";
import { paint, plain, plainLines, print, printJson } from "../terminal.ts";

interface Demo {
  readonly messages: readonly Message[];
  readonly requests: readonly string[];
}

function heading(text: string): void {
  print(`\n${paint("bold", text)}`);
}

function indented(text: string): string {
  return text.replace(/^/gm, "  ");
}

export function demoCommand(): Command {
  return new Command("demo")
    .description("Run a sample conversation through a throwaway store")
    .action(async (_flags: unknown, command: Command) => {
      const settings = command.optsWithGlobals<CliSettings>();
      const { messages, requests } = JSON.parse(await readFile(assetPath("demo.json"), "utf8")) as Demo;
      await withMemory({ ...settings, db: ":memory:" }, "create", async (memory) => {
        const scope = memory.scope({ subject: "ana" });
        await scope.remember(messages);
        const recalls = [];
        for (const request of requests) recalls.push({ request, ...(await scope.recall(request)) });
        const { items: heldBack } = await scope.list({ statuses: ["superseded", "held"] });
        if (settings.json) return printJson({ recalls, heldBack });

        heading("What was said");
        for (const { at, role, content } of messages) {
          print(`  ${paint("dim", `${String(at).slice(0, 10)} ${role.padEnd(9)}`)} ${plain(content)}`);
        }
        for (const { request, context } of recalls) {
          heading(`Recall for "${request}"`);
          print(indented(plainLines(context) || "(nothing: no memory would help here)"));
        }
        heading("Held back");
        for (const item of heldBack.toReversed()) print(indented(renderMemory(item)));
        print(`\nNothing was saved. To keep a memory: memvouch remember "I'm vegetarian."`);
      });
    });
}
