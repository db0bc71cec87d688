import type { Embedding } from "../vectors/embedding.ts";
import { innerProduct, squaredLength, without } from "../vectors/vector.ts";
import type { Postings } from "./postings.ts";

// A vector's sign code has one bit for each dimension: the side of a centre that it lies on. Comparing bits costs a tenth of
// comparing vectors and is enough to shortlist. Some models put all vectors in a narrow cone, hence the centre, which is the mean
// of some of them, each scaled to length 1.

const BITS = 32;
/** A query's dimensions that are nearer to the centre than this many deviations are too uncertain to vote. */
const LEAST_DEVIATION = 0.6;
/** The numbers before a centre's own in its posting. */
const PLACE = [0, 0];

/** Rows of equal width, each with a sign code at its end. */
export type Codes = Pick<Postings, "numbers" | "width" | "length">;

/** How many 32-bit numbers a code takes. */
export function signWords(centre: Float32Array): number {
  return 2 * Math.ceil(centre.length / (2 * BITS));
}

export function signsOf(vector: Embedding, centre: Float32Array): Int32Array {
  const length = Math.sqrt(squaredLength(vector));
  const signs = new Int32Array(signWords(centre));
  for (let i = 0; i < centre.length; i++)
    if ((vector[i] as number) > (centre[i] as number) * length) signs[i >> 5] = (signs[i >> 5] as number) | (1 << i);
  return signs;
}

export function centrePosting(centre: Float32Array): number[] {
  return [...PLACE, ...new Int32Array(centre.buffer)];
}

export function centreIn({ length, numbers, width }: Postings): Float32Array | undefined {
  return length > 0 ? new Float32Array(numbers.buffer, 4 * PLACE.length, width - PLACE.length) : undefined;
}

/** An estimate, from a code alone, of its vector's cosine with a direction of length 1, both as seen from the centre. */
export function estimatedCosine(direction: Float32Array, { numbers, width }: Codes, row: number): number {
  let sum = 0;
  for (let i = 0; i < direction.length; i++) {
    const bit = ((numbers[row * width + (i >> 5)] as number) >>> i) & 1;
    sum += (2 * bit - 1) * (direction[i] as number);
  }
  return Math.min(1, sum / Math.sqrt((direction.length * 2) / Math.PI));
}

/** For each row, a positive figure that grows with how many bits of the code at `column` agree with a direction of length 1. */
export function agreementWith(direction: Float32Array, centre: Float32Array, codes: Codes, column = 0): Float32Array {
  // Every vector shares the centre's direction, so the query's part along it tells them apart very little.
  const offsets = without(direction, centre);
  const deviation = Math.sqrt(innerProduct(offsets, offsets) / offsets.length);
  const signs = new Int32Array(signWords(centre));
  const voting = new Int32Array(signs.length);
  offsets.forEach((offset, i) => {
    const word = Math.floor(i / BITS);
    if (offset > 0) signs[word] = (signs[word] as number) | (1 << i);
    if (Math.abs(offset) >= LEAST_DEVIATION * deviation) voting[word] = (voting[word] as number) | (1 << i);
  });
  const agreement = new Float32Array(codes.length);
  countAgreement(codes.numbers, column, signs, voting, agreement);
  return agreement;
}

/** The hot loop of a search. It counts the bits of two words at once. */
function countAgreement(
  codes: Int32Array,
  column: number,
  signs: Int32Array,
  voting: Int32Array,
  agreement: Float32Array,
): void {
  const words = signs.length;
  for (let row = 0, at = column; row < agreement.length; row++, at += column) {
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
    agreement[row] = agreeing;
  }
}
