/** A text has exactly one of the labels, and any of the marks. */
export interface Scheme<Label extends string = string, Mark extends string = string> {
  readonly labels: readonly Label[];
  readonly marks: readonly Mark[];
}

/** The chance of each label and each mark of a scheme. */
export type Chances<S extends Scheme> = Readonly<Record<S["labels" | "marks"][number], number>>;

/** What a classifier reads: a value at each of some positions. */
export interface SparseVector {
  readonly positions: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/** A linear classifier. Each position has a row of weights, with one for every label and then one for every mark. */
export interface Classifier {
  readonly bias: Float32Array;
  readonly weights: Int8Array;
  /** What one step of a weight is worth. */
  readonly step: number;
}

/** Named features are hashed to this many positions, so no vocabulary has to be stored or loaded. */
export const HASHED_POSITIONS = 2 ** 15;

/** The input has length 1, or long texts would be far too sure of their label. */
export function featureInput(features: Iterable<string>): SparseVector {
  const positions = Array.from(new Set(features), (feature) => hash(feature) % HASHED_POSITIONS);
  return { positions, values: positions.map(() => positions.length ** -0.5) };
}

let everyPosition = new Uint32Array();

export function vectorInput(vector: Float32Array): SparseVector {
  if (everyPosition.length !== vector.length) everyPosition = Uint32Array.from(vector.keys());
  return { positions: everyPosition, values: vector };
}

/** FNV-1a. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return (value ^ (value >>> 16)) >>> 0;
}

export function logitsOf({ bias, weights, step }: Classifier, { positions, values }: SparseVector): Float32Array {
  const logits = bias.slice();
  for (let i = 0; i < positions.length; i++) {
    const row = (positions[i] as number) * logits.length;
    const value = (values[i] as number) * step;
    for (let at = 0; at < logits.length; at++)
      logits[at] = (logits[at] as number) + value * (weights[row + at] as number);
  }
  return logits;
}

/** Turns logits into chances, in place: the first `labels` of them share a chance of 1, and each of the rest has its own. */
export function toChances(logits: Float32Array, labels: number): Float32Array {
  const shared = logits.subarray(0, labels);
  const largest = Math.max(...shared);
  let total = 0;
  for (const logit of shared) total += Math.exp(logit - largest);
  for (let at = 0; at < logits.length; at++) {
    const logit = logits[at] as number;
    logits[at] = at < labels ? Math.exp(logit - largest) / total : sigmoid(logit);
  }
  return logits;
}

export function chancesOf<S extends Scheme>({ labels, marks }: S, logits: Float32Array): Chances<S> {
  const values = toChances(logits, labels.length);
  const chances: Record<string, number> = {};
  for (const [at, name] of [...labels, ...marks].entries()) chances[name] = values[at] as number;
  return chances as Chances<S>;
}

export function likeliest<Label extends string>(
  labels: readonly Label[],
  chances: Readonly<Record<Label, number>>,
): Label {
  return labels.reduce((best, label) => (chances[label] > chances[best] ? label : best));
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logOddsOf(chance: number): number {
  const bounded = Math.min(0.9999, Math.max(0.0001, chance));
  return Math.log(bounded / (1 - bounded));
}
