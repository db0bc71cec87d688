import { termsOf } from "../../text/terms/terms.ts";
import type { Embedding } from "../../vectors/embedding.ts";
import { centred, innerProduct } from "../../vectors/vector.ts";
import { type Understanding, usableVector } from "./understanding.ts";
import { termVector } from "./word-model.ts";

/** A text as it is compared. */
export interface Comparable {
  readonly terms: readonly string[];
  readonly embedding?: Embedding;
}

export function comparable(text: string, embedding: Embedding | undefined, understanding: Understanding): Comparable {
  return { terms: termsOf(text), embedding: usableVector(understanding, { text, embedding }) };
}

/** A statement and a request from the user's own examples, from feedback or from a cue, and whether the one bears on the other. */
export interface TaughtExample {
  readonly statement: Comparable;
  readonly request: Comparable;
  readonly bears: boolean;
}

/** What the lessons say about one request. */
export interface Teaching {
  /** From -1 to 1: how firmly they say that a memory does not, or does, bear on it. */
  of(memory: Comparable): number;
  /** The statements that bear on requests like it, the best fit first. */
  readonly statements: readonly Comparable[];
}

/** The likeness of two texts below which a lesson says nothing, and that from which it holds in full. */
const LIKENESS = { least: 0.4, full: 0.75 };

export function teachingFor(
  request: Comparable,
  lessons: readonly TaughtExample[],
  understanding: Understanding,
): Teaching {
  const fitsRequest = fitWith(request, "request", understanding);
  const near = lessons.flatMap(({ statement, request: other, bears }) => {
    const fit = fitsRequest(other);
    return fit > 0 ? { fit, bears, statement, fitsStatement: fitWith(statement, "statement", understanding) } : [];
  });
  const strongest = (memory: Comparable, sign: boolean): number =>
    near.reduce(
      (most, { fit, bears, fitsStatement }) => (bears === sign ? Math.max(most, fit * fitsStatement(memory)) : most),
      0,
    );
  return {
    of: (memory) => strongest(memory, true) - strongest(memory, false),
    statements: near.sort((a, b) => b.fit - a.fit).flatMap(({ bears, statement }) => (bears ? statement : [])),
  };
}

function fitWith(
  text: Comparable,
  side: "statement" | "request",
  { words, vectors }: Understanding,
): (other: Comparable) => number {
  const centre = vectors?.centres[side];
  const direction = centre && text.embedding && centred(text.embedding, centre);
  const terms = termVector(text.terms, words.rarity);
  const likenessOf = (other: Comparable): number => {
    if (centre && direction && other.embedding?.length === centre.length)
      return innerProduct(direction, centred(other.embedding, centre));
    return [...termVector(other.terms, words.rarity)].reduce(
      (sum, [term, weight]) => sum + weight * (terms.get(term) ?? 0),
      0,
    );
  };
  return (other) => Math.min(1, Math.max(0, (likenessOf(other) - LIKENESS.least) / (LIKENESS.full - LIKENESS.least)));
}
