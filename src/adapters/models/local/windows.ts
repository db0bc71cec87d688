/** Cuts tokens into the fewest windows of at most `size`, all of about the same length. No tokens make one empty window. */
export function windowsOf(tokens: readonly number[], size: number): number[][] {
  const count = Math.max(1, Math.ceil(tokens.length / size));
  const edge = (window: number): number => Math.ceil((tokens.length * window) / count);
  return Array.from({ length: count }, (_, window) => tokens.slice(edge(window), edge(window + 1)));
}
