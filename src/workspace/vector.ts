/** A vector as a note keeps it, with the model that made it. */
export type StoredVector = { readonly model: string; readonly values: readonly number[] };

/** At unit length, and rounded so that it takes few characters. */
export function toStoredVector(model: string, vector: ArrayLike<number> = []): StoredVector {
  const values = Array.from(vector);
  const length = Math.hypot(...values) || 1;
  return { model, values: values.map((value) => Number((value / length).toFixed(4))) };
}

/** The cosine, or 0 for vectors that cannot be compared. */
export function likeness(a: StoredVector | undefined, b: StoredVector | undefined): number {
  if (!a || !b || a.model !== b.model) return 0;
  return Math.min(
    1,
    a.values.reduce((sum, value, index) => sum + value * (b.values[index] ?? 0), 0),
  );
}
