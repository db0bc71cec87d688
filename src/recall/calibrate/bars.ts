import { isFirstHand } from "../../domain/memory.ts";
import { chanceOfQuestion, type RecallRequest } from "../request.ts";
import type { AnalysedHit } from "./analysed-hit.ts";

/**
 * The log odds of being needed from which a memory is served. Missing a limit of health, a rule or a trusted record costs far more than
 * one line too many, and pushing a taste where it has no place costs more than missing it.
 */
const BARS = { health: -2.6, binding: -1.7, liking: -0.9, aversion: 0.3, other: -1.1 };
/** Among many memories the chance is spread more thinly, so the bar falls by this much from a small scope to a large one. */
const EASING = { most: 1.45, from: 16, to: 60 };
/** How much higher it is for what the user said of themselves, when the request is for someone else. */
const FOR_OTHERS = 2;

export function barFor({ traits, memory, ofOther }: AnalysedHit, { intent }: RecallRequest, scopeSize: number): number {
  const growth = Math.log(scopeSize / EASING.from) / Math.log(EASING.to / EASING.from);
  const easing = EASING.most * Math.min(1, Math.max(0, growth));
  if (!isFirstHand(memory)) return (memory.evidence.key === undefined ? BARS.other : BARS.health) - easing;
  const shares = {
    health: traits.health,
    binding: traits.limit + traits.rule + traits.procedure,
    // A question may well ask for a taste.
    liking: traits.liking * (1 - chanceOfQuestion(intent)),
    aversion: traits.aversion * (1 - chanceOfQuestion(intent)),
  };
  const bar = (["health", "binding", "liking", "aversion"] as const).reduce(
    (sum, sort) => sum + shares[sort] * (BARS[sort] - BARS.other),
    BARS.other,
  );
  return bar - easing + FOR_OTHERS * intent.others * (1 - ofOther);
}
