/** Cuts items into the fewest windows of at most `size`, all of about the same length. No items make one empty window. */
export function windowsOf<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.max(1, Math.ceil(items.length / size));
  const edge = (window: number): number => Math.ceil((items.length * window) / count);
  return Array.from({ length: count }, (_, window) => items.slice(edge(window), edge(window + 1)));
}

/** Hands the windows of all texts to `compute` at once, and returns its results text by text. */
export async function mapWindows<Window, Result>(
  texts: readonly (readonly Window[])[],
  compute: (windows: Window[]) => Promise<Result[]>,
): Promise<Result[][]> {
  const results = await compute(texts.flat());
  let end = 0;
  return texts.map(({ length }) => {
    end += length;
    return results.slice(end - length, end);
  });
}

/** One vector for a text: the unit vector along the sum of its windows' vectors. */
export function directionOf(vectors: readonly Float32Array[]): Float32Array {
  const sum = vectors.reduce((total, vector) => total.map((value, i) => value + (vector[i] as number)));
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}

/** At most `most` tokens. A long text mostly makes its point at the start or at the end. */
export function endsOf(tokens: number[], most: number): number[] {
  const half = Math.floor(most / 2);
  return tokens.length <= most ? tokens : [...tokens.slice(0, half), ...tokens.slice(-half)];
}
