import { innerProduct, toDirection } from "../../vectors/vector.ts";

/**
 * The areas of life and work that the examples fall into, found by clustering. "I like mild seasoning" resembles few examples
 * closely, yet it plainly lies in the same area as many that bear on dinner.
 */
export interface Areas {
  /** The direction of each area's statements. */
  readonly centres: readonly Float32Array[];
  /** For each example, its area. */
  readonly ofExample: Uint8Array;
}

const AREAS = 96;
const ROUNDS = 12;
/** How sharply a statement is given to the areas that it is nearest to. */
const SHARPNESS = 16;
/** What an example's requests count for beside its statement, in choosing its area. */
const REQUESTS_WEIGHT = 1.5;

/** Clusters examples by k-means. Each has the direction of its statement, and the mean direction of its requests. */
export function areasOf(statements: readonly Float32Array[], requests: readonly Float32Array[]): Areas {
  const points = statements.map((statement, at) =>
    toDirection(statement.map((value, i) => value + REQUESTS_WEIGHT * (requests[at]?.[i] as number))),
  );
  const ofExample = new Uint8Array(points.length);
  const meansOf = (vectors: readonly Float32Array[]): Float32Array[] => {
    const sums = Array.from({ length: AREAS }, () => new Float32Array(vectors[0]?.length ?? 0));
    for (const [at, vector] of vectors.entries()) {
      const sum = sums[ofExample[at] as number] as Float32Array;
      for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] as number) + (vector[i] as number);
    }
    return sums.map(toDirection);
  };
  let centres = Array.from(
    { length: AREAS },
    (_, n) => points[Math.floor((n * points.length) / AREAS)] as Float32Array,
  );
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, point] of points.entries()) {
      const cosines = centres.map((centre) => innerProduct(centre, point));
      ofExample[at] = cosines.indexOf(Math.max(...cosines));
    }
    centres = meansOf(points);
  }
  return { centres: meansOf(statements), ofExample };
}

/** The chance that a statement belongs to each area. */
export function chancesOfAreas({ centres }: Areas, statement: Float32Array): number[] {
  const weights = centres.map((centre) => Math.exp(SHARPNESS * innerProduct(centre, statement)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
