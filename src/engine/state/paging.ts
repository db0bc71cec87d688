import { pace } from "../../util/pace.ts";
import type { ScopeState } from "./scope-state.ts";

const PAGE = { first: 32, most: 256 };
const MOST_ROW_BYTES = 16 * 2 ** 20;

/** The positions from one to another, both included, in either direction. */
export function* positions(from: number, to: number, step: 1 | -1): Generator<number> {
  for (let seq = from; (to - seq) * step >= 0; seq += step) yield seq;
}

/** Looks at each position in turn, fetching a page at a time, and lets go of what it has passed. */
export async function* lookThrough<T>(
  start: ScopeState,
  seqs: Iterable<number>,
  look: (state: ScopeState, seqs: readonly number[]) => readonly T[],
): AsyncGenerator<T> {
  let [state, size] = [start, PAGE.first];
  let limit = start.weight.rows + MOST_ROW_BYTES;
  let page: number[] = [];
  for (const seq of seqs) {
    if (page.push(seq) < size) continue;
    yield* await state.read(() => look(state, page));
    await pace();
    [page, size] = [[], Math.min(PAGE.most, 2 * size)];
    if (state.weight.rows > limit) [state, limit] = [await state.fresh().ready(), MOST_ROW_BYTES];
  }
  yield* await state.read(() => look(state, page));
}
