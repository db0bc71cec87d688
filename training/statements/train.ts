// Rebuilds assets/statement-kinds.json and reports its accuracy: npx tsx training/statements/train.ts [--errors]
import { readFileSync, writeFileSync } from "node:fs";
import { clausesOf } from "../../src/domain/language/clauses.ts";
import { wordsOf } from "../../src/domain/language/words.ts";
import { LABELS, type Label, probabilities, WEIGHTS_FILE, type Weights } from "../../src/propose/kind/classifier.ts";
import { featuresOf } from "../../src/propose/kind/features.ts";
import { kindOf } from "../../src/propose/kind/kind.ts";

interface Example {
  readonly text: string;
  readonly label: Label;
  readonly features: readonly string[];
}

const EPOCHS = 40;
const RATE = 0.08;
const DECAY = 0.002;
/** Hiding features at random makes the model learn grammar and word classes, and not only the words. */
const DROPOUT = 0.3;
const SMALLEST_WEIGHT = 0.04;
const FOLDS = 5;

function toExample(text: string, label: Label): Example {
  const words = wordsOf(text);
  return { text, label, features: [...featuresOf(words, clausesOf(words))] };
}

function linesOf(file: string): string[] {
  return readFileSync(new URL(file, import.meta.url), "utf8")
    .split("\n")
    .filter(Boolean);
}

function train(examples: readonly Example[]): Weights {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const weights = new Map<string, number[]>();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const shuffled = examples.map((example) => ({ example, key: random() })).sort((a, b) => a.key - b.key);
    for (const { example } of shuffled) {
      const features = example.features.filter(() => random() > DROPOUT);
      const errors = probabilities(features, weights).map((p, i) => p - Number(LABELS[i] === example.label));
      const rate = RATE * (1 - epoch / EPOCHS);
      for (const feature of features) {
        const row = weights.get(feature);
        weights.set(
          feature,
          errors.map((error, i) => (row?.[i] ?? 0) * (1 - rate * DECAY) - rate * error),
        );
      }
    }
  }
  const rounded = [...weights].map(
    ([feature, row]) => [feature, row.map((w) => Math.round(w * (1 - DROPOUT) * 100) / 100)] as const,
  );
  return new Map(rounded.filter(([, row]) => row.some((weight) => Math.abs(weight) >= SMALLEST_WEIGHT)));
}

function report(title: string, results: readonly (Example & { guess: Label })[]): void {
  const share = (of: typeof results): string =>
    (of.filter(({ guess, label }) => guess === label).length / of.length).toFixed(2);
  console.log(`${title}: accuracy ${share(results)} on ${results.length}`);
  for (const kind of LABELS) {
    const [labelled, guessed] = [
      results.filter(({ label }) => label === kind),
      results.filter(({ guess }) => guess === kind),
    ];
    console.log(`  ${kind.padEnd(12)} recall ${share(labelled)}  precision ${share(guessed)}`);
  }
  if (!process.argv.includes("--errors")) return;
  for (const { label, guess, text } of results) if (label !== guess) console.log(`    ${label} as ${guess}: ${text}`);
}

function guessed(examples: readonly Example[], weights: Weights): (Example & { guess: Label })[] {
  return examples.map((example) => {
    const words = wordsOf(example.text);
    return { ...example, guess: kindOf(words, clausesOf(words), weights).kind };
  });
}

const examples = LABELS.flatMap((label) => linesOf(`kinds/${label}.txt`).map((text) => toExample(text, label)));
const heldOut = linesOf("kinds/held-out.tsv").map((line) => {
  const [label, text = ""] = line.split("\t");
  return toExample(text, label as Label);
});

report(
  "Cross-validation",
  Array.from({ length: FOLDS }, (_, fold) =>
    guessed(
      examples.filter((_, i) => i % FOLDS === fold),
      train(examples.filter((_, i) => i % FOLDS !== fold)),
    ),
  ).flat(),
);
const weights = train(examples);
report("Held out", guessed(heldOut, weights));
const rows = [...weights]
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([feature, row]) => `${JSON.stringify(feature)}:${JSON.stringify(row)}`);
writeFileSync(WEIGHTS_FILE, `{\n${rows.join(",\n")}\n}\n`);
