/** Whether the caller may see the unit at a position of the index. */
export type Admits = (unit: number) => boolean;

/**
 * The positions of the `count` highest positive scores among those admitted, best first and the later first on a tie.
 * Only a position that would make the cut is put to `admits`.
 */
export function top(scores: ArrayLike<number>, count: number, admits: Admits): number[] {
  const byScore = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || b - a;
  const best: number[] = [];
  let floor = 0;
  for (let i = scores.length - 1; i >= 0; i--) {
    if ((scores[i] as number) <= floor || !admits(i)) continue;
    if (best.push(i) < 2 * count) continue;
    best.sort(byScore).length = count;
    floor = scores[best[count - 1] as number] as number;
  }
  return best.sort(byScore).slice(0, count);
}
