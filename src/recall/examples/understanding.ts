import {
  type Chances,
  type Classifier,
  chancesOf,
  logitsOf,
  type Scheme,
  vectorInput,
} from "../../learning/classifier.ts";
import { isEnglish } from "../../text/language/is-english.ts";
import type { Embedding } from "../../vectors/embedding.ts";
import { centred } from "../../vectors/vector.ts";
import { REQUESTS, STATEMENTS } from "./format.ts";
import { shippedWordModel } from "./shipped.ts";
import type { VectorModel } from "./vector-model.ts";
import { type WordModel, wordingInput } from "./word-model.ts";

/** The models that were fitted to the examples. Without an embedder there are only words to go by. */
export interface Understanding {
  readonly words: WordModel;
  readonly vectors?: VectorModel;
}

/** What is read in a memory is remembered for each understanding, so there is only one for each model. */
const understandings = new Map<VectorModel | undefined, Understanding>();

export function understandingWith(vectors?: VectorModel): Understanding {
  const understanding = understandings.get(vectors) ?? { words: shippedWordModel(), vectors };
  understandings.set(vectors, understanding);
  return understanding;
}

/** What sort of thing a statement is. */
export type Traits = Chances<typeof STATEMENTS>;

/** Whether a sentence is only a question, a request or small talk, and so reports nothing. */
export function isPassing({ question, request, remark }: Traits): boolean {
  return question + request + remark > 0.5;
}

/** What a request is after. */
export type Intent = Chances<typeof REQUESTS>;

export interface EmbeddedText {
  readonly text: string;
  /** The question that it answers, or what else it needs before it. */
  readonly question?: string;
  readonly embedding?: Embedding;
}

/** What the words and the vector each count for when both are read. They largely agree, so the sum would be too sure. */
const SHARE = 0.7;

/** A passage's vector, unless the embedder cannot read it. To one that knows only English, all other texts look alike. */
export function usableVector({ vectors }: Understanding, { text, embedding }: EmbeddedText): Embedding | undefined {
  const fits = vectors && embedding?.length === vectors.centres.statement.length;
  return fits && (vectors.multilingual || isEnglish(text)) ? embedding : undefined;
}

export function traitsOf(understanding: Understanding, statement: EmbeddedText): Traits {
  return classify(understanding, statement, STATEMENTS, "statement");
}

export function intentOf(understanding: Understanding, request: EmbeddedText): Intent {
  return classify(understanding, request, REQUESTS, "request");
}

function classify<S extends Scheme>(
  understanding: Understanding,
  passage: EmbeddedText,
  scheme: S,
  side: "statement" | "request",
): Chances<S> {
  const { words, vectors } = understanding;
  const classifierIn = (model: WordModel | VectorModel): Classifier => model[`${side}Classifier`];
  const byWords = logitsOf(classifierIn(words), wordingInput(passage));
  const vector = usableVector(understanding, passage);
  if (!vectors || !vector) return chancesOf(scheme, byWords);
  const byVector = logitsOf(classifierIn(vectors), vectorInput(centred(vector, vectors.centres[side])));
  return chancesOf(
    scheme,
    byWords.map((logit, at) => SHARE * (logit + (byVector[at] as number))),
  );
}
