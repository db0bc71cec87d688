import type { Candidate } from "../domain/memory.ts";
import { inOrderSaid } from "../domain/revision.ts";

/** Units filed under keys in the order said, so that a look-up costs the same however many share a key. */
export class Postings<Unit extends Candidate = Candidate> {
  readonly #lists = new Map<string, Unit[]>();

  add(key: string, unit: Unit): void {
    const list = this.#lists.get(key);
    if (list) list.splice(placeIn(list, unit), 0, unit);
    else this.#lists.set(key, [unit]);
  }

  count(key: string): number {
    return this.#lists.get(key)?.length ?? 0;
  }

  /** Up to `reach` others on each side of a candidate: those before it and then those after it, nearest first. */
  near(key: string, candidate: Candidate, reach: number): Unit[] {
    const list = this.#lists.get(key) ?? [];
    const after = placeIn(list, candidate);
    const before = list[after - 1]?.id === candidate.id ? after - 1 : after;
    return [...list.slice(Math.max(0, before - reach), before).reverse(), ...list.slice(after, after + reach)];
  }
}

function placeIn(list: readonly Candidate[], candidate: Candidate): number {
  let [low, high] = [0, list.length];
  if (high === 0 || inOrderSaid(list[high - 1] as Candidate, candidate) <= 0) return high;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (inOrderSaid(list[middle] as Candidate, candidate) <= 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
