import type { Embedding } from "../../../domain/embedding.ts";
import { termsOf } from "../../../domain/terms.ts";
import { innerProduct } from "../../../domain/vectors/vector.ts";
import { denseLogits, sigmoid, softmax, sparseLogits } from "./linear.ts";
import type { Weights } from "./weights.ts";

/** What a text is about. */
export interface Subject {
  /** Its terms that point to a topic, or that the classifier has never seen, such as names. */
  readonly terms: readonly string[];
  /** A probability for each topic. */
  readonly topics: Float32Array;
}

type TopicModel = Pick<Weights, "topicByTerms" | "topicByVector">;

/** The share of the verdict that goes to the vector, when there is one. The terms get the rest. */
const VECTOR_SHARE = 0.7;

/** `embedding` must come from the model that the weights were trained on, or be left out. */
export function subjectOf(model: TopicModel, text: string, embedding?: Embedding): Subject {
  const all = new Set(termsOf(text));
  const byTerms = sparseLogits(model.topicByTerms, all);
  const logits = embedding
    ? denseLogits(model.topicByVector, embedding).map(
        (logit, topic) => VECTOR_SHARE * logit + (1 - VECTOR_SHARE) * (byTerms[topic] as number),
      )
    : byTerms;
  const terms = [...all].filter((term) => model.topicByTerms.weights.get(term)?.length !== 0);
  return { terms, topics: softmax(logits) };
}

/** For each topic, how much a memory on it would bear on a request with these topics. */
export function needsOf({ drawsOn }: Pick<Weights, "drawsOn">, topics: Float32Array): Float32Array {
  const needs = topics.slice();
  drawsOn.forEach((row, topic) => {
    for (let i = 0; i < row.length; i += 2) {
      const other = row[i] as number;
      needs[other] = (needs[other] as number) + (topics[topic] as number) * (row[i + 1] as number);
    }
  });
  return needs;
}

/**
 * What there is to go on in judging whether a memory applies: the chance that its topic is one that the request draws
 * on, and the cosine of their vectors on the default embedder's scale.
 */
export function pairFeatures(needs: Float32Array, memory: Subject, similarity: number): number[] {
  return [1, Math.log(innerProduct(needs, memory.topics) + 0.01), similarity];
}

export function chanceOf(weights: readonly number[], features: readonly number[]): number {
  return sigmoid(features.reduce((sum, value, i) => sum + value * (weights[i] as number), 0));
}
