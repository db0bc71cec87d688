// Each peer is a store that can be grown and searched. All use memvouch's embedder, with the query embedded on the clock.
import { createRequire } from "node:module";
import { create, insertMultiple, search } from "@orama/orama";
import { embedder, remove, WORK } from "./stores.mjs";

// mem0 reads both of these as it is imported.
process.env.MEM0_TELEMETRY = "false";
process.env.MEM0_DIR = `${WORK}mem0`;
const { Memory } = createRequire(import.meta.url)("mem0ai/oss");

const DIMENSIONS = 384;
const TOP = 10;
const embedQuery = async (query) => (await embedder.embed([query], "query"))[0];

function mem0(vectorStore) {
  let known = new Map();
  const embedOne = async (text) => Array.from(known.get(text) ?? (await embedQuery(text)));
  const memory = new Memory({
    embedder: {
      provider: "langchain",
      config: { model: { embedQuery: embedOne, embedDocuments: (texts) => Promise.all(texts.map(embedOne)) } },
    },
    // Never called with infer off, but its default is OpenAI's own service.
    llm: { provider: "openai", config: { baseURL: "http://127.0.0.1:1/v1", apiKey: "unused", model: "unused" } },
    vectorStore,
    disableHistory: true,
  });
  return {
    memory,
    async add(texts, vectors) {
      known = new Map(texts.map((text, index) => [text, vectors[index]]));
      await memory.add(
        texts.map((content) => ({ role: "user", content })),
        { userId: "ana", infer: false },
      );
    },
    search: async (query) => (await memory.search(query, { filters: { user_id: "ana" }, topK: TOP })).results,
  };
}

export function mem0Default() {
  const dbPath = `${WORK}mem0.db`;
  remove(dbPath);
  const peer = mem0({ provider: "memory", config: { dimension: DIMENSIONS, dbPath } });
  return {
    ...peer,
    async add(texts, vectors) {
      // Only to fill it sooner: it would sync the disk for every row.
      peer.memory.vectorStore?.db?.pragma("synchronous = off");
      await peer.add(texts, vectors);
    },
  };
}

export function mem0Pgvector(connectionString) {
  const config = {
    connectionString,
    embeddingModelDims: DIMENSIONS,
    dimension: DIMENSIONS,
    collectionName: `bench_${Date.now()}`,
  };
  return mem0({ provider: "pgvector", config });
}

export function orama() {
  const db = create({ schema: { text: "string", embedding: `vector[${DIMENSIONS}]` } });
  return {
    add: async (texts, vectors) =>
      insertMultiple(
        db,
        texts.map((text, index) => ({ text, embedding: Array.from(vectors[index]) })),
      ),
    async search(term) {
      const vector = { value: Array.from(await embedQuery(term)), property: "embedding" };
      // Its default cut of 0.8 would leave the vector half with nothing.
      return (await search(db, { mode: "hybrid", term, vector, similarity: 0.3, limit: TOP })).hits;
    },
  };
}

/** The least that any exact vector search must do: embed the query, and compare it with every vector. */
export function floor(capacity) {
  const matrix = new Float32Array(capacity * DIMENSIONS);
  let size = 0;
  return {
    async add(_texts, vectors) {
      for (const vector of vectors) matrix.set(vector, DIMENSIONS * size++);
    },
    search: async (query) => nearest(matrix, size, await embedQuery(query)),
  };
}

function nearest(matrix, size, query) {
  const best = [];
  for (let row = 0; row < size; row++) {
    let score = 0;
    for (let i = 0, at = row * DIMENSIONS; i < DIMENSIONS; i++) score += matrix[at + i] * query[i];
    if (best.length === TOP && score <= best[TOP - 1].score) continue;
    best.push({ row, score });
    best.sort((a, b) => b.score - a.score).splice(TOP);
  }
  return best;
}
