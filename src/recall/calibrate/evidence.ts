import { isFirstHand } from "../../domain/memory.ts";
import { logOddsOf, sigmoid } from "../../learning/classifier.ts";
import { isPassing } from "../examples/understanding.ts";
import { LISTS, type RecallRequest } from "../request.ts";
import type { Scored } from "./calibrate.ts";
import { maxStrictnessFor, NEVER, PRIORITY, type ProvisionalRating } from "./verdict.ts";

/** A message stands out from its scope when it ranks within this share of the memories beyond a small scope's. */
const OUTSTANDING_SHARE = 0.08;
const SMALL_SCOPE = 150;
/** And its score must have these log odds, against the best one's. */
const OUTSTANDING_BAR = -4;
/** The first few messages are taken to hold the answer if their log odds are this close to the best one's. */
const ANSWER = { within: 0.35, most: 3, need: -1.5 };
/** How much lower the bar is for a question: most for the best message, and for a list, which is wrong if one instance is missing. */
const LENIENCE = { best: 1.5, list: 1.2, other: 0.7 };
/** A message's second sentence adds less than another message's first. */
const SECOND_SENTENCE = 0.6;

/**
 * Rules on the memories of a question about the past. It is generous where the scope is large: the tenth best of a
 * thousand memories is likely to help, and the tenth best of twelve is not.
 */
export function evidenceFor(
  units: readonly Scored[],
  request: RecallRequest,
  scopeSize: number,
): (unit: Scored) => ProvisionalRating {
  const messages = new Map<string, { rank: number; score: number }>();
  for (const { memory, score } of units.map(({ hit }) => hit).sort((a, b) => b.score - a.score)) {
    if (!messages.has(memory.evidence.id)) messages.set(memory.evidence.id, { rank: messages.size, score });
  }
  // An earlier question, and the reply to it, match a question better than its answer does.
  const tellers = units.some(tells) ? units.filter(tells) : units;
  const bestScore = logOddsOf(Math.max(0, ...tellers.map(({ hit }) => hit.score)));
  const bestNeed = Math.max(...units.map(({ need }) => need));
  const answerable = Math.max(NEVER, ...units.map((unit) => maxStrictnessFor(unit.need + LENIENCE.best, unit.bar)));
  const isList = request.intent.list > LISTS;
  return (unit) => {
    const { memory, score, signals } = unit.hit;
    const message = messages.get(memory.evidence.id) ?? { rank: Infinity, score };
    const standsOut = unit.taught > -0.5 && message.rank < (scopeSize - SMALL_SCOPE) * OUTSTANDING_SHARE;
    const lenience = unit.need === bestNeed ? LENIENCE.best : isList ? LENIENCE.list : LENIENCE.other;
    const maxStrictness = Math.max(
      maxStrictnessFor(unit.need + lenience, unit.bar),
      standsOut ? Math.min(answerable, maxStrictnessFor(logOddsOf(score) - bestScore, OUTSTANDING_BAR)) : NEVER,
      signals.chain ? answerable : NEVER,
    );
    const provisional = {
      maxStrictness,
      otherwise: "does not bear on the question",
      use: isList ? "instance" : "evidence",
    } as const;
    const isBest = message.rank < ANSWER.most && logOddsOf(message.score) >= bestScore - ANSWER.within;
    if (isBest || unit.need === bestNeed) {
      const holdsAnswer = !isList && tellers.includes(unit) && unit.need > ANSWER.need && fitsTime(unit, request);
      const influence = isFirstHand(memory) && holdsAnswer ? "control" : "bound";
      return { ...provisional, influence, reason: "the best evidence", priority: PRIORITY.answer + score };
    }
    const merit = Math.max(score * (score < message.score ? SECOND_SENTENCE : 1), sigmoid(unit.need) / 2);
    return { ...provisional, influence: "bound", reason: "further evidence", priority: PRIORITY.background + merit };
  };
}

/** Whether the user reports something in it, and does not only ask or chat. */
function tells({ memory, traits }: Scored): boolean {
  return isFirstHand(memory) && !isPassing(traits);
}

/** What happened on another day is not the answer to a question about this one. */
function fitsTime({ hit }: Scored, { search }: RecallRequest): boolean {
  return search.periods.length === 0 || hit.signals.time === 1;
}
