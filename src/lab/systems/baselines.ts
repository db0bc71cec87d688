import type { Embedder } from "../../ports/embedder.ts";
import { spokenText } from "../case.ts";
import { type MemorySystem, type Remembered, type Served, type StoreUnderTest, servedAsList } from "../system.ts";
import { type MeteredEmbedder, metered } from "./meter.ts";
import { bm25Ranker, denseRanker, fusedRanker, newestFirstRanker, type Ranker } from "./rankers.ts";

export function noMemory(): MemorySystem {
  return {
    name: "none",
    setup: "Stores nothing.",
    open: async () => ({ ...rankedStore(newestFirstRanker()), storeConversation: async () => {} }),
  };
}

export function fullContext(): MemorySystem {
  return {
    name: "full-context",
    setup: "Serves every message, whatever the budget. Its top k are the last k stored.",
    async open() {
      const store = rankedStore(newestFirstRanker());
      let served: Served | undefined;
      return {
        ...store,
        async serve() {
          const all = await store.getAllMemories();
          if (served?.items.length !== all.length) served = servedAsList(all);
          return served;
        },
      };
    },
  };
}

export function bm25(): MemorySystem {
  return { name: "bm25", setup: "Stemmed BM25 over whole messages.", open: async () => rankedStore(bm25Ranker()) };
}

export function dense(embedder: Embedder): MemorySystem {
  return embeddingBaseline("dense", `Cosine over whole messages, with ${embedder.id}.`, embedder, denseRanker);
}

export function hybrid(embedder: Embedder): MemorySystem {
  return embeddingBaseline("hybrid", `Reciprocal rank fusion of BM25 and ${embedder.id}.`, embedder, (meter) =>
    fusedRanker([bm25Ranker(), denseRanker(meter)]),
  );
}

function embeddingBaseline(
  name: string,
  setup: string,
  embedder: Embedder,
  rankerFor: (embedder: Embedder) => Ranker,
): MemorySystem {
  return {
    name,
    setup,
    async open() {
      const meter = metered(embedder);
      return rankedStore(rankerFor(meter), meter);
    },
  };
}

function rankedStore(ranker: Ranker, meter?: MeteredEmbedder): StoreUnderTest {
  const memories: Remembered[] = [];
  return {
    async storeConversation({ messages }) {
      for (const message of messages) memories.push({ text: spokenText(message), refs: [message.ref] });
      await ranker.add(messages.map(spokenText));
    },
    retrieveMemories: async ({ query, k }) =>
      (await ranker.rank(query)).slice(0, k).flatMap((position) => memories[position] ?? []),
    getAllMemories: async () => [...memories],
    usage: async () => ({
      ...(meter?.usage() ?? { modelCalls: 0, modelTokens: 0 }),
      bytes: memories.reduce((sum, memory) => sum + Buffer.byteLength(memory.text), ranker.bytes()),
    }),
  };
}
