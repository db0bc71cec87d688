import type { Candidate } from "../domain/memory.ts";

/** Where a memory stands on the ledger: its entry's position and its offset in the text, as one sortable number. */
export type Place = number;

export const PLACES_PER_ENTRY = 2 ** 24;

export function placeAt(seq: number, start = 0): Place {
  return seq * PLACES_PER_ENTRY + start;
}

export function placeOf({ evidence, span }: Pick<Candidate, "evidence" | "span">): Place {
  return placeAt(evidence.seq, span.start);
}

export function seqOf(place: Place): number {
  return Math.floor(place / PLACES_PER_ENTRY);
}

/** Whole numbers that say where something is, and a little about it: a position, an offset, tags, and any further columns. */
export type Posting = ArrayLike<number>;

/** What an index holds under one key, in ledger order. The database stores these same bytes. */
export class Postings {
  /** How many numbers each posting has. */
  width: number;
  length: number;
  /** Longer than is in use, to leave room for appending. */
  numbers: Int32Array;
  /** Counts the changes other than appending, after which nothing that was worked out from the list holds. */
  rewrites = 0;

  constructor(width = 0, numbers: Int32Array = new Int32Array(0)) {
    this.width = width;
    this.numbers = numbers;
    this.length = width > 0 ? numbers.length / width : 0;
  }

  column(at: number, column: number): number {
    return this.numbers[at * this.width + column] as number;
  }

  seq(at: number): number {
    return this.numbers[at * this.width] as number;
  }

  place(at: number): Place {
    return placeAt(this.seq(at), this.column(at, 1));
  }

  /** Whether a posting has any of these tags. */
  has(at: number, tags: number): boolean {
    return (this.column(at, 2) & tags) !== 0;
  }

  posting(at: number): Int32Array {
    return this.numbers.subarray(at * this.width, (at + 1) * this.width);
  }

  /** All of them, or those with any of these tags. */
  places(tags?: number): Place[] {
    const places: Place[] = [];
    for (let at = 0; at < this.length; at++) if (tags === undefined || this.has(at, tags)) places.push(this.place(at));
    return places;
  }

  /** Up to `count` postings that pass a test, walking from `start` in steps of 1 or -1. */
  take(start: number, step: 1 | -1, count: number, passes: (at: number) => boolean): number[] {
    const found: number[] = [];
    for (let at = start; at >= 0 && at < this.length && found.length < count; at += step)
      if (passes(at)) found.push(at);
    return found;
  }

  /** The last `count` that pass a test, oldest first. */
  latest(count: number, passes: (at: number) => boolean = () => true): Place[] {
    return this.take(this.length - 1, -1, count, passes)
      .map((at) => this.place(at))
      .reverse();
  }

  /** Where a place is, or would be put. */
  find(place: Place): number {
    let [low, high] = [0, this.length];
    if (high === 0 || this.place(high - 1) < place) return high;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.place(middle) < place) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  includes(place: Place): boolean {
    const at = this.find(place);
    return at < this.length && this.place(at) === place;
  }

  /** Adds or replaces the posting at a place, or with none removes it. */
  set(place: Place, posting: Posting | undefined): void {
    if (posting && this.length === 0) this.width = posting.length;
    const { width, length } = this;
    const at = this.find(place);
    const isThere = at < length && this.place(at) === place;
    if (at < length) this.rewrites += 1;
    this.length += Number(posting !== undefined) - Number(isThere);
    if (this.length * width > this.numbers.length) {
      const grown = new Int32Array(Math.ceil(this.length * 1.125 + 1) * width);
      grown.set(this.numbers);
      this.numbers = grown;
    }
    if (this.length !== length && at < length)
      this.numbers.copyWithin((at + Number(!isThere)) * width, (at + Number(isThere)) * width, length * width);
    if (posting) this.numbers.set(posting, at * width);
  }

  /** A list of those with any of these tags. */
  only(tags: number): Postings {
    const kept = new Postings();
    for (let at = 0; at < this.length; at++) if (this.has(at, tags)) kept.set(this.place(at), this.posting(at));
    return kept;
  }

  copy(): Postings {
    return new Postings(this.width, this.numbers.slice(0, this.length * this.width));
  }
}
