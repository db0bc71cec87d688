import { sigmoid } from "../../src/learning/classifier.ts";
import { logOddsFrom, type Scorer, weightedSum } from "../../src/recall/calibrate/scorer.ts";
import { seededRandom, shuffled } from "../../src/util/random.ts";

/** A request and a message. A message is served if any of its units is, so the best of them answers for it. */
export interface Pair {
  readonly units: readonly (readonly number[])[];
  readonly needed: boolean;
}

const HIDDEN = 8;
const EPOCHS = 12;
const RATE = 0.02;
const DECAY = 0.0003;

/** Fits the scorer by stochastic gradient descent. The same pairs always give the same weights. */
export function fitNetwork(pairs: readonly Pair[], signals: readonly string[]): Scorer {
  const random = seededRandom("weights");
  const weights = (count: number): number[] => Array.from({ length: count }, () => (random() - 0.5) * 0.4);
  const scorer = {
    signals,
    hidden: Array.from({ length: HIDDEN }, () => weights(signals.length + 1)),
    output: weights(HIDDEN + signals.length + 1),
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = RATE * (1 - epoch / EPOCHS);
    for (const { units, needed } of shuffled(pairs, `epoch ${epoch}`)) {
      const values = units.reduce((a, b) => (logOddsFrom(scorer, b) > logOddsFrom(scorer, a) ? b : a));
      const activations = scorer.hidden.map((row) => Math.tanh(weightedSum(row, values)));
      const error = Number(needed) - sigmoid(weightedSum(scorer.output, [...activations, ...values]));
      for (const [at, row] of scorer.hidden.entries())
        nudge(row, values, rate, error * scorer.output[at] * (1 - activations[at] ** 2));
      nudge(scorer.output, [...activations, ...values], rate, error);
    }
  }
  const rounded = (row: readonly number[]): number[] => row.map((weight) => Math.round(weight * 1000) / 1000);
  return { signals, hidden: scorer.hidden.map(rounded), output: rounded(scorer.output) };
}

function nudge(weights: number[], values: readonly number[], rate: number, error: number): void {
  for (let at = 0; at < values.length; at++) weights[at] += rate * (error * values[at] - DECAY * weights[at]);
  weights[values.length] += rate * error;
}
