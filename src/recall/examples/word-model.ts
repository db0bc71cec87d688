import {
  type Classifier,
  featureInput,
  HASHED_POSITIONS,
  type Scheme,
  type SparseVector,
} from "../../learning/classifier.ts";
import { fit } from "../../learning/fit.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { groupBy } from "../../util/group-by.ts";
import { type ExampleSet, type LabelledText, REQUESTS, STATEMENTS } from "./format.ts";
import { phrasingOf } from "./wording.ts";

/** What the examples teach through their words alone. It is the same for every embedder, and serves with none. */
export interface WordModel {
  /** Identifies the examples that it was fitted to. */
  readonly digest: string;
  readonly statementClassifier: Classifier;
  readonly requestClassifier: Classifier;
  /** Each term's rarity among the examples. */
  readonly rarity: ReadonlyMap<string, number>;
  /** The terms of each example's statement, joined by spaces. */
  readonly statements: readonly string[];
  /** The positions of the requests that hold each term. */
  readonly postings: ReadonlyMap<string, readonly number[]>;
  /** For each request, the length of its terms' vector, and the position of its example. */
  readonly lengths: Float32Array;
  readonly owners: Uint32Array;
}

const SCHEDULE = { epochs: 20, rate: 1.5, dropout: 0.3 };
/** The rarity of a term that no example holds. */
const UNSEEN = 8;

export function wordingInput({ text, question }: Pick<LabelledText, "text" | "question">): SparseVector {
  const asked = question === undefined ? [] : termsOf(question).map((term) => `~${term}`);
  return featureInput([
    ...phrasingOf(text),
    ...termsOf(text).map((term) => `~${term}`),
    ...asked,
    ...(question ? [">>"] : []),
  ]);
}

/** Terms weighted by rarity, as a vector of length 1. */
export function termVector(terms: Iterable<string>, rarity: WordModel["rarity"]): Map<string, number> {
  const weights = Array.from(new Set(terms), (term) => [term, rarity.get(term) ?? UNSEEN] as const);
  const length = Math.hypot(...weights.map(([, weight]) => weight));
  return new Map(weights.map(([term, weight]) => [term, weight / length]));
}

export function fitWordModel(examples: ExampleSet, digest: string): WordModel {
  const distinctTerms = (text: string): string[] => [...new Set(termsOf(text))];
  const statements = examples.bearing.map(({ statement }) => distinctTerms(statement));
  const requests = examples.bearing.flatMap(({ yes }, owner) =>
    yes.map((text) => ({ owner, terms: distinctTerms(text) })),
  );
  const texts = [...statements, ...requests.map(({ terms }) => terms)];
  const rarity = new Map(
    Array.from(
      groupBy(texts.flat(), (term) => term),
      ([term, uses]) => [term, Math.min(UNSEEN, Math.log(texts.length / uses.length))],
    ),
  );
  const uses = requests.flatMap(({ terms }, position) => terms.map((term) => ({ term, position })));
  const classifierFor = (scheme: Scheme, lessons: readonly LabelledText[]): Classifier =>
    fit(
      scheme,
      lessons.map((lesson) => ({ ...lesson, input: wordingInput(lesson) })),
      HASHED_POSITIONS,
      SCHEDULE,
    );
  return {
    digest,
    statementClassifier: classifierFor(STATEMENTS, examples.statements),
    requestClassifier: classifierFor(REQUESTS, examples.requests),
    rarity,
    statements: statements.map((terms) => terms.join(" ")),
    postings: new Map(
      Array.from(
        groupBy(uses, ({ term }) => term),
        ([term, all]) => [term, all.map(({ position }) => position)],
      ),
    ),
    lengths: Float32Array.from(requests, ({ terms }) => Math.hypot(...terms.map((term) => rarity.get(term) ?? 0))),
    owners: Uint32Array.from(requests, ({ owner }) => owner),
  };
}
