import type { Appraisal } from "../appraisal.ts";
import type { Request } from "../request.ts";
import type { Offer } from "../verdict.ts";

/**
 * Follows the chains that retrieval found: "rain makes me bake", then "when I bake I call Mum". A later link has no
 * bearing on the request by itself, so it is offered for as long as the link before it is. Only plain facts are links:
 * a taste or a rule must apply in its own right.
 */
export function alongChains(offers: ReadonlyMap<Appraisal, Offer>, { terms: asked }: Request): Map<Appraisal, Offer> {
  const followed = new Map(offers);
  const links = new Map([...offers].filter(([unit, { barred }]) => isLink(unit) && !barred));
  const follow = (from: Appraisal, upTo: number): void => {
    for (const [unit, own] of links) {
      const takesUp = unit.profile.terms.some((term) => from.profile.terms.includes(term) && !asked.includes(term));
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

function isLink({ hit, profile }: Appraisal): boolean {
  return hit.signals.chain !== undefined && profile.stance === "fact";
}
