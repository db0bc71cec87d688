import { SELF } from "../../../domain/proposal.ts";
import type { Appraisal } from "../appraisal.ts";
import { asksForDetail } from "../ask.ts";
import { clearsUpTo } from "../bars.ts";
import { isBygone, isFirstHand, isVital } from "../profile.ts";
import type { Request } from "../request.ts";
import { ALWAYS, bar, ignore, NEVER, type Offer, PRIORITY } from "../verdict.ts";

/** A message stands out from its scope when it ranks within this share of the units beyond a small scope's. */
const OUTSTANDING_SHARE = 0.08;
const SMALL_SCOPE = 30;
/** The first few messages are taken to hold the answer if their odds are this close to the best one's, and it matches. */
const ANSWER = { share: 0.7, most: 3, match: 0.25 };
/** A message's second sentence adds less than another message's first. */
const SECOND_SENTENCE = 0.6;
const OWNS = /\b(?:my|our)\b/i;
const FIRST_PERSON = /\b(?:i|my|me|user)\b/i;

/**
 * Rules on the units of a question about the past. It is generous where the scope is large: the tenth best of a
 * thousand memories is likely to help, and the tenth best of twelve is not.
 */
export function evidenceFor(
  units: readonly Appraisal[],
  request: Request,
  scopeSize: number,
): (unit: Appraisal) => Offer {
  const messages = new Map<string, { rank: number; score: number }>();
  for (const { memory, score } of units.map(({ hit }) => hit).sort((a, b) => b.score - a.score)) {
    if (!messages.has(memory.evidence.id)) messages.set(memory.evidence.id, { rank: messages.size, score });
  }
  // An earlier question, and the reply to it, match a question better than its answer does.
  const tellers = units.some(tells) ? units.filter(tells) : units;
  const bestOdds = Math.max(0.001, ...tellers.map(({ hit }) => odds(hit.score)));
  const bestMatch = Math.max(0.001, ...tellers.map(({ match }) => match));
  const isNarrow = scopeSize > SMALL_SCOPE && request.native && asksForDetail(request.text);
  const bestChance = Math.max(0.001, ...units.map(({ applies }) => applies));
  const answerable = Math.max(NEVER, ...units.map(answersUpTo));
  return (unit) => {
    const { hit, match, applies, profile } = unit;
    const { memory, score, signals } = hit;
    const message = messages.get(memory.evidence.id) ?? { rank: Infinity, score };
    const share = odds(score) / bestOdds;
    const close = Math.max(
      // When even the best is weak, much is near it by chance.
      Math.min(clearsUpTo(share, "nearBest"), message.rank === 0 || signals.asked ? ALWAYS : answersUpTo(unit)),
      signals.chain ? answerable : NEVER,
      Math.min(clearsUpTo(match / bestMatch, "alike"), clearsUpTo(applies, "onTopic"), answersUpTo(unit)),
      // Without vectors, no match at all may only mean no word in common.
      profile.native ? NEVER : Math.min(clearsUpTo(applies, "firm"), clearsUpTo(applies / bestChance, "shareOfBest")),
      message.rank < (scopeSize - SMALL_SCOPE) * OUTSTANDING_SHARE ? clearsUpTo(share, "outstanding") : NEVER,
    );
    const offer = {
      use: "evidence",
      upTo: Math.min(close, answerable, isNarrow ? givesDetailUpTo(unit) : ALWAYS),
      otherwise:
        close < answerable ? "far weaker than the best evidence" : "nothing stored comes close to the question",
    } as const;
    if (message.rank < ANSWER.most && odds(message.score) >= bestOdds * ANSWER.share) {
      const influence =
        isFirstHand(memory) && tellers.includes(unit) && bestMatch >= ANSWER.match ? "control" : "bound";
      return { ...offer, influence, reason: "the best evidence", priority: PRIORITY.answer + score };
    }
    const priority = PRIORITY.background + score * (score < message.score ? SECOND_SENTENCE : 1);
    return { ...offer, influence: "bound", reason: "further evidence", priority };
  };
}

/** Whether the user says something in it, if only by the way: "Which food suits my beagle?" */
function tells({ hit: { memory } }: Appraisal): boolean {
  const asks = memory.mood === "question" || (memory.mood === "request" && memory.kind === "episode");
  return isFirstHand(memory) && (!asks || (OWNS.test(memory.text) && !asksForDetail(memory.text)));
}

/** One fact is asked for, and among many memories some always come near it by chance. */
function givesDetailUpTo(unit: Appraisal): number {
  const { match, applies, hit } = unit;
  const { asked, chain, cosine = match } = hit.signals;
  if (chain || isNamedOrDated(unit)) return ALWAYS;
  if (!tells(unit)) return clearsUpTo(cosine, "detailInPassing");
  if (asked) return ALWAYS;
  return Math.max(clearsUpTo(match, "detail"), clearsUpTo(applies, "background"));
}

function isNamedOrDated({ referred, hit }: Appraisal): boolean {
  const { time = 0, reranker = 0, identifier = 0 } = hit.signals;
  return referred === "name" || time > 0.5 || reranker > 0 || identifier > 0;
}

function odds(score: number): number {
  return score / (1.001 - score);
}

/** The strictness up to which a unit shows that the scope holds something on the question. */
function answersUpTo(unit: Appraisal): number {
  const { match, applies } = unit;
  if (isNamedOrDated(unit)) return ALWAYS;
  return Math.max(clearsUpTo(match, "anyEvidence"), clearsUpTo(applies, "background"));
}

/** Rules on a unit for a question of fact, which neither tastes nor opinions may answer. */
export function ruleOnFact({ profile, match, applies, hit }: Appraisal): Offer {
  const { kind, about, text } = hit.memory;
  const isRule = kind === "constraint" || kind === "instruction";
  if (profile.stance !== "fact" && !isRule) return bar("a liking or an opinion is no evidence of fact");
  // What people say of themselves rarely settles such a question. A document or a note about a thing may, and
  // an allergy to the very thing that is asked about is worth a word.
  const isWarning = isVital(hit.memory, profile) && (hit.signals.coverage ?? 0) > 0;
  const isPersonal = about !== undefined && (FIRST_PERSON.test(text) || isBygone(hit.memory)) && !isWarning;
  const asNote = isPersonal
    ? NEVER
    : Math.min(
        clearsUpTo(match, "anyEvidence"),
        clearsUpTo(applies, kind === "reference" ? "mentioned" : "background"),
      );
  return {
    influence: "bound",
    use: "evidence",
    reason: "speaks directly to the question",
    otherwise: "a matter of fact, which this does not settle",
    priority: PRIORITY.background + hit.score,
    upTo: Math.max(clearsUpTo(match, "direct"), asNote),
  };
}

export function ruleOnSmallTalk(unit: Appraisal): Offer {
  const offer = ruleOnFact(unit);
  const upTo = Math.min(offer.upTo, clearsUpTo(unit.match, "direct"));
  return offer.barred ? offer : { ...offer, upTo, otherwise: "small talk needs no memory" };
}

/** Rules on a unit when everything known about the user is asked for. */
export function ruleOnProfile({ hit, profile }: Appraisal): Offer {
  if (hit.signals.standing === undefined) return ignore("states nothing lasting about the user");
  const priority = (profile.stance === "firm" ? PRIORITY.taste : 0) + (hit.memory.about === SELF ? 0.5 : 0);
  return {
    influence: "bound",
    use: "evidence",
    reason: "part of what is known about the user",
    priority,
    upTo: ALWAYS,
  };
}
