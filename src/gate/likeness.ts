import { cosine } from "../domain/embedding.ts";
import type { Candidate } from "../domain/memory.ts";

/** The cosines from which two texts are on one topic, make a similar point, and say the same. */
type Scale = Readonly<Record<"related" | "similar" | "same", number>>;

/** The sentence-transformers family scores unrelated texts near 0. */
const WIDE: Scale = { related: 0.3, similar: 0.45, same: 0.65 };
/** Others, such as E5, score them as high as 0.8. Under a model that we do not know, only near copies count. */
const NARROW: Scale = { related: 0.85, similar: 0.88, same: 0.92 };

/** Whether vectors show two texts to be alike to that degree. Without vectors they show nothing. */
export function areAlike(a: Candidate, b: Candidate, degree: keyof Scale, embedder = ""): boolean {
  if (!a.embedding || a.embedding.length !== b.embedding?.length) return false;
  return cosine(a.embedding, b.embedding) >= (/minilm|mpnet/i.test(embedder) ? WIDE : NARROW)[degree];
}
