import type { Query } from "../../domain/query.ts";
import { Memo, TAG } from "../../ports/lookup.ts";
import type { Reranker } from "../../ports/reranker.ts";
import { heldFrom } from "../arbitrate/timeline.ts";
import type { Hit } from "../hit.ts";
import { followChains } from "./chains.ts";
import { byMerit, fuse, type Ranked, WEIGHTS, type Weights } from "./fusion.ts";
import { hitsOf } from "./hits.ts";
import { type Match, Matcher } from "./matcher.ts";
import { nominate } from "./nominate.ts";
import { type SearchRequest, searchRequestOf } from "./request.ts";
import { rerank } from "./rerank.ts";
import type { SearchIndex } from "./search-index.ts";
import { SignalReader } from "./signals.ts";

export interface RetrieveOptions {
  /** How many messages to return units of. */
  readonly limit: number;
  /** The query as it has been read already, if it has. */
  readonly request?: SearchRequest;
  readonly reranker?: Reranker;
  /** For ablations. */
  readonly weights?: Weights;
}

const LEAST_NOMINEES = 50;
const LATER_MESSAGES = 5;
/** Unrelated texts often come this close by chance. */
const CHANCE_SIMILARITY = 0.08;

/** The matching units of the messages that best answer a query: message by message, best first. */
export async function retrieve(index: SearchIndex, query: Query, options: RetrieveOptions): Promise<Hit[]> {
  const { asOf } = query;
  if (asOf === undefined) return rankAll(index, query, options);
  // What came later must not crowd out what held then. A few such hits still lead arbitration to earlier versions.
  const side = (isHeld: boolean): Query => ({
    ...query,
    admits: (memory) => heldFrom(memory) <= asOf === isHeld && query.admits(memory),
    mayAdmit: (unit) =>
      ((unit.tags & TAG.dated) !== 0 || unit.at <= asOf === isHeld) && (query.mayAdmit?.(unit) ?? true),
  });
  const [past, future] = [side(true), side(false)];
  const held = await rankAll(index, past, options);
  const later = await rankAll(index, future, { ...options, limit: LATER_MESSAGES });
  return [...held, ...later];
}

async function rankAll(index: SearchIndex, query: Query, options: RetrieveOptions): Promise<Hit[]> {
  const { lookup } = index;
  const {
    limit,
    reranker,
    weights = WEIGHTS,
    request = await lookup.read(() => searchRequestOf(index, query)),
  } = options;
  const matcher = await Matcher.open(index, query, request);
  const nominees = await nominate(matcher, Math.max(LEAST_NOMINEES, limit));
  const reader = new SignalReader(matcher, nominees);
  const ranks = new Memo<Match, Ranked>(lookup);
  const rank = (match: Match): Ranked => ranks.get(match, () => fuse(match, reader.read(match), weights));
  let ranked = await lookup.read(() =>
    nominees
      .map(rank)
      .filter((entry) => hasGrounds(matcher, entry))
      .sort(byMerit),
  );
  if (reranker) ranked = await rerank(matcher, ranked, query.text, reranker, weights.reranker);
  if (weights.chain > 0) ranked = await lookup.read(() => followChains(matcher, ranked, rank));
  return ranked.slice(0, limit).flatMap((entry) => hitsOf(matcher, query, entry));
}

/** Whether anything ties a message to the query. Being near the best match is enough only in a dialogue. */
function hasGrounds(matcher: Matcher, { match, signals }: Ranked): boolean {
  const { speaker, best } = match;
  const { dialogue } = matcher.index;
  if (match.terms !== 0 || match.similarity > CHANCE_SIMILARITY || signals.time || signals.asked) return true;
  if (speaker && matcher.request.speakers.some(({ id }) => id === speaker.id)) return true;
  const { seq } = best.evidence;
  const neighbours = [-1, 1].map((offset) => dialogue.beside(seq, offset));
  return (
    Boolean(signals.context) &&
    neighbours.some((other) => other !== 0 && dialogue.voiceOf(other) !== dialogue.voiceOf(seq))
  );
}
