import { cosine } from "../../domain/embedding.ts";
import type { Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import type { ArbitratedHit } from "../hit.ts";
import type { SearchIndex } from "../rank/search-index.ts";
import { type Cast, refersTo } from "./cast.ts";
import { tellsOf } from "./consequences.ts";
import { inFull, introducedBy } from "./introductions.ts";
import { chanceOf, pairFeatures } from "./model/subject.ts";
import { shippedWeights } from "./model/weights.ts";
import { type Owner, ownerOf } from "./owner.ts";
import type { Person } from "./person.ts";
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
  /** Whether `match` fairly says how near it is. It does not without vectors, or if the link runs by another route. */
  readonly comparable: boolean;
  /** Whose statement it is, if not the speaker's own, and how the request refers to them, if it does. */
  readonly owner?: Owner;
  readonly referred?: "name" | "relation";
}

const BASELINE_SAMPLE = 32;
/** The default embedder's cosine for unrelated texts. */
const UNRELATED = 0.05;
/** With no vector to go by, a telling word in common counts as this cosine, and more as it covers more of the request. */
const SHARED_WORD = 0.4;
/** The chance that a circumstance applies to a request which names something that it is known to bear on. */
const KNOWN_CONSEQUENCE = 0.92;

export function appraise(hits: readonly ArbitratedHit[], request: Request, index: SearchIndex): Appraisal[] {
  const { query, cast } = request;
  const isForeign = query.embedding !== undefined && query.embedder !== shippedWeights().embedder;
  const baseline = isForeign ? baselineOf(index, request) : undefined;
  const known = cast.people.length > 0 ? hits.flatMap(({ memory }) => introducedBy(memory)) : [];
  return hits.map((hit) => {
    const profile = profileOf(hit.memory, query.embedder);
    const owner = ownerOf(hit.memory, index.siblings(hit.memory));
    const { applies, match } = measure(hit, profile, request, baseline);
    const isConsequent = isStatement(hit.memory.kind) && tellsOf(hit.memory, request.circumstances);
    return {
      hit,
      profile,
      applies: isConsequent ? Math.max(applies, KNOWN_CONSEQUENCE) : applies,
      match,
      comparable: profile.native && request.native && !request.leans && !isConsequent,
      owner,
      referred: owner && referenceTo(owner, cast, known),
    };
  });
}

/** "My daughter" refers to Ada, and "Ada" to my daughter, once some memory has said that they are one. */
function referenceTo(owner: Owner, cast: Cast, known: readonly Person[]): Appraisal["referred"] {
  const person = inFull(owner, known);
  return refersTo(cast, owner) ?? (person && refersTo(cast, person) && "relation");
}

function measure(
  { memory, signals }: ArbitratedHit,
  profile: Profile,
  request: Request,
  baseline: number | undefined,
): Pick<Appraisal, "applies" | "match"> {
  const { native, foreign, none } = shippedWeights().applies;
  const chance = (weights: readonly number[], similarity: number): number =>
    chanceOf(weights, pairFeatures(request.needs, profile, similarity));
  const { coverage = 0, cosine: raw = similarityOf(memory, request) } = signals;
  if (raw !== undefined && request.native && profile.native) {
    return {
      applies: Math.max(chance(native, raw), request.leans ? chance(none, 0) : 0),
      match: Math.max(raw, coverage),
    };
  }
  if (raw !== undefined && baseline !== undefined) {
    const similarity = Math.min(1, UNRELATED + (raw - baseline) / (1.001 - baseline));
    return { applies: Math.max(chance(foreign, similarity), chance(none, 0)), match: Math.max(similarity, coverage) };
  }
  // Vectors from the default embedder come here too when a text is not English. To it, all such texts look alike.
  const sharesWord = profile.terms.some((term) => request.terms.includes(term));
  return {
    applies: Math.max(chance(none, 0), sharesWord ? chance(native, SHARED_WORD + coverage / 2) : 0),
    match: coverage,
  };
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
