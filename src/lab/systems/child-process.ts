import { fileURLToPath } from "node:url";
import { z } from "zod";
import type { Embedder } from "../../ports/embedder.ts";
import type { MemorySystem, StoreUnderTest } from "../system.ts";
import { Memories, optional } from "./checked.ts";
import { serveEmbeddings } from "./embedding-endpoint.ts";
import { JsonLinesPeer, type Launch } from "./json-lines-peer.ts";
import { withMeteredEmbedder } from "./meter.ts";

/** Run as `python3 PYTHON_SHIM file.py:Class`, it speaks the protocol for a class with MemFail's three functions. */
export const PYTHON_SHIM = fileURLToPath(new URL("../../../assets/lab/memvouch_lab.py", import.meta.url));

export interface ChildProcessOptions extends Pick<Launch, "command" | "env"> {
  /** Lent to the process, at the URL in MEMVOUCH_LAB_EMBED_URL with the key in MEMVOUCH_LAB_EMBED_KEY. */
  readonly embedder?: Embedder;
  /** For each reply. Ten minutes, by default. */
  readonly timeoutMilliseconds?: number;
}

const Description = z.object({ name: z.string().min(1), setup: optional(z.string()) });
const Count = optional(z.number().min(0));
const Usage = optional(z.object({ model_calls: Count, model_tokens: Count, bytes: Count }));

/** Starts a memory system in any language, and talks to it in JSON lines. docs/lab.md gives the protocol. */
export function childProcessSystem(options: ChildProcessOptions): Promise<MemorySystem> {
  const { embedder } = options;
  return embedder ? withMeteredEmbedder(embedder, (lent) => start({ ...options, embedder: lent })) : start(options);
}

async function start(options: ChildProcessOptions): Promise<MemorySystem> {
  const { command, embedder, timeoutMilliseconds = 600_000 } = options;
  // OpenAI's API has no field for the purpose, but the lab knows which call it is waiting on.
  let purpose: "query" | "passage" = "passage";
  const endpoint = embedder && (await serveEmbeddings((texts) => embedder.embed(texts, purpose)));
  const env = { ...options.env, MEMVOUCH_LAB_EMBED_URL: endpoint?.url, MEMVOUCH_LAB_EMBED_KEY: endpoint?.key };
  const peer = new JsonLinesPeer({ command, env, timeoutMilliseconds });
  const close = async (): Promise<void> => {
    await peer.close();
    endpoint?.close();
  };
  const store: StoreUnderTest = {
    async storeConversation(conversation) {
      purpose = "passage";
      await peer.call("store_conversation", conversation, z.unknown());
    },
    retrieveMemories(request) {
      purpose = "query";
      return peer.call("retrieve_memories", request, Memories);
    },
    getAllMemories: () => peer.call("get_all_memories", {}, Memories),
    async usage() {
      const own = await peer.call("usage", {}, Usage);
      return { modelCalls: own?.model_calls, modelTokens: own?.model_tokens, bytes: own?.bytes };
    },
    async close() {
      if (peer.isRunning) await peer.call("close", {}, z.unknown());
    },
  };
  try {
    const { name, setup } = await peer.call("describe", {}, Description);
    return {
      name,
      setup: [setup, embedder && `Offered ${embedder.id}.`].filter(Boolean).join(" "),
      async open() {
        await peer.call("open", {}, z.unknown());
        return store;
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
