import { pace } from "../../util/pace.ts";
import type { ScopeState } from "./scope-state.ts";

const PAGE = { first: 32, most: 256 };
const MOST_ROW_BYTES = 16 * 2 ** 20;

/** The positions from one to another, both included, in either direction. */
export function* positions(from: number, to: number, step: 1 | -1): Generator<number> {
  for (let seq = from; (to - seq) * step >= 0; seq += step) yield seq;
}

/** Looks at each position or other key in turn, fetching a page at a time, and lets go of what it has passed. */
export async function* lookThrough<Key, T>(
  start: ScopeState,
  keys: Iterable<Key>,
  look: (state: ScopeState, keys: readonly Key[]) => readonly T[],
): AsyncGenerator<T> {
  let [state, size] = [start, PAGE.first];
  let limit = start.weight.rows + MOST_ROW_BYTES;
  let page: Key[] = [];
  for (const key of keys) {
    if (page.push(key) < size) continue;
    yield* await state.read(() => look(state, page));
    await pace();
    [page, size] = [[], Math.min(PAGE.most, 2 * size)];
    if (state.weight.rows > limit) [state, limit] = [await state.fresh().ready(), MOST_ROW_BYTES];
  }
  yield* await state.read(() => look(state, page));
}
