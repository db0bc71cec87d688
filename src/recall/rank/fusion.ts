import type { Match } from "./matcher.ts";
import type { RankingSignals } from "./signals.ts";

export type Weights = { readonly [Name in keyof RankingSignals | "chain" | "reranker"]: number };

/** In log-odds. docs/retrieval.md says how they were chosen and what each is worth. */
export const WEIGHTS: Weights = {
  meaning: 4,
  keywords: 1.75,
  identifier: 10,
  personal: 1.75,
  lasting: 1.5,
  answerType: 1,
  opening: 0.5,
  speaker: 2,
  time: 3,
  asked: 3.75,
  thread: 1.75,
  context: 1.75,
  conversation: 5,
  sibling: 1.5,
  chain: 1,
  reranker: 0.25,
};

/** The sum at which the score is one half, and the rise that takes it from there to 0.73. */
const MIDPOINT = 6.75;
const SCALE = 2;

/** A message with all that is known for and against it. */
export interface Ranked {
  readonly match: Match;
  readonly signals: Readonly<Record<string, number>>;
  /** The weighted sum of its signals. */
  readonly merit: number;
}

export function fuse(match: Match, signals: RankingSignals, weights: Weights): Ranked {
  let merit = 0;
  for (const name in signals) merit += weights[name as keyof RankingSignals] * signals[name as keyof RankingSignals];
  return { match, signals, merit };
}

/** Best first, and the later message first on a tie. */
export function byMerit(a: Ranked, b: Ranked): number {
  const [first, second] = [a.match.turn.evidence, b.match.turn.evidence];
  return b.merit - a.merit || second.at - first.at || second.seq - first.seq;
}

export function toScore(merit: number): number {
  return 1 / (1 + Math.exp((MIDPOINT - merit) / SCALE));
}
