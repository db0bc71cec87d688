import { deserialize, serialize } from "node:v8";
import { messageOf } from "../../domain/errors.ts";
import type { Notify } from "../../domain/notice.ts";
import { MINUTE } from "../../domain/time.ts";
import type { FileCache } from "../../ports/file-cache.ts";
import { shippedExamples, shippedVectorModel, shippedWordModel } from "../../recall/examples/shipped.ts";
import { type Understanding, understandingWith } from "../../recall/examples/understanding.ts";
import { fitVectorModel, isSameEmbedder, PROBES, type VectorModel } from "../../recall/examples/vector-model.ts";
import { digestOf } from "../../util/digest.ts";
import type { Embedding } from "../../vectors/embedding.ts";
import type { Vectors } from "../build/vectors.ts";

const PAUSE_AFTER_FAILURE = 5 * MINUTE;

/** Stores in one process share what any of them has fitted. */
const fitted = new Set<VectorModel>();

/** Finds the models of the examples that suit the store's embedder: shipped, kept from an earlier run, or fitted now. */
export class ExampleModels {
  readonly #vectors: Vectors;
  readonly #cache?: FileCache;
  readonly #notify: Notify;
  #found?: Promise<Understanding>;
  #failedAt = -Infinity;

  constructor(vectors: Vectors, cache: FileCache | undefined, notify: Notify) {
    this.#vectors = vectors;
    this.#cache = cache;
    this.#notify = notify;
  }

  /** It goes by words alone while there is no embedder, or the embedder fails. */
  async understanding(): Promise<Understanding> {
    const { id, isWorking } = this.#vectors;
    if (id === undefined || !isWorking || Date.now() - this.#failedAt < PAUSE_AFTER_FAILURE) return understandingWith();
    this.#found ??= this.#find(id).then(understandingWith, (error) => {
      [this.#found, this.#failedAt] = [undefined, Date.now()];
      const message = `Could not embed recall's examples: ${messageOf(error)} Carrying on with their words alone.`;
      this.#notify({ type: "warning", message });
      return understandingWith();
    });
    return this.#found;
  }

  async #find(embedder: string): Promise<VectorModel> {
    const shipped = shippedVectorModel("default");
    if (shipped.embedder === embedder) return shipped;
    const probes = await this.#vectors.ofAll(PROBES, "passage");
    const fits = (model?: VectorModel): model is VectorModel => model !== undefined && isSameEmbedder(model, probes);
    const known = [shipped, ...fitted].find(fits) ?? [shippedVectorModel("multilingual")].find(fits);
    if (known) return known;

    const fit = (): Promise<VectorModel> =>
      fitVectorModel(shippedExamples(), embedder, (texts, purpose) =>
        this.#vectors.ofAll(texts, purpose, "Embedding recall's examples, once for this embedder"),
      );
    const model = await this.#kept(shippedWordModel().digest, fit, fits);
    fitted.add(model);
    return model;
  }

  /** Vectors of the application's own examples. Empty if the embedder fails. */
  async keptVectors(texts: readonly string[], purpose: "query" | "passage"): Promise<Embedding[]> {
    if (texts.length === 0) return [];
    return this.#kept([texts, purpose], () => this.#vectors.ofAll(texts, purpose), Array.isArray).catch(() => []);
  }

  async #kept<T>(name: unknown, compute: () => Promise<T>, isSound: (kept: T) => boolean): Promise<T> {
    const key = digestOf([this.#vectors.id, name, process.versions.v8]);
    const kept = await this.#cache
      ?.read(key)
      .then((bytes) => bytes && (deserialize(bytes) as T))
      .catch(() => undefined);
    if (kept && isSound(kept)) return kept;
    const value = await compute();
    await this.#cache?.write(key, serialize(value)).catch((error) => {
      const problem = `Could not keep the examples' vectors, so every start computes them: ${messageOf(error)}`;
      this.#notify({ type: "warning", message: `${problem}. Set HF_HOME to a writable folder.` });
    });
    return value;
  }
}
