import { isFirstHand } from "../../domain/memory.ts";
import { sigmoid } from "../../learning/classifier.ts";
import { isWishOnReplies } from "../interpretation.ts";
import { sharesHome } from "../people/person.ts";
import type { RecallRequest } from "../request.ts";
import type { Scored } from "./calibrate.ts";
import { ALWAYS, bar, maxStrictnessFor, PRIORITY, type ProvisionalRating, type Rating } from "./verdict.ts";

const LIKELY = 0.5;
const POSSIBLE = 0.3;
const SURE = 0.8;
const DOUBTFUL = 0.12;

/** Rules on a wish about the form or the tone of every reply. Gives nothing for any other memory. */
export function wishOnReplies(unit: Scored, { intent }: RecallRequest): ProvisionalRating | undefined {
  const { traits, memory, ofOther, question } = unit;
  if (ofOther > LIKELY || !isWishOnReplies(memory, unit)) return undefined;
  // Wishes about tone are dropped early, since a casual tone in a formal letter does more harm than the reverse.
  if (traits.manner > traits.format && intent.formal > 0.25) return bar("personal style stays out of formal writing");
  const influence = question ? "bound" : "control";
  return {
    influence,
    use: "guidance",
    reason: "holds for every reply",
    priority: traits.format + traits.manner > SURE ? PRIORITY.instruction + 1 : PRIORITY.background + POSSIBLE,
    maxStrictness: ALWAYS,
  };
}

/** Rules on the memories of a request for advice, for work or for a matter of fact, where memory may only shape the answer. */
export function guidanceFor(request: RecallRequest): (unit: Scored) => ProvisionalRating {
  return (unit) => {
    const objection = objectionTo(unit, request);
    if (objection && unit.taught < LIKELY) return bar(objection);
    // A request made for someone, such as for a present, can use any of that person's tastes.
    const isForThem = unit.taught >= 0 && unit.referred && unit.isTaste && request.intent.others > LIKELY;
    const maxStrictness = isForThem ? ALWAYS : maxStrictnessFor(unit.need, unit.bar);
    return { ...roleOf(unit, request), maxStrictness, otherwise: "does not bear on this request" };
  };
}

/** Why a memory must stay out however well it matches, if it must. */
function objectionTo(
  { traits, memory, referred, ofOther, isTaste, owner }: Scored,
  { intent, mentions }: RecallRequest,
): string | undefined {
  if (!isFirstHand(memory) || referred) return undefined;
  const isOwn = ofOther < LIKELY;
  if (traits.opinion > LIKELY) return "an opinion, which should not colour the answer";
  if (traits.liking + traits.aversion + traits.opinion > POSSIBLE && intent.world > LIKELY)
    return "a liking or an opinion is no evidence of fact";
  if (isTaste && intent.formal > LIKELY) return "a personal taste stays out of formal writing";
  // What a child or a partner will not eat bears on a meal that names neither of them.
  const isOutsider =
    !isOwn && (owner ? owner.relation !== undefined && !sharesHome(owner.relation) : traits.liking > LIKELY);
  const isOfTheirLife = isTaste || traits.limit + traits.aversion > LIKELY;
  if (isOutsider && isOfTheirLife && intent.others < POSSIBLE && mentions.people.length === 0)
    return "about someone who has no part in the request";
  if (isTaste && isOwn && intent.others > LIKELY) return "the user's own taste, and the request is for someone else";
  return undefined;
}

function roleOf(
  { traits, memory, referred, ofOther, need, question }: Scored,
  { intent }: RecallRequest,
): Omit<Rating, "maxStrictness"> {
  const chance = sigmoid(need);
  const { health, limit, aversion, rule, procedure, liking } = traits;
  const firm = health + limit + aversion + rule + procedure;
  if (!isFirstHand(memory) || firm + liking < 0.5) {
    const reason = referred ? "about someone in the request" : "background to the request";
    return { influence: "bound", use: "evidence", reason, priority: PRIORITY.background + 2 * chance };
  }
  const inPart = { influence: "bound", use: "guidance", priority: PRIORITY.taste + 2 * chance } as const;
  if (liking > 1.3 * firm) return { ...inPart, reason: "a taste that bears on the request" };
  if (ofOther > LIKELY ? !referred && health < LIKELY : intent.others > LIKELY)
    return { ...inPart, reason: "a limit of someone who may take part" };
  // A belief is served only as `bound`. As `control` it would push the model to agree with it.
  if (traits.opinion > DOUBTFUL || (intent.world > LIKELY && health + rule < LIKELY))
    return { ...inPart, reason: "it may be a belief, which must not decide the answer" };
  // A "yes" to the assistant's suggestion does not turn that suggestion into an instruction.
  if (question && rule + procedure > health + limit + aversion)
    return { ...inPart, reason: "a reply that bears on the request" };
  const priority = PRIORITY.taste + 2 * chance + firm / 2 + health;
  return { influence: "control", use: "guidance", reason: "a limit or a rule that applies", priority };
}
