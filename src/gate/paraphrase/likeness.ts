import type { Candidate } from "../../domain/memory.ts";
import { cosine } from "../../vectors/embedding.ts";

/** The nearness from which two texts count as making a similar point, and as saying the same thing. */
const DEGREES = { similar: 0.45, same: 0.65 };
/** Some embedders, such as E5, give unrelated texts a cosine of 0.8. Until the scale is known, only near copies count. */
const UNKNOWN_FLOOR = 0.78;

/** Whether vectors show two texts to be alike to that degree. Without vectors they show nothing. */
export function areAlike(a: Candidate, b: Candidate, degree: keyof typeof DEGREES, floor = UNKNOWN_FLOOR): boolean {
  return (nearness(a, b, floor) ?? 0) >= DEGREES[degree];
}

/** How near two texts are in meaning, from about 0 for unrelated ones to 1, if the embedder's scale is known. */
export function nearness(a: Candidate, b: Candidate, floor: number | undefined): number | undefined {
  if (floor === undefined || !a.embedding || a.embedding.length !== b.embedding?.length) return undefined;
  return (cosine(a.embedding, b.embedding) - floor) / (1 - floor);
}
