import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import type { Kind, Mood } from "../../domain/proposal.ts";
import { type Classifier, chancesOf, featureInput, likeliest, logitsOf } from "../../learning/classifier.ts";
import { assetPath } from "../../package/paths.ts";
import type { Clause } from "../../text/language/clauses.ts";
import type { Word } from "../../text/language/words.ts";
import { featuresOf } from "./features.ts";

export const SCHEMES = {
  kind: { labels: ["episode", "fact", "preference", "constraint", "instruction", "procedure"], marks: ["other"] },
  mood: { labels: ["assertion", "question", "request", "wish", "plan", "hypothesis"], marks: [] },
} as const;

export type Classifiers = Readonly<Record<keyof typeof SCHEMES, Classifier>>;

/** training/statements/train.ts writes it. */
export const CLASSIFIERS_FILE = "statement-kinds.bin";

export interface Typed {
  readonly kind: Kind;
  readonly confidence: number;
  readonly mood: Mood;
  /** The chance that it is about someone other than the speaker. */
  readonly ofOther: number;
}

let shipped: Classifiers | undefined;

/** Types a sentence by its wording alone, so that a replay gives the same memories with any embedder or with none. */
export function typeOf(words: readonly Word[], clauses: readonly Clause[], trial?: Classifiers): Typed {
  if (!trial) shipped ??= deserialize(readFileSync(assetPath(CLASSIFIERS_FILE))) as Classifiers;
  const classifiers = (trial ?? shipped) as Classifiers;
  const input = featureInput(featuresOf(words, clauses));
  const kinds = chancesOf(SCHEMES.kind, logitsOf(classifiers.kind, input));
  const kind = likeliest(SCHEMES.kind.labels, kinds);
  const mood = likeliest(SCHEMES.mood.labels, chancesOf(SCHEMES.mood, logitsOf(classifiers.mood, input)));
  return { kind, confidence: kinds[kind], mood, ofOther: kinds.other };
}
