import { readFileSync } from "node:fs";

export const LABELS = ["episode", "fact", "preference", "constraint", "instruction", "procedure"] as const;
export type Label = (typeof LABELS)[number];

/** For each feature, what it adds to each of `LABELS`. */
export type Weights = ReadonlyMap<string, readonly number[]>;

export const WEIGHTS_FILE = new URL("../../../assets/statement-kinds.json", import.meta.url);

let shipped: Weights | undefined;

function shippedWeights(): Weights {
  shipped ??= new Map(Object.entries(JSON.parse(readFileSync(WEIGHTS_FILE, "utf8")) as Record<string, number[]>));
  return shipped;
}

/** Multinomial logistic regression: the probability of each of `LABELS`. */
export function probabilities(features: Iterable<string>, weights: Weights = shippedWeights()): number[] {
  const scores = LABELS.map(() => 0);
  for (const feature of features) {
    const row = weights.get(feature);
    if (row) for (let i = 0; i < scores.length; i++) scores[i] = (scores[i] as number) + (row[i] as number);
  }
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}
