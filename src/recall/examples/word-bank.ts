import { top } from "../../vectors/top.ts";
import { type Bearing, bearingOf, NEAREST, nearExamples } from "./near.ts";
import { termVector, type WordModel } from "./word-model.ts";

export interface NearWords {
  /** The terms of the statements that bear on requests like this one, each with a weight. */
  readonly expected: ReadonlyMap<string, number>;
  likenessOf(terms: readonly string[]): Bearing & { readonly direct: number };
}

/** Finds the examples whose requests share rare words with this one. */
export function nearByWords(model: WordModel, terms: readonly string[]): NearWords {
  const { rarity, postings, lengths, owners } = model;
  const request = termVector(terms, rarity);
  const scores = new Float32Array(owners.length);
  for (const [term, weight] of request) {
    const product = weight * (rarity.get(term) ?? 0);
    for (const at of postings.get(term) ?? []) scores[at] = (scores[at] as number) + product / (lengths[at] as number);
  }
  const near = nearExamples(
    top(scores, NEAREST, () => true).map((at) => ({ example: owners[at] as number, likeness: scores[at] as number })),
  );
  const statements = near.map(({ example }) => termVector(model.statements[example]?.split(" ") ?? [], rarity));
  const expected = new Map<string, number>();
  for (const [at, { share }] of near.entries()) {
    for (const [term, weight] of statements[at] ?? []) expected.set(term, (expected.get(term) ?? 0) + share * weight);
  }
  return {
    expected,
    likenessOf(own) {
      const memory = termVector(own, rarity);
      const shared = [...memory].filter(([term]) => expected.has(term) || request.has(term));
      const productWith = (other?: ReadonlyMap<string, number>): number =>
        shared.reduce((sum, [term, weight]) => sum + weight * (other?.get(term) ?? 0), 0);
      return { direct: productWith(request), ...bearingOf(near, (at) => productWith(statements[at])) };
    },
  };
}
