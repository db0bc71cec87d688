import { Command } from "commander";
import { z } from "zod";
import { nameSchema, ownerSchema, parseInput } from "../../../domain/input.ts";
import { DEFAULT_TENANT } from "../../../domain/scope.ts";
import { flagsFor, parseFlags } from "../flags.ts";
import { sharePerson } from "../repository.ts";
import { type CliSettings, DEFAULT_SUBJECT, withMemory } from "../settings.ts";
import { showNotice } from "../terminal.ts";

const flagsSchema = z.object({
  agent: nameSchema.default("mcp").describe("The name that the agent's writes are kept under"),
  workspace: z.boolean().optional().describe("Add the tools with which an agent organises its memory"),
});
const ownerOf = z.object({
  tenant: ownerSchema.default(DEFAULT_TENANT),
  subject: ownerSchema.default(DEFAULT_SUBJECT),
});

export function mcpCommand(): Command {
  const command = new Command("mcp").description("Serve one subject's memory to an MCP client, over stdio");
  for (const flag of flagsFor(flagsSchema)) command.addOption(flag);
  return command.action(async (flags: object) => {
    const settings = command.optsWithGlobals<CliSettings>();
    const { agent, workspace } = parseFlags(flagsSchema, flags);
    // Whoever can start this command can open the store, so the client is believed when it speaks for the user.
    const host = { ...parseInput(ownerOf, settings, "flags"), name: agent, role: "app" as const };
    const { serveOnStdio } = await import("../../mcp/stdio.ts");
    await withMemory(settings, "create", async (memory) =>
      serveOnStdio(memory, host, { workspace, alongside: () => sharePerson(memory, settings), notify: showNotice }),
    );
  });
}
