import type { ArbitratedHit } from "../hit.ts";
import type { SearchIndex } from "../rank/search-index.ts";
import { type Appraisal, appraise } from "./appraisal.ts";
import type { Cast } from "./cast.ts";
import type { RequestType } from "./model/weights.ts";
import type { Request } from "./request.ts";
import { bystandersAmong } from "./rules/bystanders.ts";
import { inConversation } from "./rules/conversation.ts";
import { withoutCrowding } from "./rules/crowding.ts";
import { evidenceFor, ruleOnFact, ruleOnProfile, ruleOnSmallTalk } from "./rules/evidence.ts";
import { guidanceFor } from "./rules/guidance.ts";
import { ruleOnInstruction } from "./rules/instructions.ts";
import { completePassages } from "./rules/passages.ts";
import { withVersions } from "./rules/versions.ts";
import { bar, type Offer, type Ruling, settle, type Verdict } from "./verdict.ts";

const SEARCH_WORDS = 3;

/** Gives each unit its influence on the answer, with the reason. docs/calibration.md describes the rules. */
export function calibrate(
  hits: readonly ArbitratedHit[],
  read: Request,
  index: SearchIndex,
  strictness: number,
): Verdict[] {
  const units = appraise(hits, read, index);
  const withCast = { ...read, cast: castAmong(units, read) };
  const namesSpeaker = units.some(({ hit }) => read.cast.words.has(givenNameOf(hit)));
  const request = {
    ...withCast,
    type: typeAmong(units, withCast, namesSpeaker),
    impersonal: read.impersonal && !namesSpeaker,
  };
  const bystanders = bystandersAmong(units, request);
  const concerned = units.filter((unit) => !bystanders.has(unit));
  const rule = ruleFor(concerned, request, index.size, strictness);
  const verdicts = units.map((unit): Verdict => {
    const { hit, applies, match } = unit;
    const ruling = bystanders.has(unit) ? bar("about someone other than who is asked about") : rule(unit);
    return { ...ruling, hit, signals: { applies, match } };
  });
  return withVersions(completePassages(withoutCrowding(verdicts, units), units, index));
}

function ruleFor(
  units: readonly Appraisal[],
  request: Request,
  scopeSize: number,
  strictness: number,
): (unit: Appraisal) => Ruling {
  const { type } = request;
  if (type === "advice" || type === "task" || type === "formal") {
    const guidance = guidanceFor(units, request);
    const revise = inConversation(request);
    return (unit) => revise(settle(ruleOnInstruction(unit, request) ?? guidance(unit), strictness), unit);
  }
  const asEvidence: (unit: Appraisal) => Offer =
    type === "lookup"
      ? evidenceFor(units, request, scopeSize)
      : { profile: ruleOnProfile, world: ruleOnFact, chat: ruleOnSmallTalk }[type];
  return (unit) => {
    const evidence = request.impersonal && isOwnTaste(unit) ? ruleOnFact(unit) : asEvidence(unit);
    const instruction = ruleOnInstruction(unit, request);
    // An instruction that does not apply as one may still be what a question asks about.
    if (!instruction || (instruction.upTo < strictness && instruction.upTo < evidence.upTo))
      return settle(evidence, strictness);
    return settle({ ...instruction, upTo: Math.max(instruction.upTo, evidence.upTo) }, strictness);
  };
}

function isOwnTaste({ profile: { stance }, hit, referred }: Appraisal): boolean {
  return !referred && (stance === "firm" ? hit.memory.kind === "preference" : stance !== "fact");
}

/**
 * Wording cannot tell a question about a stranger from one about somebody in memory, or a terse order from search
 * words. Memory can.
 */
function typeAmong(units: readonly Appraisal[], { type, cast }: Request, namesSpeaker: boolean): RequestType {
  const isSearch = cast.words.size <= SEARCH_WORDS && type !== "profile";
  const mayBeOwnPast = type === "world" && cast.firstPerson;
  const holdsEveryWord = ({ hit }: Appraisal): boolean => (hit.signals.coverage ?? 0) > 0.99;
  if ((isSearch || mayBeOwnPast) && units.some(holdsEveryWord)) return "lookup";
  if (type === "lookup" || type === "formal" || (cast.firstPerson && type !== "world")) return type;
  const mayBeAboutThem = type === "world" || (type === "advice" && !cast.forOthers);
  return namesSpeaker || (mayBeAboutThem && units.some(({ referred }) => referred === "name")) ? "lookup" : type;
}

function givenNameOf({ memory }: ArbitratedHit): string {
  return memory.evidence.name?.toLowerCase().split(" ")[0] ?? "";
}

/** A request for "Carol" may turn out to be for somebody in memory, and then the user's tastes are not the point. */
function castAmong(units: readonly Appraisal[], { cast }: Request): Cast {
  const isForKnown = cast.people.some(
    ({ recipient, name }) => recipient && units.some(({ owner }) => owner?.name.includes(name[0] ?? "")),
  );
  return isForKnown ? { ...cast, forOthers: true } : cast;
}
