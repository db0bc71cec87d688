import { STAGES, type Stage } from "../score/observation.ts";
import {
  type Estimate,
  estimate,
  type LatencyPercentiles,
  latencyOf,
  mean,
  type ScoreSum,
  sum,
} from "../score/statistics.ts";
import type { QuestionResult } from "./ask.ts";
import type { Miss } from "./miss.ts";
import type { CaseContext, CaseResult } from "./run-case.ts";

export interface Measurement extends Estimate {
  readonly name: string;
  readonly lowerIsBetter?: boolean;
}

export interface Cost {
  readonly messages: number;
  readonly memories: number;
  readonly constructionSeconds: number;
  /** Absent for a system that does not report them. */
  readonly modelCalls?: number;
  readonly modelTokens?: number;
  readonly bytes: number;
  /** In milliseconds: storing a conversation, retrieving, and serving. */
  readonly store: LatencyPercentiles;
  readonly retrieve: LatencyPercentiles;
  readonly serve?: LatencyPercentiles;
  /** Means for a question. */
  readonly servedTokens: number;
  readonly answerTokens?: number;
}

/** One system on one data set. */
export interface Result {
  readonly system: string;
  readonly figures: readonly Measurement[];
  /** Each figure's value within each category of question. */
  readonly categories: Readonly<Record<string, Readonly<Record<string, number>>>>;
  /** How many questions passed, and how many failed first at each stage. */
  readonly signature: Readonly<Record<Stage | "passed", number>>;
  /** Answers on which the judge gave no verdict. */
  readonly unjudged: number;
  readonly sweep: readonly { readonly k: number; readonly recall: number; readonly tokens: number }[];
  readonly lean: readonly { readonly strictness: number; readonly over: number; readonly under: number }[];
  readonly cost: Cost;
  readonly misses: readonly Miss[];
}

export function summarise(cases: readonly CaseResult[], trial: CaseContext): Result {
  const outcomes = cases.flatMap((each) => each.outcomes);
  const figures = measure(outcomes, trial);
  const meanOf = (pick: (outcome: QuestionResult) => ScoreSum | undefined): number | undefined => {
    const tallies = present(outcomes.map(pick));
    return tallies.length > 0 ? estimate(tallies).value : undefined;
  };
  const categories = [...new Set(outcomes.map((outcome) => outcome.category))].map((category) => {
    const within = measure(
      outcomes.filter((outcome) => outcome.category === category),
      trial,
    );
    return [category, Object.fromEntries(within.map(({ name, value }) => [name, value]))] as const;
  });
  const signature = ["passed", ...STAGES].map((stage) => [
    stage,
    outcomes.filter((each) => each.stage === stage).length,
  ]);
  return {
    system: trial.system.name,
    figures,
    categories: Object.fromEntries(categories),
    signature: Object.fromEntries(signature),
    unjudged: outcomes.filter(({ attempt }) => attempt && attempt.correct === undefined).length,
    sweep: trial.settings.sweep.flatMap((k, i) => {
      const recall = meanOf((outcome) => outcome.sweep[i]?.recall);
      const tokens = mean(present(outcomes.map((outcome) => outcome.sweep[i]?.tokens)));
      return recall === undefined ? [] : [{ k, recall, tokens }];
    }),
    lean: trial.settings.strictness.flatMap((strictness, i) => {
      const [over, under] = [meanOf((each) => each.lean[i]?.over), meanOf((each) => each.lean[i]?.under)];
      return over === undefined || under === undefined ? [] : [{ strictness, over, under }];
    }),
    cost: costOf(cases, outcomes),
    misses: present(outcomes.map((outcome) => outcome.miss)),
  };
}

function measure(outcomes: readonly QuestionResult[], { figures }: CaseContext): Measurement[] {
  const verdicts = present(outcomes.map((outcome) => outcome.attempt?.correct));
  return [
    ...figures.map(({ name, lowerIsBetter }) => ({
      name,
      lowerIsBetter,
      tallies: present(outcomes.map((outcome) => outcome.scores[name])),
    })),
    { name: "answered", tallies: verdicts.map((correct): ScoreSum => [Number(correct), 1]) },
  ].flatMap(({ tallies, ...figure }) => (tallies.length > 0 ? [{ ...figure, ...estimate(tallies) }] : []));
}

function costOf(cases: readonly CaseResult[], outcomes: readonly QuestionResult[]): Cost {
  const built = cases.map((each) => each.construction);
  const storing = built.flatMap((each) => each.milliseconds);
  const ifAny = <T>(values: readonly (number | undefined)[], reduce: (values: number[]) => T): T | undefined =>
    values.some((value) => value !== undefined) ? reduce(present(values)) : undefined;
  return {
    messages: sum(built.map((each) => each.messages)),
    memories: sum(built.map((each) => each.memories)),
    constructionSeconds: sum(storing) / 1000,
    modelCalls: ifAny(
      built.map((each) => each.modelCalls),
      sum,
    ),
    modelTokens: ifAny(
      built.map((each) => each.modelTokens),
      sum,
    ),
    bytes: sum(built.map((each) => each.bytes)),
    store: latencyOf(storing),
    retrieve: latencyOf(outcomes.map((outcome) => outcome.retrieveMilliseconds)),
    serve: ifAny(
      outcomes.map((outcome) => outcome.serveMilliseconds),
      latencyOf,
    ),
    servedTokens: mean(outcomes.map((outcome) => outcome.servedTokens)),
    answerTokens: ifAny(
      outcomes.map((outcome) => outcome.attempt?.tokens),
      mean,
    ),
  };
}

function present<T>(values: readonly (T | undefined)[]): T[] {
  return values.filter((value) => value !== undefined);
}
