// A released name keeps working. Add to a snapshot with `npm test -- test/promises -u`; a line that goes or changes is a break.
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../../src/surfaces/cli/program.ts";
import { openApiDocument } from "../../src/surfaces/http/openapi.ts";
import { mcpServer } from "../../src/surfaces/mcp/server.ts";
import { open } from "../support/memory.ts";
import { exportedTypes } from "./exported-types.ts";

const matches = (text: string, name: string) => expect(`${text}\n`).toMatchFileSnapshot(`snapshots/${name}.snap`);

/** Prose and the package's version may change freely. Each field of a schema gets one line. */
function outline(value: unknown, levels: number, indent = ""): string {
  const isProse = (key: string, inner: unknown) =>
    /^(description|summary|version)$/.test(key) && typeof inner === "string";
  const line = JSON.stringify(value, (key, inner) => (isProse(key, inner) ? undefined : inner));
  if (levels === 0 || line.length < 160 || typeof value !== "object" || value === null) return line;
  const fields = Object.entries(JSON.parse(line));
  return fields
    .map(([key, inner]) => `\n${indent}${key}: ${outline(inner, levels - 1, `${indent} `)}`)
    .join("")
    .replace(/ \n/g, "\n");
}

function usageOf(command: Command, parent = ""): string[] {
  const name = `${parent}${command.name()} `;
  const positional = command.registeredArguments.map((one) => (one.required ? `<${one.name()}>` : `[${one.name()}]`));
  return [
    (name + positional.join(" ")).trim(),
    ...command.options.map(({ flags, envVar, argChoices }) =>
      ["  ", flags, envVar, argChoices].filter(Boolean).join(" "),
    ),
    ...command.commands.flatMap((child) => usageOf(child, name)),
  ];
}

test("the exported types", () => matches(exportedTypes(), "types"));

test("the commands and flags", () => matches(usageOf(createProgram()).join("\n"), "command-line"));

test("the HTTP routes", () => matches(outline(openApiDocument(), 10).trim(), "openapi"));

test("the MCP tools", async () => {
  const host = { name: "host", role: "app", tenant: "default", subject: "ana" } as const;
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await mcpServer(await open(), host, { workspace: true }).connect(ours);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(theirs);
  const { tools } = await client.listTools();
  await client.close();
  await matches(outline(Object.fromEntries(tools.map(({ name, ...tool }) => [name, tool])), 4).trim(), "mcp-tools");
});
