/** A vector's direction at one byte a dimension. Only cosines are taken, so no scale is kept. */
export type Embedding = Int8Array;

export function quantize(vector: ArrayLike<number>): Embedding {
  const values = new Float32Array(vector);
  let largest = Number.MIN_VALUE;
  for (const value of values) largest = Math.max(largest, Math.abs(value));
  const embedding = new Int8Array(values.length);
  for (let i = 0; i < values.length; i++) embedding[i] = Math.round(((values[i] as number) / largest) * 127);
  return embedding;
}

export function cosine(a: Embedding, b: Embedding): number {
  let product = 0;
  let aSquared = 0;
  let bSquared = 0;
  for (let i = 0; i < a.length; i++) {
    const x = a[i] as number;
    const y = b[i] as number;
    product += x * y;
    aSquared += x * x;
    bSquared += y * y;
  }
  return product === 0 ? 0 : product / Math.sqrt(aSquared * bSquared);
}
