import { featureScale, sigmoid, softmax } from "../../src/recall/calibrate/model/linear.ts";
import type { StoredWeights } from "../../src/recall/calibrate/model/weights.ts";

export interface Example<Input> {
  readonly input: Input;
  /** A probability for each label. */
  readonly target: ArrayLike<number>;
  readonly weight: number;
}

export interface Schedule {
  readonly epochs: number;
  readonly rate: number;
  /** The share by which every weight shrinks in an epoch at the full rate. */
  readonly decay: number;
}

interface Row {
  readonly positions: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

const round = (value: number): number => Math.round(value * 100) / 100;

/** Softmax regression by stochastic gradient descent, in a fixed order so that it is repeatable. */
function fitSoftmax(examples: Example<Row>[], features: number, schedule: Schedule): [number[], Float32Array] {
  const labels = examples[0]?.target.length ?? 0;
  const bias = new Array<number>(labels).fill(0);
  const weights = new Float32Array(features * labels);
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed;
  };
  for (let epoch = 0; epoch < schedule.epochs; epoch++) {
    const pace = 1 - epoch / schedule.epochs;
    const shuffled = examples.map((example) => ({ example, key: random() })).sort((a, b) => a.key - b.key);
    for (const { example } of shuffled) {
      const { positions, values } = example.input;
      const logits = [...bias];
      for (let i = 0; i < positions.length; i++) {
        const offset = positions[i] * labels;
        for (let label = 0; label < labels; label++) logits[label] += values[i] * weights[offset + label];
      }
      const step = schedule.rate * pace * example.weight;
      const errors = softmax(logits).map((chance, label) => step * (example.target[label] - chance));
      for (let label = 0; label < labels; label++) bias[label] += 0.02 * errors[label];
      for (let i = 0; i < positions.length; i++) {
        const offset = positions[i] * labels;
        for (let label = 0; label < labels; label++) weights[offset + label] += values[i] * errors[label];
      }
    }
    for (let i = 0; i < weights.length; i++) weights[i] *= 1 - schedule.decay * pace;
  }
  return [bias.map(round), weights];
}

export function fitDense(examples: Example<Float32Array>[], schedule: Schedule): StoredWeights["topicByVector"] {
  const positions = Int32Array.from(examples[0].input, (_, i) => i);
  const rows = examples.map((example) => ({ ...example, input: { positions, values: example.input } }));
  const [bias, weights] = fitSoftmax(rows, positions.length, schedule);
  return {
    bias,
    weights: bias.map((_, label) => Array.from(positions, (i) => round(weights[i * bias.length + label]))),
  };
}

/** Weights smaller than `smallest` are left out, which keeps the file small. */
export function fitSparse(
  examples: Example<ReadonlySet<string>>[],
  schedule: Schedule & { readonly smallest: number },
): StoredWeights["topicByTerms"] {
  const names = [...new Set(examples.flatMap(({ input }) => [...input]))].sort();
  const positionOf = new Map(names.map((name, position) => [name, position]));
  const rows = examples.map((example) => {
    const positions = Int32Array.from(example.input, (name) => positionOf.get(name) ?? 0);
    return {
      ...example,
      input: { positions, values: new Float32Array(positions.length).fill(featureScale(positions.length)) },
    };
  });
  const [bias, weights] = fitSoftmax(rows, names.length, schedule);
  const rowOf = (position: number): number[] =>
    bias.flatMap((_, label) => {
      const weight = weights[position * bias.length + label];
      return Math.abs(weight) < schedule.smallest ? [] : [label, round(weight)];
    });
  return { bias, features: names, rows: names.map((_, position) => rowOf(position)) };
}

/** Logistic regression over a few features, by Newton's method. `target` holds the chance of a yes alone. */
export function fitLogistic(examples: Example<number[]>[]): number[] {
  const size = examples[0].input.length;
  const weights = new Array<number>(size).fill(0);
  for (let iteration = 0; iteration < 12; iteration++) {
    // The Hessian with the gradient as a last column, and a little ridge for features that never vary.
    const system = weights.map((weight, i) => [...weights.map((_, j) => (i === j ? 0.1 : 0)), -0.1 * weight]);
    for (const { input, target, weight } of examples) {
      const chance = sigmoid(input.reduce((sum, value, i) => sum + value * weights[i], 0));
      for (let i = 0; i < size; i++) {
        for (let j = 0; j < size; j++) system[i][j] += weight * chance * (1 - chance) * input[i] * input[j];
        system[i][size] += weight * (target[0] - chance) * input[i];
      }
    }
    for (const [i, pivot] of system.entries()) {
      for (const row of system.filter((other) => other !== pivot)) {
        const factor = row[i] / pivot[i];
        for (let j = i; j <= size; j++) row[j] -= factor * pivot[j];
      }
    }
    for (let i = 0; i < size; i++) weights[i] += system[i][size] / system[i][i];
  }
  return weights.map(round);
}
