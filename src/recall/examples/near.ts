/** An example with a request like the one that is asked. */
export interface Near {
  readonly example: number;
  /** How alike the two requests are, from 0 to 1. */
  readonly likeness: number;
  /** Its weight among the near examples. The shares add up to 1. */
  readonly share: number;
}

/** How like a memory is to the statements of the near examples. */
export interface Bearing {
  /** On an average in which a few close statements outweigh many distant ones. */
  readonly strong: number;
  /** For the one example that fits best on both sides. */
  readonly closest: number;
}

/** How many of the examples' requests are consulted. */
export const NEAREST = 64;
const SHARPNESS = 4;

/** Gives each example a share, from its requests among those found. */
export function nearExamples(found: readonly Omit<Near, "share">[]): Near[] {
  const weightOf = (likeness: number): number => Math.max(0, likeness) ** SHARPNESS;
  const total = found.reduce((sum, { likeness }) => sum + weightOf(likeness), 1e-9);
  const near = new Map<number, Near>();
  for (const { example, likeness } of found) {
    const known = near.get(example) ?? { likeness: 0, share: 0 };
    near.set(example, {
      example,
      likeness: Math.max(known.likeness, likeness),
      share: known.share + weightOf(likeness) / total,
    });
  }
  return [...near.values()];
}

/** `similarity` compares the memory with the statement of the near example at a position. */
export function bearingOf(near: readonly Near[], similarity: (at: number) => number): Bearing {
  let [cubes, closest] = [0, 0];
  for (let at = 0; at < near.length; at++) {
    const { likeness, share } = near[at] as Near;
    const alike = Math.max(0, similarity(at));
    cubes += share * alike ** 3;
    closest = Math.max(closest, likeness * alike);
  }
  return { strong: Math.cbrt(cubes), closest };
}
