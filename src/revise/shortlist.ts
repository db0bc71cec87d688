import type { Candidate } from "../domain/memory.ts";
import { type Place, type Postings, placeAt, placeOf, seqOf } from "../indexing/postings.ts";
import { voiceOf } from "../indexing/voice.ts";
import { COLUMN, type Lookup, memoriesAt, STATED, TAG } from "../ports/lookup.ts";
import { firstAdmitted, Nearness } from "../ports/nearness.ts";
import { termsOf } from "../text/terms/terms.ts";
import { groupBy } from "../util/group-by.ts";
import type { Embedding } from "../vectors/embedding.ts";
import { mixed } from "../vectors/vector.ts";
import { type Excerpt, excerptOf, type Surroundings } from "./excerpt.ts";
import { saidNear, storedNear } from "./neighbours.ts";
import { slotsIn } from "./plain/slots.ts";

/** What a unit finds others by. A short reply goes by its question too. */
export interface LookupKeys {
  readonly terms: readonly string[];
  readonly slots: readonly string[];
  readonly vector?: Embedding;
}

/** A memory that may be worth comparing, and what speaks for it besides its vector. */
export interface Nominee {
  readonly unit: Candidate;
  /** The shared terms, each counted by its rarity, from 0 to 1. */
  readonly sharedTerms: number;
  readonly sharesSlot: boolean;
}

export interface Search {
  readonly direction?: Float32Array;
  /** It is given from outside, as a scope's memories and a batch of new ones are listed apart. */
  readonly rarity: (term: string) => number;
  readonly admits: (other: Candidate) => boolean;
  /** Rules some out before they are fetched. */
  readonly mayAdmit: (place: Place) => boolean;
}

/** A short reply is found by the terms of its question. */
const COMPARED = TAG.revisable | TAG.asks;
/** How far a look-up goes along one key, in each direction. */
const REACH = 24;
const SLOT_REACH = 4;
const MOST_TERMS = 8;
const MOST_BY_TERMS = 8;
const MOST_BY_VECTOR = 24;
const MOST_BY_QUESTION = 6;

export function keysOf({ units: [unit], asking, statement: { text, question = "" } }: Excerpt): LookupKeys {
  const [own, asked] = [unit?.embedding, asking?.embedding];
  const vector = own && asked ? mixed(own, asked) : own;
  return { terms: [...new Set(termsOf(`${question} ${text}`))], slots: slotsIn(text), vector };
}

/** Finds the few memories that a new statement may bear on. Each comes with its surroundings at hand. */
export class Shortlist {
  readonly #lookup: Lookup;
  readonly #units: Postings;
  readonly #surroundings: Surroundings;

  private constructor(lookup: Lookup, units: Postings, surroundings: Surroundings) {
    this.#lookup = lookup;
    this.#units = units;
    this.#surroundings = surroundings;
  }

  static async open(lookup: Lookup, surroundings: Surroundings): Promise<Shortlist> {
    return new Shortlist(lookup, await lookup.read(() => lookup.list("unit")), surroundings);
  }

  /** How many memories it has, counted no further than `most`. */
  size(most: number): number {
    return this.#units.take(0, 1, most, (at) => this.#units.has(at, TAG.revisable)).length;
  }

  /** Fetches the lists of these keys in one trip. */
  async prepare(keys: readonly LookupKeys[]): Promise<void> {
    const lookup = this.#lookup;
    await lookup.read(() => {
      for (const { terms, slots } of keys) {
        for (const term of terms) lookup.holdersOf(term, COMPARED);
        for (const slot of slots) lookup.list("slot", slot);
      }
    });
  }

  /** For a term that has been prepared. */
  count(term: string): number {
    return this.#lookup.memo(`revisable ${term}`, () => {
      const list = this.#lookup.holdersOf(term, COMPARED);
      let count = 0;
      for (let at = 0; at < list.length; at++) if (list.has(at, COMPARED)) count++;
      return count;
    });
  }

  async nominate(unit: Candidate, keys: LookupKeys, search: Search): Promise<Nominee[]> {
    const { direction, admits, mayAdmit } = search;
    const sharing = this.#sharingTerms(unit, keys.terms, search);
    // Statements and episodes are ranked apart, so that many mentions of coffee cannot crowd out "I drink coffee".
    const sorts = groupBy(sharing.keys(), (place) => this.#units.has(this.#units.find(place), STATED));
    const byTerms = Array.from(sorts.values(), (places) => {
      places.sort((a, b) => (sharing.get(b) as number) - (sharing.get(a) as number));
      return firstAdmitted(
        this.#lookup,
        MOST_BY_TERMS,
        (count) => places.slice(0, count),
        (some) => this.#at(some).filter(admits),
      );
    });
    const slotted = keys.slots.flatMap((slot) => {
      const list = this.#lookup.list("slot", slot);
      return storedNear(list, unit, SLOT_REACH, (at) => mayAdmit(list.place(at))).map((at) => list.place(at));
    });
    const [bySlot, ...others] = await Promise.all([
      this.#lookup.read(() => this.#at(slotted).filter(admits)),
      ...byTerms,
      direction ? this.nearest(direction, MOST_BY_VECTOR, search) : [],
    ]);
    return Array.from(new Set([...others.flat(), ...bySlot]), (other) => ({
      unit: other,
      sharedTerms: sharing.get(placeOf(other)) ?? 0,
      sharesSlot: bySlot.includes(other),
    }));
  }

  /** What the same speaker said just before and after a unit. */
  async around(unit: Candidate, reach: number): Promise<Candidate[]> {
    if (unit.evidence.channel !== "user") return [];
    const [units, voice] = [this.#units, voiceOf(unit.evidence)];
    const places = saidNear(
      units,
      unit,
      reach,
      (at) => units.column(at, COLUMN.voice) === voice && units.has(at, TAG.revisable),
    );
    return this.#lookup.read(() => this.#at(places));
  }

  /** The nearest statements, and the short replies to the nearest questions. */
  async nearest(
    direction: ArrayLike<number>,
    count: number,
    { admits, mayAdmit }: Pick<Search, "admits" | "mayAdmit">,
  ): Promise<Candidate[]> {
    const units = this.#units;
    const nearness = new Nearness(this.#lookup, units, direction);
    const statements = await nearness.nearest(
      count,
      (at) => units.has(at, TAG.revisable) && mayAdmit(units.place(at)),
      admits,
    );
    const isAnswered = (at: number): boolean =>
      units.has(at, TAG.asks) && this.#repliesTo(units.seq(at)).some(mayAdmit);
    const questions = await nearness.nearest(Math.min(count, MOST_BY_QUESTION), isAnswered, () => true);
    const places = [...statements.map(placeOf), ...questions.flatMap(({ evidence }) => this.#repliesTo(evidence.seq))];
    return this.#lookup.read(() => this.#at(new Set(places)).filter(admits));
  }

  #at(places: Iterable<Place>): Candidate[] {
    const units = memoriesAt(this.#lookup, places);
    for (const unit of units) excerptOf([unit], this.#surroundings);
    return units;
  }

  /** The units of the short message that follows an entry, if one does. */
  #repliesTo(seq: number): Place[] {
    const units = this.#units;
    const places: Place[] = [];
    for (let at = units.find(placeAt(seq + 1)); at < units.length && units.seq(at) === seq + 1; at++) {
      if (!units.has(at, TAG.short)) break;
      if (units.has(at, TAG.revisable)) places.push(units.place(at));
    }
    return places;
  }

  #sharingTerms(unit: Candidate, terms: readonly string[], { rarity, mayAdmit }: Search): Map<Place, number> {
    const rarest = terms.filter((term) => this.count(term) > 0).sort((a, b) => rarity(b) - rarity(a));
    const sharing = new Map<Place, number>();
    for (const term of rarest.slice(0, MOST_TERMS)) {
      const list = this.#lookup.holdersOf(term, COMPARED);
      const near = (passes: (at: number) => boolean): Place[] =>
        storedNear(list, unit, REACH, passes).map((at) => list.place(at));
      const holders = new Set([
        ...near((at) => list.has(at, TAG.revisable) && list.has(at, STATED)),
        ...near((at) => list.has(at, TAG.revisable) && !list.has(at, STATED)),
        ...near((at) => list.has(at, TAG.asks)).flatMap((place) => this.#repliesTo(seqOf(place))),
      ]);
      const weight = rarity(term);
      for (const place of holders) if (mayAdmit(place)) sharing.set(place, (sharing.get(place) ?? 0) + weight);
    }
    return sharing;
  }
}
