import type { Embedding } from "../../domain/embedding.ts";
import type { Filter } from "../../domain/vectors/top.ts";
import { innerProduct, toDirection, without } from "../../domain/vectors/vector.ts";
import type { Nearness, VectorIndex } from "../../domain/vectors/vector-index.ts";

const SAMPLE = 512;
/** With this many vectors to go by, half of what they have in common is taken out. */
const HALF_TRUSTED_SAMPLE = 24;

/**
 * Similarity to a query once what all of a scope's texts share is taken out: their style, their speaker's name, the
 * bias of the model. What is left is near 0 for an unrelated text, whichever model made the vectors.
 */
export class Meaning {
  readonly #vectors: VectorIndex;
  readonly #background: Background;
  readonly #nearness: Nearness;

  private constructor(vectors: VectorIndex, background: Background, vector: Float32Array) {
    this.#vectors = vectors;
    this.#background = background;
    this.#nearness = vectors.nearnessTo(without(vector, background.centre, background.trust));
  }

  /** `among` are the units whose common ground is taken out. */
  static of(embedding: Embedding, vectors: VectorIndex, among: readonly number[]): Meaning {
    return new Meaning(vectors, backgroundOf(vectors, among, embedding.length), toDirection(embedding));
  }

  /** The same measure, of similarity to a weighted mix of units. */
  like(units: readonly number[], weights: readonly number[]): Meaning {
    const mix = this.#vectors.mean(units, this.#background.centre.length, weights);
    return new Meaning(this.#vectors, this.#background, mix);
  }

  /** Undefined for a unit that has no vector. */
  similarity(unit: number): number | undefined {
    const cosine = this.#nearness.cosine(unit);
    return cosine === undefined ? undefined : Math.min(1, cosine / this.#background.spread);
  }

  nearest(count: number, passes: Filter): number[] {
    return this.#nearness.nearest(count, passes);
  }
}

interface Background {
  /** How many units it was sampled from. */
  readonly size: number;
  readonly centre: Float32Array;
  /** The share of the centre that is taken out. */
  readonly trust: number;
  /** How long a vector of length 1 typically is without it. */
  readonly spread: number;
}

const backgrounds = new WeakMap<readonly number[], Background>();

function backgroundOf(vectors: VectorIndex, units: readonly number[], dimensions: number): Background {
  // A large scope's last few units are left out, so that one sample serves while it grows by up to a sixteenth.
  const grain = units.length <= SAMPLE ? 1 : 2 ** (Math.floor(Math.log2(units.length)) - 4);
  const size = units.length - (units.length % grain);
  const known = backgrounds.get(units);
  if (known?.size === size && known.centre.length === dimensions) return known;

  const count = Math.min(size, SAMPLE);
  const sample = Array.from({ length: count }, (_, i) => units[Math.floor((i * size) / count)] as number);
  const centre = vectors.mean(sample, dimensions);
  const trust = size / (size + HALF_TRUSTED_SAMPLE);
  const background = { size, centre, trust, spread: Math.sqrt(1 - trust * innerProduct(centre, centre)) };
  backgrounds.set(units, background);
  return background;
}
