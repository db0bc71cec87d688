import { readFileSync } from "node:fs";
import type { DenseHead, SparseHead } from "./linear.ts";

/**
 * What a request is after. "lookup" asks what was said or done, "profile" for all that is known of the user, "world"
 * for a matter of fact, and "formal" for formal writing that others will read.
 */
export const REQUEST_TYPES = ["lookup", "profile", "advice", "task", "world", "formal", "chat"] as const;
export type RequestType = (typeof REQUEST_TYPES)[number];

/** How a statement is held: as a must or an aversion, as a liking, as an opinion, or as a plain report. */
export const STANCES = ["firm", "soft", "belief", "fact"] as const;
export type Stance = (typeof STANCES)[number];

/** The trained classifiers. training/calibration rebuilds them. */
export interface Weights<Sparse = SparseHead, Dense = DenseHead> {
  /** The model whose vectors the dense heads were trained on. They mean nothing for any other. */
  readonly embedder: string;
  readonly topics: readonly string[];
  /** For each topic of a request, a flat list of the positions of the topics that bear on it, and how much. */
  readonly drawsOn: readonly (readonly number[])[];
  readonly topicByTerms: Sparse;
  readonly topicByVector: Dense;
  readonly typeByWording: Sparse;
  readonly typeByVector: Dense;
  readonly stanceByWording: Sparse;
  /** Logistic weights over `pairFeatures`, for each kind of vector at hand. */
  readonly applies: Readonly<Record<"native" | "foreign" | "none", readonly number[]>>;
}

/** Features and their rows are two lists, which load in far less time than one object with a key for each feature. */
export type StoredWeights = Weights<
  {
    readonly bias: readonly number[];
    readonly features: readonly string[];
    readonly rows: readonly (readonly number[])[];
  },
  { readonly bias: readonly number[]; readonly weights: readonly (readonly number[])[] }
>;

export const WEIGHTS_FILE = new URL("../../../../assets/calibration.json", import.meta.url);

let shipped: Weights | undefined;

export function shippedWeights(): Weights {
  shipped ??= revive(JSON.parse(readFileSync(WEIGHTS_FILE, "utf8")));
  return shipped;
}

export function revive(stored: StoredWeights): Weights {
  const sparse = ({ bias, features, rows }: StoredWeights["topicByTerms"]): SparseHead => {
    const weights = new Map<string, readonly number[]>();
    for (let at = 0; at < features.length; at++) weights.set(features[at] as string, rows[at] as number[]);
    return { bias, weights };
  };
  const dense = ({ bias, weights }: StoredWeights["topicByVector"]): DenseHead => ({
    bias,
    weights: weights.map((row) => new Float32Array(row)),
  });
  return {
    ...stored,
    topicByTerms: sparse(stored.topicByTerms),
    topicByVector: dense(stored.topicByVector),
    typeByWording: sparse(stored.typeByWording),
    typeByVector: dense(stored.typeByVector),
    stanceByWording: sparse(stored.stanceByWording),
  };
}
