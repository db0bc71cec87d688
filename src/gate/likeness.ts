import { cosine } from "../domain/embedding.ts";
import type { Candidate } from "../domain/memory.ts";

/** The cosines from which two texts make a similar point, and say the same. */
type Scale = Readonly<Record<"similar" | "same", number>>;

/** The sentence-transformers family scores unrelated texts near 0. */
const WIDE: Scale = { similar: 0.45, same: 0.65 };
/** Others, such as E5, score them as high as 0.8. Under a model that we do not know, only near copies count. */
const NARROW: Scale = { similar: 0.88, same: 0.92 };

function isWide(embedder = ""): boolean {
  return /minilm|mpnet/i.test(embedder);
}

function cosineOf(a: Candidate, b: Candidate): number | undefined {
  return a.embedding && a.embedding.length === b.embedding?.length ? cosine(a.embedding, b.embedding) : undefined;
}

/** Whether vectors show two texts to be alike to that degree. Without vectors they show nothing. */
export function areAlike(a: Candidate, b: Candidate, degree: keyof Scale, embedder?: string): boolean {
  return (cosineOf(a, b) ?? 0) >= (isWide(embedder) ? WIDE : NARROW)[degree];
}

/** How near two texts are in meaning, where 0 is unrelated, if the embedder's scale is known. */
export function nearness(a: Candidate, b: Candidate, embedder?: string): number | undefined {
  return isWide(embedder) ? cosineOf(a, b) : undefined;
}
