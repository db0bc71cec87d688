import { randomUUID } from "node:crypto";
import { localComparer, localReranker } from "../../adapters/models/index.ts";
import {
  type Embedder,
  LIMITS,
  type MemoryOptions,
  type MemoryView,
  MemvouchError,
  openMemory,
  type ScopedMemory,
} from "../../index.ts";
import type { MemorySystem, Remembered, StoreUnderTest } from "../system.ts";
import { withMeteredEmbedder } from "./meter.ts";

export interface MemvouchSystemOptions
  extends Pick<MemoryOptions, "url" | "comparer" | "reranker" | "policy" | "strictness"> {
  readonly embedder: Embedder | false;
  readonly effort?: "fast" | "thorough";
}

/** memvouch through its public interface, with a fresh subject for each case: in memory, unless `url` names a store. */
export async function memvouch(options: MemvouchSystemOptions): Promise<MemorySystem> {
  const { embedder, effort, policy, strictness, reranker = localReranker() } = options;
  // One for all cases, since each would otherwise load its own.
  const { comparer = embedder && localComparer() } = options;
  const setup = [
    embedder ? `With ${embedder.id}` : "Keywords only",
    comparer && `revised by ${comparer.id}`,
    effort === "thorough" && reranker && `reranked by ${reranker.id}`,
    policy !== undefined && `policy ${JSON.stringify(policy)}`,
    strictness !== undefined && `strictness ${strictness}`,
  ];
  const build = (lent: Embedder | false): MemorySystem => ({
    name: effort === "thorough" ? "memvouch-thorough" : "memvouch",
    setup: `${setup.filter(Boolean).join(", ")}.`,
    hasStrictness: true,
    open: () => openStore({ ...options, embedder: lent, comparer, reranker }),
  });
  return embedder ? withMeteredEmbedder(embedder, build) : build(false);
}

async function openStore({ effort, ...options }: MemvouchSystemOptions): Promise<StoreUnderTest> {
  let warning: string | undefined;
  const memory = await openMemory({
    ...options,
    url: options.url ?? ":memory:",
    notify(notice) {
      if (notice.type === "warning") warning = notice.message;
    },
  });
  /** memvouch carries on when a model fails. The lab stops instead, or it would measure a different setup. */
  const undegraded = <T>(result: T): T => {
    if (warning) throw new MemvouchError("MODEL_UNAVAILABLE", `Stopped at the warning "${warning}"`);
    return result;
  };
  const owner = { tenant: "lab", subject: randomUUID() };
  const scope = memory.scope(owner);
  return {
    async storeConversation({ id, messages }) {
      undegraded(await scope.remember(messages, { session: id }));
    },
    async retrieveMemories({ query, k, now }) {
      return undegraded(await scope.search(query, { limit: k, now, effort })).items.map(remembered);
    },
    async serve({ query, ...request }) {
      const { context, items } = undegraded(await scope.recall(query, { ...request, effort }));
      return { context, items: items.map((item) => ({ ...remembered(item), influence: item.influence })) };
    },
    getAllMemories: () => everyMemory(scope),
    countAwaitingReview: async () => (await memory.stats(owner)).memories.held,
    usage: async () => ({ bytes: (await memory.stats(owner)).bytes, modelCalls: 0, modelTokens: 0 }),
    close: () => memory.close(),
  };
}

function remembered({ text, sources, status }: MemoryView): Remembered {
  return { text, status, refs: sources.flatMap((source) => source.ref ?? []) };
}

async function everyMemory(scope: ScopedMemory): Promise<Remembered[]> {
  const memories: Remembered[] = [];
  let cursor: string | undefined;
  do {
    const page = await scope.list({ limit: LIMITS.pageSize, cursor });
    for (const { status, ...item } of page.items) {
      if (status !== "held" && status !== "rejected") memories.push(remembered({ ...item, status }));
    }
    cursor = page.nextCursor;
  } while (cursor);
  return memories;
}
