/** The scores that one question gave a figure. */
export type ScoreSum = readonly [sum: number, count: number];

export interface Estimate {
  readonly value: number;
  /** The 95% confidence interval. */
  readonly low: number;
  readonly high: number;
  readonly questions: number;
}

const Z = 1.96;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return values.length > 0 ? sum(values) / values.length : 0;
}

/**
 * A mean of scores from 0 to 1, with Wilson's interval, which stays honest at 0 and 1. The facts of one question rise and
 * fall together, so the sample size is the effective one that the spread between questions implies.
 */
export function estimate(tallies: readonly ScoreSum[]): Estimate {
  const count = sum(tallies.map((tally) => tally[1]));
  const value = sum(tallies.map((tally) => tally[0])) / count;
  const variance = sum(tallies.map(([part, whole]) => (part - value * whole) ** 2)) / count ** 2;
  // With few questions the sample size is capped at their number, so that chance agreement does not narrow the
  // interval.
  const most = tallies.length < 30 ? tallies.length : Number.POSITIVE_INFINITY;
  const size = variance > 1e-12 ? Math.min((value * (1 - value)) / variance, most) : tallies.length;
  const pull = Z ** 2 / size;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = (Z * Math.sqrt((value * (1 - value)) / size + pull / (4 * size))) / (1 + pull);
  return { value, low: Math.max(centre - reach, 0), high: Math.min(centre + reach, 1), questions: tallies.length };
}

export interface LatencyPercentiles {
  readonly p50: number;
  readonly p95: number;
}

/** By nearest rank. */
export function latencyOf(milliseconds: readonly number[]): LatencyPercentiles {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { p50: at(0.5), p95: at(0.95) };
}
