// mem0's own client, pointed at memvouch. Run scripts/test-clients/install.sh first.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openMemory } from "memvouch";
import { startServer } from "memvouch/server";

// The client reports to its maker, whatever the host, unless this is set before it loads.
process.env.MEM0_TELEMETRY = "false";
process.env.MEM0_DIR = mkdtempSync(join(tmpdir(), "mem0-"));
// In your project, this is "mem0ai".
const { MemoryClient } = await import("../scripts/test-clients/index.mjs");

const memory = await openMemory({ url: ":memory:" });
const server = await startServer(memory, { port: 0 });
const { key } = await memory.keys.create({ role: "app" });

const client = new MemoryClient({ host: server.url, apiKey: key });
await client.add([{ role: "user", content: "I live in Ghent." }], { userId: "ana" });
await client.add([{ role: "user", content: "I moved to Porto." }], { userId: "ana" });
const { results } = await client.search("Where do I live?", { filters: { user_id: "ana" } });
for (const { id, memory: text } of results) console.log(text, (await client.history(id)).length, "versions");

await server.close();
await memory.close();
