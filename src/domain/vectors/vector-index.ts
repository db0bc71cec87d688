import type { Embedding } from "../embedding.ts";
import { SignCodes } from "./sign-codes.ts";
import { type Filter, top } from "./top.ts";
import { addScaled, dot, scaled, squaredLength, toDirection } from "./vector.ts";

/** Up to this many vectors are all compared exactly. */
const EXACT_SCAN = 1024;
/** How many vectors are shortlisted by their sign bits for each one that is wanted. */
const SHORTLIST = 4;

/** How near a scope's vectors are to one direction. */
export interface Nearness {
  /** Undefined for a unit that has no vector. */
  cosine(unit: number): number | undefined;
  nearest(count: number, passes: Filter): number[];
}

/** A scope's vectors, by unit. It keeps the memories' own arrays and copies none. */
export class VectorIndex {
  readonly #vectors: (Embedding | undefined)[] = [];
  readonly #lengths: number[] = [];
  readonly #units: number[] = [];
  #codes: SignCodes | undefined;

  add(vector: Embedding | undefined): void {
    const length = vector ? Math.sqrt(squaredLength(vector)) : 0;
    if (length > 0) this.#units.push(this.#vectors.length);
    this.#vectors.push(length > 0 ? vector : undefined);
    this.#lengths.push(length);
  }

  /** The units that have a vector, in ascending order. */
  get units(): readonly number[] {
    return this.#units;
  }

  /** The weighted mean of those of the units that have vectors, each scaled to length 1. */
  mean(units: readonly number[], dimensions: number, weights?: readonly number[]): Float32Array {
    const sum = new Float32Array(dimensions);
    let total = 0;
    for (const [n, unit] of units.entries()) {
      const vector = this.#vectors[unit];
      if (vector?.length !== dimensions) continue;
      const weight = weights?.[n] ?? 1;
      total += weight;
      addScaled(sum, vector, weight / (this.#lengths[unit] as number));
    }
    return scaled(sum, 1 / (total || 1));
  }

  nearnessTo(vector: ArrayLike<number>): Nearness {
    const direction = toDirection(vector);
    const known = new Float32Array(this.#vectors.length);
    const cosine = (unit: number): number | undefined => {
      const other = this.#vectors[unit];
      if (other?.length !== direction.length) return undefined;
      known[unit] ||= dot(direction, other) / (this.#lengths[unit] as number);
      return known[unit];
    };
    let estimates: Float32Array | undefined;
    const nearest = (count: number, passes: Filter): number[] => {
      estimates ??= this.#signCodes()?.agreement(direction) ?? known.map((_, unit) => 2 + (cosine(unit) ?? -2));
      const hasVector = (unit: number): boolean => passes(unit) && this.#vectors[unit]?.length === direction.length;
      const shortlist = top(estimates, this.#codes ? count * SHORTLIST : count, hasVector);
      for (const unit of shortlist) cosine(unit);
      return shortlist.sort((a, b) => (known[b] as number) - (known[a] as number) || b - a).slice(0, count);
    };
    return { cosine, nearest };
  }

  #signCodes(): SignCodes | undefined {
    if (this.#units.length <= EXACT_SCAN) return undefined;
    if (!this.#codes) {
      // The first vectors and not all of them, so that results do not depend on when the first search came.
      const first = this.#units.slice(0, EXACT_SCAN);
      const dimensions = this.#vectors[first[0] as number]?.length ?? 0;
      this.#codes = new SignCodes(this.mean(first, dimensions));
    }
    for (let unit = this.#codes.size; unit < this.#vectors.length; unit++) {
      this.#codes.add(this.#vectors[unit], this.#lengths[unit] as number);
    }
    return this.#codes;
  }
}
