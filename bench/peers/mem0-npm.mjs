// mem0 from npm on its default store, for `memvouch eval --system bench/peers/mem0-npm.mjs`.
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

// mem0 reads both of these as it is imported.
const home = mkdtempSync(join(tmpdir(), "mem0-"));
process.env.MEM0_TELEMETRY = "false";
process.env.MEM0_DIR = home;

// Only the CommonJS build finds `natural` and `compromise`, which give mem0 its stemming and its entities.
const require = createRequire(import.meta.url);
const { Memory } = require("mem0ai/oss");
const version = require("../package.json").dependencies.mem0ai;

// mem0 has no role for tools, documents or agents, and skips system messages.
const ROLES = { assistant: "assistant", agent: "assistant", system: "system" };
const filters = { user_id: "subject" };
const memoriesIn = ({ results }) => results.map(({ memory, metadata }) => ({ text: memory, refs: [metadata.ref] }));

export default async function mem0({ embedder }) {
  const [probe] = await embedder.embed(["probe"], "passage");
  return {
    name: "mem0-npm",
    setup: `mem0ai ${version} from npm, infer off, with ${embedder.id}.`,
    open: async () => openStore(embedder, probe.length),
    close: async () => rmSync(home, { recursive: true, force: true }),
  };
}

function openStore(embedder, dimension) {
  const directory = mkdtempSync(join(home, "store-"));
  let purpose = "passage";
  const embedDocuments = async (texts) => (await embedder.embed(texts, purpose)).map((vector) => Array.from(vector));
  const embedQuery = async (text) => (await embedDocuments([text]))[0];
  const memory = new Memory({
    embedder: { provider: "langchain", config: { model: { embedQuery, embedDocuments } } },
    // Never called with infer off, but its default is OpenAI's own service.
    llm: { provider: "openai", config: { baseURL: "http://127.0.0.1:1/v1", apiKey: "unused", model: "unused" } },
    vectorStore: { provider: "memory", config: { dimension, dbPath: join(directory, "vectors.db") } },
    historyStore: { provider: "sqlite", config: { historyDbPath: join(directory, "history.db") } },
  });
  return {
    async storeConversation({ messages }) {
      purpose = "passage";
      for (const { role, name, content, ref } of messages) {
        const turn = { role: ROLES[role] ?? "user", content: name ? `${name}: ${content}` : content };
        await memory.add([turn], { userId: filters.user_id, metadata: { ref }, infer: false });
      }
    },
    async retrieveMemories({ query, k }) {
      purpose = "query";
      return memoriesIn(await memory.search(query, { filters, topK: k }));
    },
    getAllMemories: async () => memoriesIn(await memory.getAll({ filters, topK: 1_000_000 })),
    usage: async () => ({
      bytes: readdirSync(directory).reduce((sum, file) => sum + statSync(join(directory, file)).size, 0),
    }),
    close: async () => rmSync(directory, { recursive: true, force: true }),
  };
}
