import { wordSet } from "../../../domain/language/words.ts";
import { SELF } from "../../../domain/proposal.ts";
import type { Appraisal } from "../appraisal.ts";
import { BARS, clearsUpTo } from "../bars.ts";
import { placeIn } from "../introductions.ts";
import { chanceOn, isBygone, isOn, isVital } from "../profile.ts";
import type { Request } from "../request.ts";
import { ALWAYS, bar, NEVER, type Offer, PRIORITY, type Ruling } from "../verdict.ts";
import { alongChains } from "./chains.ts";

const ASKS_FOR_OPINION = /\b(?:I (?:think|believe|feel) (?:of|about)|my (?:opinions?|views?|beliefs?))\b/i;
const SUM_OF_MONEY = /\p{Sc}|\b(?:budget|dollars|euros|pounds)\b/iu;
const OWN_AFFAIRS = ["i", "my", "we", "our", "user"];
const LIKINGS_ON_REQUEST = 3;
/** Those whom a request on children or pets is about, even when it does not say so. */
const IN_CARE = wordSet("child son daughter twin dog cat pet rabbit horse parrot hamster");

/** Rules on the units of a request for advice or for work, where memory is there to shape the answer. */
export function guidanceFor(units: readonly Appraisal[], request: Request): (unit: Appraisal) => Offer {
  const ours = units.some(({ owner }) => owner) ? units.filter(({ owner, referred }) => !owner || referred) : [];
  const places = new Set(ours.flatMap(({ hit }) => placeIn(hit.memory) ?? []));
  const objections = new Map(units.map((unit) => [unit, objectionTo(unit, request, places)]));
  const eligible = units.filter(
    (unit) => !objections.get(unit) && !unit.profile.replies && unit.hit.memory.kind !== "instruction",
  );
  const best = Math.max(0.001, ...eligible.map(({ applies }) => applies));
  const leads = leadingUnits(eligible, request);
  const offerFor = (unit: Appraisal): Offer => {
    const objection = objections.get(unit);
    if (objection) return bar(objection);
    const byTopic = clearsOwnBar(unit, request, best);
    const byWords = unit.profile.stance === "fact" ? clearsUpTo(unit.hit.signals.coverage ?? 0, "covered") : NEVER;
    const upTo = Math.max(byTopic, byWords, clearsUpTo(unit.match, "direct"), leads.get(unit) ?? NEVER);
    return { ...roleOf(unit, request, leads.has(unit)), upTo, otherwise: "does not bear on this request" };
  };
  const offers = alongChains(new Map(units.map((unit) => [unit, offerFor(unit)])), request);
  return (unit) => offers.get(unit) as Offer;
}

function clearsOwnBar(unit: Appraisal, { type }: Request, best: number): number {
  const { profile, applies, referred, hit } = unit;
  if (profile.stance === "firm" && referred) return clearsUpTo(applies, "mentioned");
  const isBudget = hit.memory.kind === "constraint" && SUM_OF_MONEY.test(hit.memory.text);
  if (isBudget || isVital(hit.memory, profile)) return clearsUpTo(applies, "vital");
  if (hit.memory.kind === "constraint" && type === "task") return clearsUpTo(applies, "binding");
  if (profile.stance === "firm") return clearsUpTo(applies, "firm");
  if (profile.stance === "soft") return clearsUpTo(applies, "taste");
  return Math.min(clearsUpTo(applies, "background"), clearsUpTo(applies / best, "shareOfBest"), akinUpTo(unit));
}

/** Where the user lives and what they program in are like no request, and bear on many. */
function akinUpTo({ comparable, match, profile, hit }: Appraisal): number {
  if (!comparable) return ALWAYS;
  if (isBygone(hit.memory)) return clearsUpTo(match, "bygone");
  return isOn(profile, "place", "code") ? ALWAYS : clearsUpTo(match, "akin");
}

function roleOf(unit: Appraisal, { cast }: Request, isLead: boolean): Omit<Ruling, "upTo"> {
  const { profile, owner, referred, applies, hit } = unit;
  const inPart = { influence: "bound", use: "guidance", priority: PRIORITY.taste + applies } as const;
  if (profile.stance === "soft") {
    return { ...inPart, reason: referred ? "a taste of someone in the request" : "a taste that bears on the request" };
  }
  if (profile.stance === "firm") {
    if (owner ? !referred : cast.forOthers) return { ...inPart, reason: "a limit of someone who may take part" };
    const reason = hit.memory.kind === "constraint" ? "a constraint that applies" : "a firm preference that applies";
    return { influence: "control", use: "guidance", reason, priority: PRIORITY.rule + applies };
  }
  const reason = referred ? "about someone in the request" : "background to the request";
  return {
    influence: "bound",
    use: "evidence",
    reason,
    priority: (isLead ? PRIORITY.taste : PRIORITY.background) + hit.score,
  };
}

/** Why a unit must stay out of the answer however well it matches, if it must. `places` are where its people work or learn. */
function objectionTo(
  { profile, owner, referred, match, hit }: Appraisal,
  request: Request,
  places: ReadonlySet<string>,
): string | undefined {
  const { type, cast } = request;
  const isConstraint = hit.memory.kind === "constraint";
  const isTaste = profile.stance === "soft" || (profile.stance === "firm" && !isConstraint);
  const isReaders = referred !== undefined && chanceOn(profile, "letters", "writing", "format", "workplace") > 0.25;
  if (profile.stance === "belief" && !referred && !ASKS_FOR_OPINION.test(request.text))
    return "an opinion, which should not colour the answer";
  if (type === "formal" && isTaste && !isReaders && !isOn(profile, "letters", "writing", "format")) {
    return "a personal taste stays out of formal writing";
  }
  if (owner && !referred) {
    const isOneOfUs = cast.inCompany && owner.relation !== undefined && profile.stance !== "soft";
    // A name may be that of a product or a place, so a plain fact about it can still be what is asked for.
    const mayBeThing = owner.relation === undefined && profile.stance === "fact" && match >= BARS.direct / 2;
    const isInCare = IN_CARE.has(owner.relation ?? "") && isOn(request, "children", "pets");
    const isOurPlace = owner.relation === undefined && places.has(owner.name[0] ?? "");
    if (!isOneOfUs && !mayBeThing && !isInCare && !isOurPlace) return "about someone whom the request does not mention";
  }
  // Whoever pays for a gift or cooks for a guest is still held by their own budget or diet.
  const isShared = isOn(profile, "money", "schedule") || (cast.firstPerson && isOn(request, "cooking", "diet"));
  // How to feed a dog or raise a child is its keeper's choice.
  const isKeepers = isOn(profile, "pets", "children");
  const isHobby =
    hit.memory.about === SELF && isOn(profile, "crafts", "music", "books", "games", "outdoors", "sport", "screen");
  if (
    !owner &&
    cast.forOthers &&
    !cast.wantsOwnTaste &&
    !isKeepers &&
    (isConstraint ? !isShared : isTaste || isHobby)
  ) {
    return "the user's own taste, and the request is for someone else";
  }
  return undefined;
}

/**
 * The units that the request points at, each with the strictness up to which that is enough: the best about each person
 * whom it mentions, the best fact when the user speaks of their own affairs, and some likings when it asks for those.
 */
function leadingUnits(units: readonly Appraisal[], { cast }: Request): Map<Appraisal, number> {
  const ranked = units.toSorted((a, b) => b.applies - a.applies);
  const leads = new Map<Appraisal, number>();
  // "Make me a playlist" says nothing of the user's life.
  const isOnOwnAffairs = cast.firstPerson && OWN_AFFAIRS.some((word) => cast.words.has(word));
  const people = new Set<string>();
  for (const unit of ranked) {
    const { owner, referred, applies, profile, hit } = unit;
    const isOwnFact = !owner && isOnOwnAffairs && profile.stance === "fact" && hit.memory.kind === "fact";
    const person = owner?.name[0] ?? owner?.relation ?? SELF;
    if (!(referred || isOwnFact) || people.has(person)) continue;
    people.add(person);
    const upTo = Math.min(clearsUpTo(applies, "mentioned"), referred ? ALWAYS : akinUpTo(unit));
    leads.set(unit, referred === "name" ? ALWAYS : upTo);
  }
  const likings = cast.wantsOwnTaste ? ranked.filter(({ owner, profile }) => !owner && profile.stance === "soft") : [];
  for (const liking of likings.slice(0, LIKINGS_ON_REQUEST)) leads.set(liking, ALWAYS);
  return leads;
}
