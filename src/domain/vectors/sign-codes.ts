import type { Embedding } from "../embedding.ts";
import { innerProduct, without } from "./vector.ts";

const BITS = 32;
/** A query's dimensions that are nearer to the centre than this many deviations are too uncertain to vote. */
const LEAST_DEVIATION = 0.6;

/**
 * One bit for each dimension of each vector: the side of the centre that it lies on. Comparing bits costs a tenth of
 * comparing vectors and is enough to shortlist. Some models put all vectors in a narrow cone, hence the centre.
 */
export class SignCodes {
  readonly #centre: Float32Array;
  readonly #words: number;
  #codes: Int32Array;
  #size: number;

  /** `centre` is the mean of some of the vectors, each scaled to length 1. `codes` are those of an earlier instance. */
  constructor(centre: Float32Array, codes: Int32Array = new Int32Array(0)) {
    this.#centre = centre;
    this.#words = 2 * Math.ceil(centre.length / (2 * BITS));
    this.#codes = codes;
    this.#size = codes.length / this.#words;
  }

  get codes(): Int32Array {
    return this.#codes.slice(0, this.#size * this.#words);
  }

  get size(): number {
    return this.#size;
  }

  add(vector: Embedding | undefined, length: number): void {
    const start = this.#size++ * this.#words;
    if (start === this.#codes.length) {
      const grown = new Int32Array(Math.max(1024, Math.ceil(this.#size * 1.5)) * this.#words);
      grown.set(this.#codes);
      this.#codes = grown;
    }
    if (!vector) return;
    const centre = this.#centre;
    for (let word = 0; word < this.#words; word++) {
      let bits = 0;
      const end = Math.min(centre.length, (word + 1) * BITS);
      for (let i = word * BITS; i < end; i++)
        bits |= Number((vector[i] as number) > (centre[i] as number) * length) << i;
      this.#codes[start + word] = bits;
    }
  }

  /** For each vector, a positive figure that grows with how many of its bits agree with a direction of length 1. */
  agreement(direction: Float32Array): Float32Array {
    const { signs, voting } = this.#encode(direction);
    const agreement = new Float32Array(this.#size);
    countAgreement(this.#codes, signs, voting, agreement);
    return agreement;
  }

  /** An estimate, from its bits alone, of a vector's cosine with a direction of length 1, both as seen from the centre. */
  cosine(position: number, direction: Float32Array): number {
    let sum = 0;
    for (let i = 0; i < direction.length; i++) {
      const bit = ((this.#codes[position * this.#words + (i >> 5)] as number) >>> i) & 1;
      sum += (2 * bit - 1) * (direction[i] as number);
    }
    return Math.min(1, sum / Math.sqrt((direction.length * 2) / Math.PI));
  }

  #encode(direction: Float32Array): { signs: Int32Array; voting: Int32Array } {
    // Every vector shares the centre's direction, so the query's part along it tells them apart very little.
    const offsets = without(direction, this.#centre);
    const deviation = Math.sqrt(innerProduct(offsets, offsets) / offsets.length);
    const signs = new Int32Array(this.#words);
    const voting = new Int32Array(this.#words);
    offsets.forEach((offset, i) => {
      const word = Math.floor(i / BITS);
      if (offset > 0) signs[word] = (signs[word] as number) | (1 << i);
      if (Math.abs(offset) >= LEAST_DEVIATION * deviation) voting[word] = (voting[word] as number) | (1 << i);
    });
    return { signs, voting };
  }
}

/** The hot loop of a search. It counts the bits of two words at once. */
function countAgreement(codes: Int32Array, signs: Int32Array, voting: Int32Array, agreement: Float32Array): void {
  const words = signs.length;
  for (let position = 0, at = 0; position < agreement.length; position++) {
    let agreeing = words * BITS + 1;
    for (let word = 0; word < words; word += 2, at += 2) {
      let a = ((codes[at] as number) ^ (signs[word] as number)) & (voting[word] as number);
      let b = ((codes[at + 1] as number) ^ (signs[word + 1] as number)) & (voting[word + 1] as number);
      a = (a - ((a >>> 1) & 0x55555555)) | 0;
      b = (b - ((b >>> 1) & 0x55555555)) | 0;
      const nibbles = ((a & 0x33333333) + ((a >>> 2) & 0x33333333) + (b & 0x33333333) + ((b >>> 2) & 0x33333333)) | 0;
      const bytes = ((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f)) | 0;
      agreeing = (agreeing - (Math.imul(bytes, 0x01010101) >>> 24)) | 0;
    }
    agreement[position] = agreeing;
  }
}
