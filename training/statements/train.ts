// Rebuilds assets/statement-kinds.bin and reports its accuracy: npx tsx training/statements/train.ts [--errors]
import { readFileSync, writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { featureInput, HASHED_POSITIONS } from "../../src/learning/classifier.ts";
import { fit } from "../../src/learning/fit.ts";
import { assetPath } from "../../src/package/paths.ts";
import { featuresOf } from "../../src/propose/kind/features.ts";
import { CLASSIFIERS_FILE, type Classifiers, SCHEMES, typeOf } from "../../src/propose/kind/kind.ts";
import { shippedExamples } from "../../src/recall/examples/shipped.ts";
import { clausesOf } from "../../src/text/language/clauses.ts";
import { isEnglish } from "../../src/text/language/is-english.ts";
import { wordsOf } from "../../src/text/language/words.ts";
import { groupBy } from "../../src/util/group-by.ts";

interface Sentence {
  readonly text: string;
  readonly source: string;
  /** The kinds and the moods that would be right. */
  readonly kind: readonly string[];
  readonly mood: readonly string[];
  /** Unknown for the sentences in kinds/. */
  readonly other?: boolean;
}

const SCHEDULE = { epochs: 30, rate: 3, dropout: 0.3 };
const FOLDS = 5;

/** Recall's examples have finer labels. Each allows some kinds and some moods. */
const ALLOWED: Record<string, [kinds: string, moods: string]> = {
  health: ["constraint", "assertion"],
  limit: ["constraint", "assertion"],
  aversion: ["preference constraint", "assertion"],
  liking: ["preference", "assertion"],
  opinion: ["episode", "assertion"],
  format: ["instruction", "request assertion"],
  manner: ["instruction", "request assertion"],
  rule: ["instruction constraint", "request assertion"],
  procedure: ["procedure", "request assertion"],
  fact: ["fact", "assertion"],
  event: ["episode fact", "assertion"],
  plan: ["episode fact", "plan"],
  wish: ["episode", "wish hypothesis"],
  supposing: ["episode", "hypothesis"],
  question: ["episode", "question"],
  request: ["episode", "request"],
  remark: ["episode", "assertion"],
};

function linesOf(file: string): string[] {
  return readFileSync(new URL(file, import.meta.url), "utf8")
    .split("\n")
    .filter(Boolean);
}

function plain(text: string, kind: string): Sentence {
  const mood =
    kind === "episode" ? [] : kind === "instruction" || kind === "procedure" ? ["request", "assertion"] : ["assertion"];
  return { text, source: "plain", kind: [kind], mood };
}

function train(sentences: readonly Sentence[]): Classifiers {
  const lessons = sentences.map((sentence) => {
    const words = wordsOf(sentence.text);
    return { ...sentence, input: featureInput(featuresOf(words, clausesOf(words))) };
  });
  const onKinds = lessons.map(({ input, kind, other }) => ({
    input,
    tags: other ? [...kind, "other"] : kind,
    unmarked: other === undefined,
  }));
  const onMoods = lessons.filter(({ mood }) => mood.length > 0).map(({ input, mood }) => ({ input, tags: mood }));
  return {
    kind: fit(SCHEMES.kind, onKinds, HASHED_POSITIONS, SCHEDULE),
    mood: fit(SCHEMES.mood, onMoods, HASHED_POSITIONS, SCHEDULE),
  };
}

function checked(
  sentences: readonly Sentence[],
  classifiers: Classifiers,
): { source: string; right: Record<string, boolean | undefined> }[] {
  return sentences.map(({ text, source, kind, mood, other }) => {
    const words = wordsOf(text);
    const typed = typeOf(words, clausesOf(words), classifiers);
    if (process.argv.includes("--errors") && !kind.includes(typed.kind))
      console.log(`    ${kind} as ${typed.kind}: ${text}`);
    const right = {
      kind: kind.includes(typed.kind),
      mood: mood.length > 0 ? mood.includes(typed.mood) : undefined,
      other: other === undefined ? undefined : other === typed.ofOther > 0.5,
    };
    return { source, right };
  });
}

function report(title: string, results: ReturnType<typeof checked>): void {
  for (const [source, rows] of groupBy(results, (row) => row.source)) {
    const shares = ["kind", "mood", "other"].flatMap((name) => {
      const known = rows.flatMap(({ right }) => right[name] ?? []);
      return known.length > 0 ? `${name} ${(known.filter(Boolean).length / known.length).toFixed(2)}` : [];
    });
    console.log(`${title}, ${rows.length} ${source} sentences: ${shares.join(", ")}`);
  }
}

const sentences = [
  ...SCHEMES.kind.labels.flatMap((kind) => linesOf(`kinds/${kind}.txt`).map((text) => plain(text, kind))),
  // Recall's examples do not tell a wish from an idea, so these do.
  ...linesOf("wishes.txt").map((text): Sentence => ({ ...plain(text, "episode"), mood: ["wish"] })),
  // What leans on the words before it cannot be typed by its own.
  ...shippedExamples()
    .statements.filter(({ question, tags }) => question === undefined && !tags.includes("leans"))
    .map(({ text, tags, unmarked }): Sentence => {
      const [kind, mood] = ALLOWED[tags[0]].map((names) => names.split(" "));
      return {
        text,
        source: isEnglish(text) ? "varied" : "foreign",
        kind,
        mood,
        other: unmarked ? undefined : tags.includes("other"),
      };
    }),
];
const heldOut = linesOf("kinds/held-out.tsv").map((line) => plain(line.split("\t")[1], line.split("\t")[0]));

const folds = Array.from({ length: FOLDS }, (_, fold) =>
  checked(
    sentences.filter((_, at) => at % FOLDS === fold),
    train(sentences.filter((_, at) => at % FOLDS !== fold)),
  ),
);
report("Cross-validation", folds.flat());
const classifiers = train(sentences);
report("Held out", checked(heldOut, classifiers));
writeFileSync(assetPath(CLASSIFIERS_FILE), serialize(classifiers));
