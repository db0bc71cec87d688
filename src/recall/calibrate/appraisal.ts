import { cosine } from "../../domain/embedding.ts";
import type { Memory } from "../../domain/memory.ts";
import type { ArbitratedHit } from "../hit.ts";
import type { SearchIndex } from "../rank/search-index.ts";
import { chanceOf, pairFeatures } from "./model/subject.ts";
import { shippedWeights } from "./model/weights.ts";
import { ownerOf, type Person, refersTo } from "./people.ts";
import { type Profile, profileOf } from "./profile.ts";
import type { Request } from "./request.ts";

/** One unit, measured against one request. */
export interface Appraisal {
  readonly hit: ArbitratedHit;
  readonly profile: Profile;
  /** The chance that it bears on what is asked for, with or without a word in common. */
  readonly applies: number;
  /** From 0 to 1: how closely it matches the request's own words and meaning. */
  readonly match: number;
  /** Whose statement it is, if not the speaker's own, and how the request refers to them, if it does. */
  readonly owner?: Person;
  readonly referred?: "name" | "relation";
}

const BASELINE_SAMPLE = 32;
/** The default embedder's cosine for unrelated texts. */
const UNRELATED = 0.05;

export function appraise(hits: readonly ArbitratedHit[], request: Request, index: SearchIndex): Appraisal[] {
  const { query, needs, cast } = request;
  const { applies: weights, embedder } = shippedWeights();
  let baseline: number | undefined;
  return hits.map((hit) => {
    const { memory, signals } = hit;
    const profile = profileOf(memory, query.embedder);
    const chance = (model: readonly number[], similarity: number): number =>
      chanceOf(model, pairFeatures(needs, profile, similarity));
    let similarity = signals.cosine ?? similarityOf(memory, request);
    let applies: number;
    if (similarity !== undefined && request.native && profile.native) applies = chance(weights.native, similarity);
    else {
      // The default embedder knows only English. To it, any two texts in another language look alike.
      if (similarity === undefined || query.embedder === embedder) similarity = 0;
      else {
        baseline ??= baselineOf(index, request);
        similarity = UNRELATED + (similarity - baseline) / (1.001 - baseline);
      }
      applies = Math.max(chance(weights.none, 0), chance(weights.foreign, similarity));
    }
    const match = Math.max(0, Math.min(1, Math.max(similarity, signals.coverage ?? 0)));
    const owner = ownerOf(memory, index.siblings(memory));
    return { hit, profile, applies, match, owner, referred: owner && refersTo(cast, owner) };
  });
}

function similarityOf({ embedding }: Memory, { query }: Request): number | undefined {
  return embedding && query.embedding && cosine(embedding, query.embedding);
}

/**
 * The cosine that this embedder gives to unrelated texts, which is 0.05 for some and 0.75 for others. It is taken to be
 * the lower quartile over a spread of the scope's memories.
 */
function baselineOf({ memories }: SearchIndex, request: Request): number {
  const step = Math.ceil(memories.length / BASELINE_SAMPLE);
  const sample: number[] = [];
  for (let at = 0; at < memories.length; at += step) sample.push(similarityOf(memories[at] as Memory, request) ?? 1);
  return sample.sort((a, b) => a - b)[Math.floor(sample.length / 4)] ?? 1;
}
