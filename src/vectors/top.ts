/** Whether what is at a position of an index may be returned. */
export type Filter = (position: number) => boolean;

/**
 * The positions of the `count` highest positive scores that pass a filter, best first and the later first on a tie.
 * The filter is asked only about positions that would make the cut.
 */
export function top(scores: Float32Array, count: number, passes: Filter): number[] {
  const heap = new Int32Array(Math.min(count, scores.length)).fill(-1);
  const heapScores = new Float32Array(heap.length);
  let floor = heap.length > 0 ? 0 : Infinity;
  for (let position = scores.length - 1; position >= 0; position--) {
    const score = scores[position] as number;
    if (!(score > floor) || !passes(position)) continue;
    replaceLowest(heap, heapScores, position, score);
    floor = heapScores[0] as number;
  }
  return Array.from(heap)
    .filter((position) => position >= 0)
    .sort((a, b) => (scores[b] as number) - (scores[a] as number) || b - a);
}

function replaceLowest(heap: Int32Array, scores: Float32Array, position: number, score: number): void {
  let parent = 0;
  for (let child = 1; child < heap.length; child = 2 * parent + 1) {
    const right = child + 1;
    if (right < heap.length) {
      const gap = (scores[right] as number) - (scores[child] as number);
      if (gap < 0 || (gap === 0 && (heap[right] as number) < (heap[child] as number))) child = right;
    }
    if ((scores[child] as number) >= score) break;
    heap[parent] = heap[child] as number;
    scores[parent] = scores[child] as number;
    parent = child;
  }
  heap[parent] = position;
  scores[parent] = score;
}
