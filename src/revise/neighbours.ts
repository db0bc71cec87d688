import type { Candidate } from "../domain/memory.ts";
import { type Place, type Postings, placeOf } from "../indexing/postings.ts";
import { saidAt } from "../ports/lookup.ts";
import type { Filter } from "../vectors/top.ts";

/** Messages may be stored out of order, so this many on each side are looked through for those that were said nearest. */
const LOOKED_THROUGH = 64;

/** Up to `reach` others that were stored on each side of a unit: those before it and then those after it, nearest first. */
export function storedNear(list: Postings, unit: Candidate, reach: number, passes: Filter): number[] {
  const place = placeOf(unit);
  const own = list.find(place);
  const after = own < list.length && list.place(own) === place ? own + 1 : own;
  return [...list.take(own - 1, -1, reach, passes), ...list.take(after, 1, reach, passes)];
}

/** The same by when they were said, for a list that has times. */
export function saidNear(list: Postings, unit: Candidate, reach: number, passes: Filter): Place[] {
  const others = storedNear(list, unit, LOOKED_THROUGH, passes)
    .map((at) => ({ time: saidAt(list, at), place: list.place(at) }))
    .sort((a, b) => a.time - b.time || a.place - b.place);
  const before = others.filter(({ time, place }) => (time - unit.evidence.at || place - placeOf(unit)) < 0);
  return [...before.slice(-reach).reverse(), ...others.slice(before.length, before.length + reach)].map(
    ({ place }) => place,
  );
}
