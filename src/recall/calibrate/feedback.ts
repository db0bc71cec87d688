import { LEVELS, type Level } from "../../domain/trace.ts";

/** What someone said of one memory in one recall, joined to that recall's trace. */
export interface Label {
  /** The recall that it belongs to. */
  readonly run: string;
  /** How it should have counted. */
  readonly target: Level;
  /** How the answer used it, if that is known. */
  readonly used?: Level;
  /** How recall served it: the trace's `influence`. */
  readonly served: Level;
  /** The trace's signal of that name. Without it, no strictness would have served the memory otherwise. */
  readonly servedUpTo?: number;
}

/** The measures of MemCalib (arXiv 2609.24259), each a mean over recalls. */
export interface Scores {
  readonly runs: number;
  readonly labels: number;
  readonly scs: number;
  readonly exact: number;
  readonly overUse: number;
  readonly underUse: number;
  /** "neither" when the errors could as well have fallen this way by chance. */
  readonly leans: "over-use" | "under-use" | "neither";
}

export interface Refit {
  readonly strictness: number;
  /** The scores that it would have had on these labels. */
  readonly expected: Scores;
  /** Whether there were enough labels to move it at all. */
  readonly enough: boolean;
}

export type Rewards = Record<`${Level}/${Level}`, number>;

export const LEAST_LABELS_TO_REFIT = 20;
const STEPS = 20;

/** Which way a deployment leans: in what recall served, and in what the answers made of it. */
export function biasOf(labels: readonly Label[]): { recall?: Scores; answers?: Scores } {
  const answered = labels.filter(({ used }) => used !== undefined);
  return {
    recall: labels.length > 0 ? scoresOf(labels, ({ served }) => served) : undefined,
    answers: answered.length > 0 ? scoresOf(answered, ({ used, served }) => used ?? served) : undefined,
  };
}

/** The strictness with the best SCS on these labels, in steps of 0.05, and the nearest to the current one on a tie. */
export function refitStrictness(labels: readonly Label[], current: number): Refit {
  const enough = labels.length >= LEAST_LABELS_TO_REFIT;
  const steps = enough ? Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS) : [];
  return [current, ...steps.sort((a, b) => Math.abs(a - current) - Math.abs(b - current))]
    .map((strictness) => ({ strictness, enough, expected: scoresOf(labels, (label) => servedAt(strictness, label)) }))
    .reduce((best, refit) => (refit.expected.scs > best.expected.scs + 1e-9 ? refit : best));
}

/** Strictness decides whether a memory is served and not how, so one that comes in is taken to come in rightly. */
function servedAt(strictness: number, { served, servedUpTo, target }: Label): Level {
  if (servedUpTo === undefined) return served;
  if (strictness > servedUpTo) return "ignore";
  if (served !== "ignore") return served;
  return target === "ignore" ? "bound" : target;
}

/**
 * MemCalib's nine rewards for one answer, keyed "target/used": +1 for a match, −1 for one level off and −2 for two,
 * divided by the number of memories with that target. Labels that do not say how the answer used a memory are left out.
 */
export function rewardsOf(labels: readonly Pick<Label, "target" | "used">[]): Rewards {
  const channels = LEVELS.flatMap((target) => {
    const uses = labels.flatMap((label) => (label.target === target ? (label.used ?? []) : []));
    return LEVELS.map((used) => {
      const count = uses.filter((level) => level === used).length;
      const reward = used === target ? 1 : -Math.abs(excess(target, used));
      return [`${target}/${used}`, count === 0 ? 0 : (reward * count) / uses.length];
    });
  });
  return Object.fromEntries(channels);
}

function excess(target: Level, actual: Level): number {
  return LEVELS.indexOf(actual) - LEVELS.indexOf(target);
}

function scoresOf(labels: readonly Label[], actual: (label: Label) => Level): Scores {
  const runs = new Map<string, { over: number; under: number }>();
  for (const label of labels) {
    const { over, under } = runs.get(label.run) ?? { over: 0, under: 0 };
    const levels = excess(label.target, actual(label));
    runs.set(label.run, { over: over + Math.max(0, levels), under: under + Math.max(0, -levels) });
  }
  const all = [...runs.values()];
  const mean = (of: (run: (typeof all)[number]) => number): number =>
    all.reduce((sum, run) => sum + of(run), 0) / (all.length || 1);
  // A sign test over the recalls that err one way more than the other, at about the 90% level.
  const signs = all.map(({ over, under }) => Math.sign(over - under)).filter((sign) => sign !== 0);
  const balance = signs.reduce((sum, sign) => sum + sign, 0);
  const isClear = Math.abs(balance) > 1.64 * Math.sqrt(signs.length);
  return {
    runs: runs.size,
    labels: labels.length,
    scs: mean(({ over, under }) => 0.5 ** (over + under)),
    exact: mean(({ over, under }) => Number(over + under === 0)),
    overUse: mean(({ over }) => 1 - 0.5 ** over),
    underUse: mean(({ under }) => 1 - 0.5 ** under),
    leans: !isClear ? "neither" : balance > 0 ? "over-use" : "under-use",
  };
}
