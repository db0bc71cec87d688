import { seededRandom, shuffled } from "../util/random.ts";
import { type Classifier, type Scheme, type SparseVector, toChances } from "./classifier.ts";

export interface TrainingExample {
  readonly input: SparseVector;
  /** Its marks and its label. Where several labels are given, any of them is right. */
  readonly tags: readonly string[];
  /** Set if nobody has looked at which marks it should have. */
  readonly unmarked?: boolean;
}

export interface Schedule {
  readonly epochs: number;
  readonly rate: number;
  /** The share of a lesson's input that is hidden each time, so that no single feature is relied on. */
  readonly dropout: number;
}

/** Logistic regression by stochastic gradient descent. The same lessons always give the same classifier. */
export function fit(
  scheme: Scheme,
  lessons: readonly TrainingExample[],
  positions: number,
  schedule: Schedule,
): Classifier {
  const { epochs, rate, dropout } = schedule;
  const outputs = scheme.labels.length + scheme.marks.length;
  const bias = new Float32Array(outputs);
  const weights = new Float32Array(positions * outputs);
  const random = seededRandom("dropout");
  const emphasis = emphasisIn(scheme, lessons);
  for (let epoch = 0; epoch < epochs; epoch++) {
    const pace = rate * (1 - epoch / epochs);
    for (const lesson of shuffled(lessons, `epoch ${epoch}`)) {
      const { positions, values } = lesson.input;
      const shown = Float32Array.from(values, (value) => (random() < dropout ? 0 : value / (1 - dropout)));
      const logits = bias.slice();
      for (let i = 0; i < shown.length; i++)
        addRow(logits, 0, weights, (positions[i] as number) * outputs, shown[i] as number, outputs);
      const errors = errorsOf(scheme, lesson, toChances(logits, scheme.labels.length), emphasis);
      for (let i = 0; i < shown.length; i++)
        addRow(weights, (positions[i] as number) * outputs, errors, 0, pace * (shown[i] as number), outputs);
      addRow(bias, 0, errors, 0, pace / 20, outputs);
    }
  }
  const step = weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 1e-6) / 127;
  return { bias, weights: Int8Array.from(weights, (weight) => Math.round(weight / step)), step };
}

function addRow(sum: Float32Array, to: number, row: Float32Array, from: number, scale: number, length: number): void {
  if (scale === 0) return;
  for (let i = 0; i < length; i++) sum[to + i] = (sum[to + i] as number) + scale * (row[from + i] as number);
}

/** What each label and mark counts for. A rare one counts more, or it would hardly ever be chosen. */
function emphasisIn({ labels, marks }: Scheme, lessons: readonly TrainingExample[]): number[] {
  const shareOf = (tag: string): number =>
    (1 + lessons.filter(({ tags }) => tags.includes(tag)).length) / lessons.length;
  return [
    ...labels.map((label) => (labels.length * shareOf(label)) ** -0.5),
    ...marks.map((mark) => shareOf(mark) ** -0.3),
  ];
}

/** How far each chance falls short of what the lesson says. */
function errorsOf(
  { labels, marks }: Scheme,
  { tags, unmarked }: TrainingExample,
  chances: Float32Array,
  emphasis: readonly number[],
): Float32Array {
  const right = labels.reduce((sum, label, at) => sum + (tags.includes(label) ? (chances[at] as number) : 0), 1e-9);
  const weight = emphasis[labels.indexOf(tags[0] as string)] ?? 1;
  return chances.map((chance, at) => {
    if (at < labels.length) return weight * ((tags.includes(labels[at] as string) ? chance / right : 0) - chance);
    if (unmarked) return 0;
    return tags.includes(marks[at - labels.length] as string) ? (emphasis[at] as number) * (1 - chance) : -chance;
  });
}
