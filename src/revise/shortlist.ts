import type { Embedding } from "../domain/embedding.ts";
import { quantize } from "../domain/embedding.ts";
import { groupBy } from "../domain/group-by.ts";
import type { Candidate } from "../domain/memory.ts";
import { isStatement } from "../domain/proposal.ts";
import { termsOf } from "../domain/terms.ts";
import { toDirection } from "../domain/vectors/vector.ts";
import { VectorIndex } from "../domain/vectors/vector-index.ts";
import { type Excerpt, excerptOf, isRevisable, type Surroundings } from "./excerpt.ts";
import { slotsIn } from "./plain/slots.ts";
import { Postings } from "./postings.ts";

/** What a unit is found by, and finds others by. A short reply goes by its question too. */
export interface Keys {
  readonly terms: readonly string[];
  readonly slots: readonly string[];
  readonly vector?: Embedding;
}

/** A memory that may be worth comparing, and what speaks for it besides its vector. */
export interface Nominee {
  readonly unit: Candidate;
  /** The shared terms, each counted by its rarity, from 0 to 1. */
  sharedTerms: number;
  sharesSlot: boolean;
}

/** How far a look-up goes along one key, in each direction of time. */
const REACH = 24;
const SLOT_REACH = 4;
const MOST_TERMS = 8;
const MOST_BY_TERMS = 8;
const MOST_BY_VECTOR = 24;

export function keysOf({ units: [unit], asking, statement: { text, question = "" } }: Excerpt): Keys {
  const [own, asked] = [unit?.embedding, asking?.embedding];
  const vector = own && asked ? between(own, asked) : own;
  return { terms: [...new Set(termsOf(`${question} ${text}`))], slots: slotsIn(text), vector };
}

function between(a: Embedding, b: Embedding): Embedding {
  const other = toDirection(b);
  return quantize(toDirection(a).map((value, i) => value + (other[i] as number)));
}

/** Finds the few memories that a new statement may bear on, at a cost that hardly grows with their number. */
export class Shortlist {
  readonly #surroundings: Surroundings;
  readonly #units: Candidate[] = [];
  readonly #vectors = new VectorIndex();
  /** Apart, so that chatter about coffee cannot bury "I drink coffee". */
  readonly #byTerm = { statements: new Postings(), episodes: new Postings() };
  readonly #bySlot = new Postings();
  readonly #bySpeaker = new Postings();

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  add(unit: Candidate): void {
    if (!isRevisable(unit)) return;
    const { terms, slots, vector } = keysOf(excerptOf([unit], this.#surroundings));
    this.#units.push(unit);
    this.#vectors.add(vector);
    for (const term of terms) this.#byTerm[isStatement(unit.kind) ? "statements" : "episodes"].add(term, unit);
    for (const slot of slots) this.#bySlot.add(slot, unit);
    if (unit.evidence.channel === "user") this.#bySpeaker.add(unit.evidence.name ?? "", unit);
  }

  get size(): number {
    return this.#units.length;
  }

  count(term: string): number {
    return this.#byTerm.statements.count(term) + this.#byTerm.episodes.count(term);
  }

  /** `rarity` is given from outside, as a scope's memories and a batch of new ones are listed apart. */
  nominate(unit: Candidate, keys: Keys, search: Search): Nominee[] {
    const { direction, rarity, admits } = search;
    const nominees = new Map<Candidate, Nominee>();
    const enter = (other: Candidate): Nominee => {
      const nominee = nominees.get(other) ?? { unit: other, sharedTerms: 0, sharesSlot: false };
      nominees.set(other, nominee);
      return nominee;
    };
    const sharing = this.#sharingTerms(unit, keys.terms, rarity);
    const ranked = [...sharing.keys()].filter(admits).sort((a, b) => (sharing.get(b) ?? 0) - (sharing.get(a) ?? 0));
    for (const alike of groupBy(ranked, ({ kind }) => isStatement(kind)).values())
      for (const other of alike.slice(0, MOST_BY_TERMS)) enter(other);
    if (direction) for (const other of this.nearest(direction, MOST_BY_VECTOR, admits)) enter(other);
    for (const other of keys.slots.flatMap((slot) => this.#bySlot.near(slot, unit, SLOT_REACH)).filter(admits))
      enter(other).sharesSlot = true;
    for (const nominee of nominees.values()) nominee.sharedTerms = sharing.get(nominee.unit) ?? 0;
    return [...nominees.values()];
  }

  /** What the same speaker said just before and after a unit. */
  around(unit: Candidate, reach: number): Candidate[] {
    return unit.evidence.channel === "user" ? this.#bySpeaker.near(unit.evidence.name ?? "", unit, reach) : [];
  }

  nearest(direction: ArrayLike<number>, count: number, admits: (unit: Candidate) => boolean): Candidate[] {
    const unitAt = (position: number): Candidate => this.#units[position] as Candidate;
    return this.#vectors
      .nearnessTo(direction)
      .nearest(count, (position) => admits(unitAt(position)))
      .map(unitAt);
  }

  #sharingTerms(unit: Candidate, terms: readonly string[], rarity: Search["rarity"]): Map<Candidate, number> {
    const rarest = terms.filter((term) => this.count(term) > 0).sort((a, b) => rarity(b) - rarity(a));
    const sharing = new Map<Candidate, number>();
    for (const term of rarest.slice(0, MOST_TERMS)) {
      const weight = rarity(term);
      for (const other of Object.values(this.#byTerm).flatMap((postings) => postings.near(term, unit, REACH)))
        sharing.set(other, (sharing.get(other) ?? 0) + weight);
    }
    return sharing;
  }
}

export interface Search {
  readonly direction?: Float32Array;
  readonly rarity: (term: string) => number;
  readonly admits: (other: Candidate) => boolean;
}
