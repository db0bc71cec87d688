import type { Candidate, Memory } from "../domain/memory.ts";
import { inOrderSaid } from "../domain/revision.ts";

/** Memories filed under keys in the order said, so that a look-up costs the same however many share a key. */
export class Postings {
  readonly #lists = new Map<string, Memory[]>();

  add(key: string, memory: Memory): void {
    const list = this.#lists.get(key);
    if (list) list.splice(placeIn(list, memory), 0, memory);
    else this.#lists.set(key, [memory]);
  }

  count(key: string): number {
    return this.#lists.get(key)?.length ?? 0;
  }

  /** Up to `reach` memories on each side of a candidate, nearest first. */
  around(key: string, candidate: Candidate, reach: number): { before: Memory[]; after: Memory[] } {
    const list = this.#lists.get(key) ?? [];
    const at = placeIn(list, candidate);
    return { before: walk(list, at - 1, -1, reach, candidate), after: walk(list, at, 1, reach, candidate) };
  }

  near(key: string, candidate: Candidate, reach: number): Memory[] {
    const { before, after } = this.around(key, candidate, reach);
    return after.length > 0 ? before.concat(after) : before;
  }
}

function walk(list: readonly Memory[], from: number, step: 1 | -1, reach: number, { id }: Candidate): Memory[] {
  const found: Memory[] = [];
  for (let at = from; at >= 0 && at < list.length && Math.abs(at - from) < reach; at += step) {
    const memory = list[at] as Memory;
    if (memory.id !== id) found.push(memory);
  }
  return found;
}

function placeIn(list: readonly Memory[], candidate: Candidate): number {
  let [low, high] = [0, list.length];
  if (high === 0 || inOrderSaid(list[high - 1] as Memory, candidate) <= 0) return high;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (inOrderSaid(list[middle] as Memory, candidate) <= 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
