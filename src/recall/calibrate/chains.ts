import type { RecallRequest } from "../request.ts";
import type { AnalysedHit } from "./analysed-hit.ts";
import type { ProvisionalRating } from "./verdict.ts";

const SURE_TASTE = 0.8;

/**
 * Follows the chains that retrieval found: "rain makes me bake", then "when I bake I call Mum". A later link has no
 * bearing on the request by itself, so it is served at any strictness at which the link before it is. A taste must apply in its
 * own right.
 */
export function alongChains<Unit extends AnalysedHit>(
  ratings: ReadonlyMap<Unit, ProvisionalRating>,
  { search }: RecallRequest,
): Map<Unit, ProvisionalRating> {
  const followed = new Map(ratings);
  const asked = new Set(search.terms.map(({ term }) => term));
  const links = new Map(
    [...ratings].filter(
      ([{ hit, traits }, { barred }]) => hit.signals.chain && traits.liking + traits.aversion < SURE_TASTE && !barred,
    ),
  );
  const follow = (from: Unit, maxStrictness: number): void => {
    for (const [unit, own] of links) {
      const takesUp = unit.terms.some((term) => from.terms.includes(term) && !asked.has(term));
      if (!takesUp || own.maxStrictness >= maxStrictness) continue;
      links.delete(unit);
      followed.set(unit, { ...own, reason: "follows from a served statement", maxStrictness });
      follow(unit, maxStrictness);
    }
  };
  if (links.size > 0)
    for (const [unit, { maxStrictness }] of [...ratings].sort(([, a], [, b]) => b.maxStrictness - a.maxStrictness))
      follow(unit, maxStrictness);
  return followed;
}
