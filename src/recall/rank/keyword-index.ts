const SATURATION = 1.2;
const LENGTH_PENALTY = 0.6;

/** Where a term occurs. */
export interface Postings {
  /** In ascending order, each once. */
  readonly units: readonly number[];
  /** How many messages those are in. */
  readonly messages: number;
}

const NOWHERE: Postings = { units: [], messages: 0 };

/** One scope's terms and their statistics, so that no other scope's text can move a score. */
export class KeywordIndex {
  readonly #postings = new Map<string, { units: number[]; messages: number }>();
  readonly #messageOfUnit: number[] = [];
  readonly #unitLengths: number[] = [];
  readonly #messageLengths: number[] = [];
  #totalLength = 0;

  /** Adds the next unit. Units and messages are both numbered from 0 as they appear. */
  add(terms: readonly string[], message: number): void {
    const unit = this.#messageOfUnit.push(message) - 1;
    for (const term of terms) {
      const postings = this.#postings.get(term);
      const last = postings?.units[postings.units.length - 1] ?? unit;
      if (!postings) this.#postings.set(term, { units: [unit], messages: 1 });
      else if (last !== unit) {
        postings.units.push(unit);
        if (this.#messageOfUnit[last] !== message) postings.messages++;
      }
    }
    this.#unitLengths.push(terms.length);
    this.#messageLengths[message] = (this.#messageLengths[message] ?? 0) + terms.length;
    this.#totalLength += terms.length;
  }

  postings(term: string): Postings {
    return this.#postings.get(term) ?? NOWHERE;
  }

  idf(term: string): number {
    const messages = this.#messageLengths.length;
    const frequency = Math.min(messages, this.postings(term).messages);
    return Math.log(1 + (messages - frequency + 0.5) / (frequency + 0.5));
  }

  lengthOf(unit: number): number {
    return this.#unitLengths[unit] as number;
  }

  /** BM25's factor for a term in `count` units of a message of `length` terms: 1 for one, at the average length. */
  saturate(count: number, length: number): number {
    const relativeLength = (length * this.#messageLengths.length) / (this.#totalLength || 1);
    return (count * (SATURATION + 1)) / (count + SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength));
  }

  /** BM25 for every message. Each term's weight includes its idf. */
  score(terms: readonly { readonly term: string; readonly weight: number }[]): Float32Array {
    const scores = new Float32Array(this.#messageLengths.length);
    const messageOf = this.#messageOfUnit;
    for (const { term, weight } of terms) {
      const { units } = this.postings(term);
      for (let i = 0; i < units.length; ) {
        const message = messageOf[units[i] as number] as number;
        const first = i++;
        while (i < units.length && messageOf[units[i] as number] === message) i++;
        const factor = this.saturate(i - first, this.#messageLengths[message] as number);
        scores[message] = (scores[message] as number) + weight * factor;
      }
    }
    return scores;
  }
}
