import type { MemoryStore } from "../../src/index.ts";
import { wordEmbedder } from "../support/memory.ts";

/** A frozen store is always opened on the same day, and with vectors that need no model. */
export const FROZEN = {
  clock: () => Date.UTC(2026, 5, 1),
  embedder: wordEmbedder(),
  comparer: false,
  reranker: false,
} as const;

const EVERYTHING = {
  statuses: ["current", "superseded", "disputed", "held", "rejected"],
  shelves: ["active", "compressed", "hidden", "archived"],
  actor: { role: "nurse" },
  purpose: "care",
  limit: 100,
} as const;

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

/** What both a store and its export hold, as the public interface gives it. */
export async function ledgersOf(memory: MemoryStore) {
  const ana = memory.scope({ tenant: "acme", subject: "ana" });
  const { actor, purpose, limit } = EVERYTHING;
  const { items } = await ana.ledger({ actor, purpose, limit, order: "oldest" });
  return plain({
    verified: await memory.verify(),
    // Memory ids are left to `storeOf`: an import cuts messages by the rules of its own day.
    entries: items.map(({ message, ...entry }) => ({
      ...entry,
      message: message && { ...message, memories: undefined },
    })),
    permissions: await ana.permissions(),
    notes: await ana.notes.versions({ collection: "plans", key: "spring" }),
  });
}

/** What only the store holds. */
export async function storeOf(memory: MemoryStore) {
  const ana = memory.scope({ tenant: "acme", subject: "ana" });
  const { subjects, entries, erasedEntries, memories, unembeddedMemories, embedder, policy, costs } =
    await memory.stats();
  return plain({
    stats: { subjects, entries, erasedEntries, memories, unembeddedMemories, embedder, policy, costs },
    keys: await memory.keys.list(),
    audit: await ana.audit(),
    // The wording of a reason may improve.
    memories: (await ana.list(EVERYTHING)).items.map((item) => ({
      ...item,
      decision: { ...item.decision, reason: undefined },
    })),
  });
}
