import { type Classifier, type Scheme, vectorInput } from "../../learning/classifier.ts";
import { fit } from "../../learning/fit.ts";
import { shuffled } from "../../util/random.ts";
import { cosine, type Embedding, quantize } from "../../vectors/embedding.ts";
import { centred, mixed } from "../../vectors/vector.ts";
import { type ExampleSet, type LabelledText, REQUESTS, STATEMENTS } from "./format.ts";
import { type Bank, bankOf, type Likeness, nearByVector } from "./vector-bank.ts";

export type Embed = (texts: readonly string[], purpose: "query" | "passage") => Promise<Embedding[]>;

/** What the examples teach through one embedder's vectors. */
export interface VectorModel extends Bank {
  readonly embedder: string;
  /** The vectors of `PROBES`, by which the embedder is recognised under any name. */
  readonly probes: readonly Embedding[];
  /** Whether a text and its translation come out alike. */
  readonly multilingual: boolean;
  readonly statementClassifier: Classifier;
  readonly requestClassifier: Classifier;
  /** What each measure gives for a statement and a request that have nothing to do with each other. */
  readonly unrelated: Readonly<Record<keyof Likeness, { readonly mean: number; readonly deviation: number }>>;
}

/** One sentence in five languages. */
export const PROBES = [
  "My sister keeps bees behind the house.",
  "Meine Schwester hält Bienen hinter dem Haus.",
  "Mi hermana cría abejas detrás de la casa.",
  "Моя сестра держит пчёл за домом.",
  "我姐姐在房子后面养蜜蜂。",
];
const SAME_EMBEDDER = 0.97;
/** A translation is nearer than this many deviations of unrelated texts, for an embedder that knows both languages. */
const TRANSLATED = 5;
const SCHEDULE = { epochs: 10, rate: 1.5, dropout: 0.15 };
const SAMPLE = { requests: 150, statements: 40 };

export function isSameEmbedder({ probes }: VectorModel, others: readonly Embedding[]): boolean {
  return probes.every((probe, at) => probe.length === others[at]?.length && cosine(probe, others[at]) > SAME_EMBEDDER);
}

/** Embeds the examples, fits the classifiers to them, and measures the embedder's scale. */
export async function fitVectorModel(examples: ExampleSet, embedder: string, embed: Embed): Promise<VectorModel> {
  const owners = examples.bearing.flatMap(({ yes }, owner) => yes.map(() => owner));
  const statements = await embed(
    examples.bearing.map(({ statement }) => statement),
    "passage",
  );
  const requests = await embed(
    examples.bearing.flatMap(({ yes }) => yes),
    "query",
  );
  const bank = bankOf(
    statements,
    requests,
    owners,
    examples.bearing.map(({ file }) => file),
  );
  const { centres } = bank;

  const classifierFor = async (
    scheme: Scheme,
    lessons: readonly LabelledText[],
    side: keyof typeof centres,
  ): Promise<Classifier> => {
    const purpose = side === "request" ? "query" : "passage";
    const texts = await embed(
      lessons.map(({ text }) => text),
      purpose,
    );
    const questions = await embed(
      lessons.flatMap(({ question }) => question ?? []),
      purpose,
    );
    const inputs = lessons.map((lesson, at) => {
      const own = texts[at] as Embedding;
      const vector = lesson.question === undefined ? own : mixed(own, questions.shift() as Embedding);
      return { ...lesson, input: vectorInput(centred(vector, centres[side])) };
    });
    return fit(scheme, inputs, centres[side].length, SCHEDULE);
  };

  const strangers = shuffled(
    examples.bearing.flatMap(({ no = [] }) => no),
    "requests",
  ).slice(0, SAMPLE.requests);
  const pairs = (await embed(strangers, "query")).flatMap((request, at) => {
    const { likenessOf } = nearByVector(bank, request);
    return shuffled(statements, `statements ${at}`).slice(0, SAMPLE.statements).map(likenessOf);
  });
  const spreadOf = (name: keyof Likeness): VectorModel["unrelated"][keyof Likeness] => {
    const mean = pairs.reduce((sum, pair) => sum + pair[name], 0) / pairs.length;
    const variance = pairs.reduce((sum, pair) => sum + (pair[name] - mean) ** 2, 0) / pairs.length;
    return { mean, deviation: Math.sqrt(variance) || 1 };
  };
  const unrelated = {
    direct: spreadOf("direct"),
    strong: spreadOf("strong"),
    closest: spreadOf("closest"),
  };
  const probes = await embed(PROBES, "passage");
  const [english, ...translations] = probes.map((probe) => quantize(centred(probe, centres.statement))) as [Embedding];
  return {
    ...bank,
    embedder,
    probes,
    multilingual: translations.every((other) => cosine(english, other) > TRANSLATED * unrelated.direct.deviation),
    statementClassifier: await classifierFor(STATEMENTS, examples.statements, "statement"),
    requestClassifier: await classifierFor(REQUESTS, examples.requests, "request"),
    unrelated,
  };
}
