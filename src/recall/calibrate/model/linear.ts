import type { Embedding } from "../../../domain/embedding.ts";
import { innerProduct } from "../../../domain/vectors/vector.ts";

/** A linear classifier over named features. Each feature has a flat list of label positions and weights. */
export interface SparseHead {
  readonly bias: readonly number[];
  readonly weights: ReadonlyMap<string, readonly number[]>;
}

/** A linear classifier over the default embedder's unit vectors, with a row of weights for each label. */
export interface DenseHead {
  readonly bias: readonly number[];
  readonly weights: readonly Float32Array[];
}

/** How much each of a text's features counts. Long texts would otherwise be far too sure of their label. */
export function featureScale(count: number): number {
  return 1 / Math.sqrt(Math.max(1, count));
}

export function sparseLogits(head: SparseHead, features: Iterable<string>): number[] {
  const known = [...features].map((feature) => head.weights.get(feature)).filter((row) => row !== undefined);
  const scale = featureScale(known.length);
  const logits = [...head.bias];
  for (const row of known) {
    for (let i = 0; i < row.length; i += 2) {
      const label = row[i] as number;
      logits[label] = (logits[label] as number) + scale * (row[i + 1] as number);
    }
  }
  return logits;
}

export function denseLogits(head: DenseHead, embedding: Embedding): number[] {
  const vector = unitVector(embedding);
  return head.weights.map((row, label) => (head.bias[label] as number) + innerProduct(row, vector));
}

export function unitVector(embedding: Embedding): Float32Array {
  const vector = new Float32Array(embedding);
  const length = Math.sqrt(innerProduct(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] as number) / length;
  return vector;
}

export function softmax(logits: readonly number[]): Float32Array {
  const largest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - largest));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return new Float32Array(odds.map((value) => value / total));
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** The label with the highest value, and the first of them on a tie. */
export function likeliest<Label>(labels: readonly Label[], values: ArrayLike<number>): Label {
  let best = 0;
  for (let i = 1; i < labels.length; i++) if ((values[i] as number) > (values[best] as number)) best = i;
  return labels[best] as Label;
}
