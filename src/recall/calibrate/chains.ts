import type { RecallRequest } from "../request.ts";
import type { Appraisal } from "./appraisal.ts";
import type { Offer } from "./verdict.ts";

const SURE_TASTE = 0.8;

/**
 * Follows the chains that retrieval found: "rain makes me bake", then "when I bake I call Mum". A later link has no
 * bearing on the request by itself, so it is offered for as long as the link before it is. A taste must apply in its
 * own right.
 */
export function alongChains<Unit extends Appraisal>(
  offers: ReadonlyMap<Unit, Offer>,
  { search }: RecallRequest,
): Map<Unit, Offer> {
  const followed = new Map(offers);
  const asked = new Set(search.terms.map(({ term }) => term));
  const links = new Map(
    [...offers].filter(
      ([{ hit, traits }, { barred }]) => hit.signals.chain && traits.liking + traits.aversion < SURE_TASTE && !barred,
    ),
  );
  const follow = (from: Unit, upTo: number): void => {
    for (const [unit, own] of links) {
      const takesUp = unit.terms.some((term) => from.terms.includes(term) && !asked.has(term));
      if (!takesUp || own.upTo >= upTo) continue;
      links.delete(unit);
      followed.set(unit, { ...own, reason: "follows from a served statement", upTo });
      follow(unit, upTo);
    }
  };
  if (links.size > 0)
    for (const [unit, { upTo }] of [...offers].sort(([, a], [, b]) => b.upTo - a.upTo)) follow(unit, upTo);
  return followed;
}
