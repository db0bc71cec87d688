import {
  BaseStore,
  InMemoryStore,
  type Item,
  type Operation,
  type OperationResults,
  type SearchItem,
  type SearchOperation,
} from "@langchain/langgraph-checkpoint";
import { MemvouchError } from "../../domain/errors.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { MemoryStore, ScopedMemory } from "../../index.ts";
import { getItem, type ItemOptions, listItems, namespaceMetadata, putItem, type StoredItem } from "./items.ts";

type Store = Pick<MemoryStore, "scope" | "subjects">;

export interface MemvouchStoreOptions extends ItemOptions {
  /** Which label of a namespace names the subject: 0 for `[user, "memories"]`, 1 for `["memories", user]`. */
  readonly subjectAt: number;
  readonly tenant?: string;
}

/** LangGraph's long-term store, over one subject's memory or over a whole store. */
export class MemvouchStore extends BaseStore {
  readonly #memory: ScopedMemory | Store;
  readonly #options: Partial<MemvouchStoreOptions>;

  constructor(scope: ScopedMemory, options?: ItemOptions);
  constructor(memory: Store, options: MemvouchStoreOptions);
  constructor(memory: ScopedMemory | Store, options: Partial<MemvouchStoreOptions> = {}) {
    super();
    if ("scope" in memory && !Number.isInteger(options.subjectAt)) {
      throw new MemvouchError(
        "INVALID_INPUT",
        "options.subjectAt: is missing. Say which label of a namespace names the subject.",
      );
    }
    this.#memory = memory;
    this.#options = options;
  }

  /** In order, so that a read sees the writes ahead of it. */
  async batch<Operations extends Operation[]>(operations: Operations): Promise<OperationResults<Operations>> {
    const results: unknown[] = [];
    for (const operation of operations) results.push(await this.#run(operation));
    return results as OperationResults<Operations>;
  }

  async #run(operation: Operation): Promise<unknown> {
    if ("namespacePrefix" in operation) return this.#search(operation);
    if ("value" in operation) return putItem(this.#scopeOf(operation.namespace), operation, this.#options);
    if ("key" in operation) return getItem(this.#scopeOf(operation.namespace), operation.namespace, operation.key);
    const prefix = operation.matchConditions?.find(({ matchType }) => matchType === "prefix")?.path ?? [];
    const items: StoredItem[][] = [];
    for (const scope of await this.#scopesUnder(prefix.includes("*") ? prefix.slice(0, prefix.indexOf("*")) : prefix))
      items.push(await listItems(scope));
    const copy = await copyOf(items.flat().map(({ item }) => item));
    return (await copy.batch([operation]))[0];
  }

  async #search({ namespacePrefix, filter, query, limit = 10, offset = 0 }: SearchOperation): Promise<SearchItem[]> {
    const found: SearchItem[][] = [];
    for (const scope of await this.#scopesUnder(namespacePrefix)) {
      const all = await listItems(scope);
      const under = all.filter(({ item }) => namespacePrefix.every((label, index) => item.namespace[index] === label));
      const items = filter ? await matching(under, filter) : under;
      if (!query?.trim()) found.push(items.map(({ item }) => item));
      else if (items.length > 0) {
        // One item can give several results, and those that the filter drops take up places too.
        const most = Math.min(LIMITS.pageSize, 3 * (offset + limit + under.length - items.length) + 1);
        const hits = await scope.search(query, { metadata: namespaceMetadata(namespacePrefix), limit: most });
        const scores = new Map(
          hits.items.toReversed().flatMap(({ sources, score }) => sources.map(({ session }) => [session, score])),
        );
        found.push(
          items.flatMap(({ item, session }) => (scores.has(session) ? { ...item, score: scores.get(session) } : [])),
        );
      }
    }
    return found
      .flat()
      .sort((a, b) => (b.score ?? 0) - (a.score ?? 0))
      .slice(offset, offset + limit);
  }

  #scopeOf(namespace: readonly string[]): ScopedMemory {
    if (!("scope" in this.#memory)) return this.#memory;
    const { tenant, subjectAt = 0 } = this.#options;
    const subject = namespace[subjectAt];
    if (subject !== undefined) return this.#memory.scope({ tenant, subject });
    throw new MemvouchError(
      "INVALID_INPUT",
      `The namespace ${JSON.stringify(namespace)} has no label at ${subjectAt} to name the subject. Add one, or change subjectAt.`,
    );
  }

  /** A prefix that stops short of the subject's label covers every subject of the tenant. */
  async #scopesUnder(prefix: readonly string[]): Promise<ScopedMemory[]> {
    const memory = this.#memory;
    const { tenant, subjectAt = 0 } = this.#options;
    if (!("scope" in memory) || prefix.length > subjectAt) return [this.#scopeOf(prefix)];
    const subjects = new Set<string>();
    let cursor: string | undefined;
    do {
      const page = await memory.subjects({ tenant, cursor, limit: LIMITS.pageSize });
      for (const { subject } of page.items) subjects.add(subject);
      cursor = page.nextCursor;
    } while (cursor !== undefined);
    return Array.from(subjects, (subject) => memory.scope({ tenant, subject }));
  }
}

/** Filters and namespace patterns are left to LangGraph's own store, so that they mean just what they mean there. */
async function copyOf(items: readonly Item[]): Promise<InMemoryStore> {
  const copy = new InMemoryStore();
  await copy.batch(items.map(({ namespace, key, value }) => ({ namespace, key, value })));
  return copy;
}

async function matching(items: readonly StoredItem[], filter: SearchOperation["filter"]): Promise<StoredItem[]> {
  const copy = await copyOf(items.map(({ item, session }) => ({ ...item, key: session })));
  const sessions = new Set((await copy.search([], { filter, limit: items.length })).map(({ key }) => key));
  return items.filter(({ session }) => sessions.has(session));
}
