import { LIMITS } from "../domain/limits.ts";
import type { Memory } from "../domain/memory.ts";
import type { Place, Postings } from "../indexing/postings.ts";
import { agreementWith, centreIn } from "../indexing/sign-codes.ts";
import { type Embedding, quantize } from "../vectors/embedding.ts";
import { type Filter, top } from "../vectors/top.ts";
import { toDirection } from "../vectors/vector.ts";
import { COLUMN, type Lookup, memoriesAt, TAG } from "./lookup.ts";

/** How many vectors are shortlisted by their sign bits for each one that is wanted. */
const SHORTLIST = 4;

/**
 * The best of a ranking that the caller admits. Admission needs the whole memory and is seldom refused, so more are fetched only
 * once one has been. From then on `best` is told to pass over what its index alone shows to be unfit.
 */
export async function firstAdmitted<Candidate, Found>(
  lookup: Lookup,
  count: number,
  best: (count: number, isRetry: boolean) => Candidate[] | Promise<Candidate[]>,
  admitted: (candidates: Candidate[]) => Found[],
): Promise<Found[]> {
  for (let asked = count; ; asked *= 4) {
    const candidates = await best(asked, asked > count);
    const found = await lookup.read(() => admitted(candidates));
    if (found.length >= count || candidates.length < asked || asked >= LIMITS.refusedMatches)
      return found.slice(0, count);
  }
}

/** Finds the memories that lie nearest to one direction. In a large scope sign bits shortlist them, and the store then compares those. */
export class Nearness {
  readonly #lookup: Lookup;
  readonly #units: Postings;
  readonly #direction: Float32Array;
  readonly #rounded: Embedding;
  readonly #cosines = new Map<Place, number>();
  readonly #isRough: boolean;
  #agreement?: Float32Array;

  /** A rough search goes by sign bits alone where there are any, for a caller that weighs what it finds in its own way. */
  constructor(lookup: Lookup, units: Postings, vector: ArrayLike<number>, manner?: "rough") {
    this.#isRough = manner === "rough";
    this.#lookup = lookup;
    this.#units = units;
    this.#direction = toDirection(vector);
    this.#rounded = quantize(vector);
  }

  /** Nearest first. `passes` is given a position in the list of units, and whether anything has been refused yet. */
  nearest(
    count: number,
    passes: (at: number, isRetry: boolean) => boolean,
    admits: (memory: Memory) => boolean,
    thinned = (memories: Memory[]): Memory[] => memories,
  ): Promise<Memory[]> {
    return firstAdmitted(
      this.#lookup,
      count,
      (most, isRetry) => this.#places(most, (at) => this.#units.has(at, TAG.embedded) && passes(at, isRetry)),
      (places) => thinned(memoriesAt(this.#lookup, places).filter(admits)),
    );
  }

  async #places(count: number, passes: Filter): Promise<Place[]> {
    const units = this.#units;
    const centre = units.width > COLUMN.signs && (await this.#lookup.read(() => centreIn(this.#lookup.list("centre"))));
    if (centre) this.#agreement ??= agreementWith(this.#direction, centre, units, COLUMN.signs);
    if (this.#agreement && this.#isRough) return top(this.#agreement, count, passes).map((at) => units.place(at));
    const shortlist = this.#agreement
      ? top(this.#agreement, count * SHORTLIST, passes)
      : units.take(0, 1, Infinity, passes);
    const places = shortlist.map((at) => units.place(at));
    const cosines = this.#cosines;
    const unknown = places.filter((place) => !cosines.has(place));
    for (const [place, cosine] of await this.#lookup.cosines(this.#rounded, unknown))
      cosines.set(place, Math.fround(cosine));
    return places
      .filter((place) => cosines.has(place))
      .sort((a, b) => (cosines.get(b) as number) - (cosines.get(a) as number) || b - a)
      .slice(0, count);
  }
}
