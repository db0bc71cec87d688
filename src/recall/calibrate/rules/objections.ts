import { wordSet } from "../../../domain/language/words.ts";
import { SELF } from "../../../domain/proposal.ts";
import type { Appraisal } from "../appraisal.ts";
import { BARS } from "../bars.ts";
import { placeIn } from "../introductions.ts";
import type { Owner } from "../owner.ts";
import { chanceOn, isOn } from "../profile.ts";
import type { Request } from "../request.ts";

const ASKS_FOR_OPINION = /\b(?:I (?:think|believe|feel) (?:of|about)|my (?:opinions?|views?|beliefs?))\b/i;
/** Those whom a request on children or pets is about, even when it does not say so. */
const IN_CARE = wordSet("child son daughter twin dog cat pet rabbit horse parrot hamster");
/** The chance of being about correspondence at which a reader's taste counts in formal writing. */
const ON_CORRESPONDENCE = 0.25;

/** Says why a unit must stay out of advice or work however well it matches, if it must. */
export function objectionsAmong(
  units: readonly Appraisal[],
  request: Request,
): (unit: Appraisal) => string | undefined {
  // The school or firm of someone in the request has a name of its own, but is no stranger.
  const isOurPlace = ({ name: [first], relation }: Owner): boolean =>
    relation === undefined &&
    first !== undefined &&
    units.some(({ owner, referred, hit }) => (!owner || referred) && placeIn(hit.memory) === first);
  return (unit) => {
    const { profile, owner, referred } = unit;
    if (profile.stance === "belief" && !referred && !ASKS_FOR_OPINION.test(request.text))
      return "an opinion, which should not colour the answer";
    if (request.type === "formal" && isTaste(unit) && !isOnWriting(unit))
      return "a personal taste stays out of formal writing";
    if (owner && !referred && !mayTakePart(owner, unit, request) && !isOurPlace(owner))
      return "about someone whom the request does not mention";
    if (!owner && request.cast.forOthers && isUsersAlone(unit, request))
      return "the user's own taste, and the request is for someone else";
    return undefined;
  };
}

function isTaste({ profile: { stance }, hit }: Appraisal): boolean {
  return stance === "soft" || (stance === "firm" && hit.memory.kind !== "constraint");
}

/** How the user likes to write, or how the reader likes to be written to. */
function isOnWriting({ profile, referred }: Appraisal): boolean {
  if (referred) return chanceOn(profile, "letters", "writing", "format", "workplace") > ON_CORRESPONDENCE;
  return isOn(profile, "letters", "writing", "format");
}

function mayTakePart({ relation }: Owner, { profile, match }: Appraisal, request: Request): boolean {
  // A name may be that of a product or a place, so a plain fact about it can still be what is asked for.
  if (relation === undefined) return profile.stance === "fact" && match >= BARS.direct / 2;
  const isOneOfUs = request.cast.inCompany && profile.stance !== "soft";
  return isOneOfUs || (IN_CARE.has(relation) && isOn(request, "children", "pets"));
}

function isUsersAlone(unit: Appraisal, request: Request): boolean {
  const { profile, hit } = unit;
  const { cast } = request;
  // How to feed a dog or raise a child is its keeper's choice.
  if (cast.wantsOwnTaste || isOn(profile, "pets", "children")) return false;
  if (hit.memory.kind === "constraint") {
    // Whoever pays for a gift or cooks for a guest is still held by their own budget or diet.
    return !isOn(profile, "money", "schedule") && !(cast.firstPerson && isOn(request, "cooking", "diet"));
  }
  const isHobby = isOn(profile, "crafts", "music", "books", "games", "outdoors", "sport", "screen");
  return isTaste(unit) || (isHobby && hit.memory.about === SELF);
}
