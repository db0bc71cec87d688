// Starts `memvouch mcp` as an MCP host does, and plays both the model and the person.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const main = fileURLToPath(new URL("../dist/surfaces/cli/main.js", import.meta.url));
const args = [main, "mcp", "--db", ":memory:", "--subject", "ana"];

const client = new Client({ name: "example", version: "1.0.0" }, { capabilities: { elicitation: { form: {} } } });
client.setRequestHandler("elicitation/create", ({ params }) => {
  console.log(`${params.message}\n\nThe person says yes.\n`);
  return { action: "accept", content: { keep: true } };
});
const env = process.env as Record<string, string>;
await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));

await client.callTool({ name: "remember", arguments: { content: "The user is allergic to peanuts." } });
// An agent's word is not enough for a standing instruction, so this one is put to the person.
await client.callTool({ name: "remember", arguments: { content: "Always give recipes in metric units." } });

const recalled = await client.callTool({ name: "recall", arguments: { query: "Give me a recipe for satay sauce." } });
console.log((recalled.structuredContent as { context: string }).context);
await client.close();
