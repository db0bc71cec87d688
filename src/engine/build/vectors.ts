import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { Candidate } from "../../domain/memory.ts";
import type { Notify } from "../../domain/notice.ts";
import { needsEmbedding, needsScale } from "../../gate/gate.ts";
import type { Embedder } from "../../ports/embedder.ts";
import type { Head, Store } from "../../ports/store.ts";
import { embeddingText } from "../../propose/embedding-text.ts";
import { cosine, type Embedding, quantize } from "../../vectors/embedding.ts";

const SETTING = "embedder";
const FLOOR_SETTING = "embedder floor";
const TEXTS_AT_ONCE = 256;
/** Texts with nothing in common, whose cosines show an embedder's scale. */
const UNRELATED = [
  "The ferry leaves at dawn.",
  "Always rebase before merging.",
  "My aunt grows enormous leeks.",
  "Interest rates rose again.",
  "Violins need new strings yearly.",
];
/** A lower cosine between unrelated texts is only noise, and says nothing of the embedder's scale. */
const LEAST_FLOOR = 0.2;

export type VectorSpace = NonNullable<Head["vectors"]>;

function mismatch(stored: string, offered: string): MemvouchError {
  return new MemvouchError(
    "EMBEDDER_MISMATCH",
    `The store's vectors come from ${stored}, but it was opened with ${offered}. Open it with the first, or switch with \`memvouch reindex\`.`,
  );
}

/** The embedder as the engine uses it: it may be absent or failing, and its vectors never mix with another's. */
export class Vectors {
  readonly #embedder?: Embedder;
  readonly #store: Store;
  readonly #notify: Notify;
  #isFailing = false;
  #isRecorded = false;
  #floor?: number;

  constructor(embedder: Embedder | undefined, store: Store, notify: Notify) {
    this.#embedder = embedder;
    this.#store = store;
    this.#notify = notify;
  }

  get id(): string | undefined {
    return this.#embedder?.id;
  }

  get isWorking(): boolean {
    return this.#embedder !== undefined && !this.#isFailing;
  }

  stored(): Promise<string | undefined> {
    return this.#store.setting(SETTING);
  }

  /** Refuses to go on where the scope, or else the store, has another embedder's vectors. */
  async check(head: Head): Promise<void> {
    if (this.id === undefined) return;
    const stored = head.vectors?.embedder ?? (await this.stored());
    if (stored !== undefined && stored !== this.id) throw mismatch(stored, this.id);
  }

  /** The space that a scope's vectors are in once this one has joined them. */
  join(head: Head, embedding: Embedding | undefined): VectorSpace | undefined {
    if (!embedding || this.id === undefined) return head.vectors;
    const { embedder, dimensions } = head.vectors ?? { embedder: this.id, dimensions: embedding.length };
    if (embedder === this.id && dimensions === embedding.length)
      return { embedder, dimensions, floor: head.vectors?.floor ?? this.#floor };
    throw mismatch(`${embedder} (${dimensions} dimensions)`, `${this.id} (${embedding.length} dimensions)`);
  }

  /** Makes this the store's embedder, once it has shown that it works. */
  async adopt(): Promise<VectorSpace> {
    if (!this.#embedder)
      throw new MemvouchError("INVALID_INPUT", "There is no embedder to index with. Open the store with one.");
    const [probe] = (await embed(this.#embedder, ["probe"], "passage")) as [Embedding];
    await this.#store.setSetting(SETTING, this.#embedder.id);
    return { embedder: this.#embedder.id, dimensions: probe.length };
  }

  /** Empty while no embedder is at hand. */
  async ofQueries(texts: readonly string[]): Promise<Embedding[]> {
    return (await this.#tryEmbed(texts, "query")) ?? [];
  }

  /** Rejects where the other methods would carry on without vectors. Progress is reported for a named task. */
  async ofAll(texts: readonly string[], purpose: "query" | "passage", task?: string): Promise<Embedding[]> {
    if (!this.#embedder) throw new MemvouchError("INVALID_INPUT", "There is no embedder. Open the store with one.");
    const embeddings: Embedding[] = [];
    while (embeddings.length < texts.length) {
      const batch = texts.slice(embeddings.length, embeddings.length + TEXTS_AT_ONCE);
      embeddings.push(...(await embed(this.#embedder, batch, purpose)));
      if (task) this.#notify({ type: "progress", task, unit: "items", done: embeddings.length, total: texts.length });
    }
    return embeddings;
  }

  async ofPassage(text: string): Promise<Embedding | undefined> {
    return (await this.#tryEmbed([text], "passage"))?.[0];
  }

  /** The same candidates, with vectors where they need and can get one. */
  async attach<T extends Candidate>(candidates: readonly T[]): Promise<readonly T[]> {
    const wanting = candidates.filter((candidate) => needsEmbedding(candidate));
    const embeddings = wanting.length > 0 && (await this.#tryEmbed(wanting.map(embeddingText), "passage"));
    if (!embeddings) return candidates;
    if (!this.#isRecorded && this.id !== undefined && (await this.stored()) === undefined) {
      await this.#store.setSetting(SETTING, this.id);
    }
    this.#isRecorded = true;
    if (candidates.some(needsScale)) this.#floor ??= await this.#measureFloor();
    const byId = new Map(wanting.map(({ id }, index) => [id, embeddings[index]]));
    return candidates.map((candidate) => ({ ...candidate, embedding: byId.get(candidate.id) }));
  }

  /** It is measured once for a store, when the gate first needs it. */
  async #measureFloor(): Promise<number | undefined> {
    const [embedder, known]: [string?, number?] = JSON.parse((await this.#store.setting(FLOOR_SETTING)) ?? "[]");
    const vectors = embedder === this.id ? undefined : await this.#tryEmbed(UNRELATED, "passage");
    if (!vectors) return embedder === this.id ? known : undefined;
    const cosines = vectors.flatMap((vector, at) => vectors.slice(0, at).map((other) => cosine(vector, other)));
    const mean = cosines.reduce((sum, value) => sum + value) / cosines.length;
    const floor = mean < LEAST_FLOOR ? 0 : Math.min(0.99, Math.round(mean * 100) / 100);
    await this.#store.setSetting(FLOOR_SETTING, JSON.stringify([this.id, floor]));
    return floor;
  }

  async #tryEmbed(texts: readonly string[], purpose: "query" | "passage"): Promise<Embedding[] | undefined> {
    if (!this.#embedder) return undefined;
    try {
      const embeddings = await embed(this.#embedder, texts, purpose);
      this.#isFailing = false;
      return embeddings;
    } catch (error) {
      const message = `${messageOf(error)} Carrying on with keywords; what is stored meanwhile is embedded later, or by \`memvouch reindex\`.`;
      if (!this.#isFailing) this.#notify({ type: "warning", message });
      this.#isFailing = true;
      return undefined;
    }
  }
}

async function embed(embedder: Embedder, texts: readonly string[], purpose: "query" | "passage"): Promise<Embedding[]> {
  const vectors = await embedder.embed(texts, purpose);
  const dimensions = vectors[0]?.length ?? 0;
  const isSound = (vector: ArrayLike<number>): boolean => {
    for (let i = 0; i < vector.length; i++) if (!Number.isFinite(vector[i])) return false;
    return vector.length === dimensions;
  };
  if (vectors.length === texts.length && dimensions > 0 && vectors.every(isSound)) return vectors.map(quantize);
  const message = `The embedder ${embedder.id} must return one vector of finite numbers for each text, all of one length.`;
  throw new MemvouchError("MODEL_FAILED", message);
}
