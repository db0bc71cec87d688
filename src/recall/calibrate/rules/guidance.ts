import { SELF } from "../../../domain/proposal.ts";
import type { Appraisal } from "../appraisal.ts";
import { clearsUpTo } from "../bars.ts";
import { isBygone, isOn, isVital } from "../profile.ts";
import type { Request } from "../request.ts";
import { ALWAYS, bar, NEVER, type Offer, PRIORITY, type Ruling } from "../verdict.ts";
import { alongChains } from "./chains.ts";
import { objectionsAmong } from "./objections.ts";

const SUM_OF_MONEY = /\p{Sc}|\b(?:budget|dollars|euros|pounds)\b/iu;
const OWN_AFFAIRS = ["i", "my", "we", "our", "user"];
const LIKINGS_ON_REQUEST = 3;

/** Rules on the units of a request for advice or for work, where memory is there to shape the answer. */
export function guidanceFor(units: readonly Appraisal[], request: Request): (unit: Appraisal) => Offer {
  const objectionTo = objectionsAmong(units, request);
  const objections = new Map(units.map((unit) => [unit, objectionTo(unit)]));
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

function clearsOwnBar(unit: Appraisal, { type, cast }: Request, best: number): number {
  const { profile, applies, referred, hit } = unit;
  if (profile.stance === "firm" && referred) return clearsUpTo(applies, "mentioned");
  // Whatever someone likes may make a present.
  if (profile.stance === "soft" && referred && cast.forPresent) return ALWAYS;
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
