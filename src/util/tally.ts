/** What is counted. Those that end in "Ms" are durations, and keep their spread as well as their sum. */
export const METRICS = [
  "rememberMs",
  "buildMs",
  "recallMs",
  "searchMs",
  "embeddedTexts",
  "contextTokens",
  "modelCalls",
  "modelTokens",
  "invalidWrites",
] as const;
export type Metric = (typeof METRICS)[number];

/** The observations of one metric that fell on one day and into one bucket. It holds numbers only. */
export interface Tally {
  /** Days since 1970, in UTC. */
  readonly day: number;
  readonly name: Metric;
  readonly bucket: number;
  readonly count: number;
  readonly total: number;
}

/** Each bucket is this much wider than the one before, which bounds the error of a percentile. */
const GROWTH = 1.25;

export function bucketOf(name: Metric, value: number): number {
  return name.endsWith("Ms") ? Math.ceil(Math.log(Math.max(value, 0.1)) / Math.log(GROWTH)) : 0;
}

/** The mean of the bucket that holds the given share of observations. */
export function percentile(tallies: readonly Tally[], share: number): number {
  let toPass = share * tallies.reduce((sum, { count }) => sum + count, 0);
  for (const { count, total } of tallies.toSorted((a, b) => a.bucket - b.bucket)) {
    toPass -= count;
    if (toPass <= 0) return total / count;
  }
  return 0;
}
