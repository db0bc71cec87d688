import { type Embedding, quantize } from "./embedding.ts";

// Loops that see one kind of array run faster, so those over embeddings are kept apart from those over floats.

export function dot(direction: Float32Array, vector: Embedding): number {
  let even = 0;
  let odd = 0;
  let i = 1;
  for (; i < vector.length; i += 2) {
    even += (direction[i - 1] as number) * (vector[i - 1] as number);
    odd += (direction[i] as number) * (vector[i] as number);
  }
  return even + odd + (i === vector.length ? (direction[i - 1] as number) * (vector[i - 1] as number) : 0);
}

export function squaredLength(vector: Embedding): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += (vector[i] as number) * (vector[i] as number);
  return sum;
}

export function addScaled(sum: Float32Array, vector: Embedding, scale: number): void {
  for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] as number) + (vector[i] as number) * scale;
}

/** Four sums side by side keep the processor busier than one. */
export function innerProduct(a: Float32Array, b: Float32Array): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = 0;
  for (; i + 3 < a.length; i += 4) {
    first += (a[i] as number) * (b[i] as number);
    second += (a[i + 1] as number) * (b[i + 1] as number);
    third += (a[i + 2] as number) * (b[i + 2] as number);
    fourth += (a[i + 3] as number) * (b[i + 3] as number);
  }
  for (; i < a.length; i++) first += (a[i] as number) * (b[i] as number);
  return first + second + third + fourth;
}

export function scaled(vector: Float32Array, scale: number): Float32Array {
  const result = new Float32Array(vector.length);
  for (let i = 0; i < result.length; i++) result[i] = (vector[i] as number) * scale;
  return result;
}

export function toDirection(vector: ArrayLike<number>): Float32Array {
  const values = new Float32Array(vector);
  return scaled(values, 1 / (Math.sqrt(innerProduct(values, values)) || 1));
}

/** A vector less `share` of its part along another. */
export function without(vector: Float32Array, other: Float32Array, share = 1): Float32Array {
  const along = (share * innerProduct(vector, other)) / (innerProduct(other, other) || 1);
  return vector.map((value, i) => value - along * (other[i] as number));
}

export function meanDirection(vectors: readonly Embedding[]): Float32Array {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) addScaled(sum, vector, 1 / (Math.sqrt(squaredLength(vector)) * vectors.length || 1));
  return sum;
}

/** The direction in which a vector lies, seen from the mean of others of length 1. */
export function centred(vector: Embedding, centre: Float32Array): Float32Array {
  const offset = new Float32Array(centre.length);
  const scale = 1 / (Math.sqrt(squaredLength(vector)) || 1);
  for (let i = 0; i < offset.length; i++) offset[i] = scale * (vector[i] as number) - (centre[i] as number);
  const length = Math.sqrt(innerProduct(offset, offset)) || 1;
  for (let i = 0; i < offset.length; i++) offset[i] = (offset[i] as number) / length;
  return offset;
}

/** A stand-in for the vector of two texts read together. */
export function mixed(a: Embedding, b: Embedding): Embedding {
  return quantize(meanDirection([a, b]));
}
