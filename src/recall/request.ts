import type { Query } from "../domain/query.ts";
import { termsOf } from "../text/terms/terms.ts";
import { mixed } from "../vectors/vector.ts";
import { type TaughtExample, type Teaching, teachingFor } from "./examples/taught.ts";
import {
  type EmbeddedText,
  type Intent,
  intentOf,
  type Understanding,
  usableVector,
} from "./examples/understanding.ts";
import { type NearVectors, nearByVector } from "./examples/vector-bank.ts";
import { type NearWords, nearByWords } from "./examples/word-bank.ts";
import { type Mentions, mentionsIn } from "./people/mentions.ts";
import { type SearchRequest, searchRequestOf } from "./rank/request.ts";
import type { SearchIndex } from "./rank/search-index.ts";

/** All that recall reads in a request. It is read once, before any memory is looked at. */
export interface RecallRequest {
  readonly query: Query;
  /** Its opening and its end, if it is very long. */
  readonly text: string;
  readonly search: SearchRequest;
  readonly intent: Intent;
  readonly mentions: Mentions;
  readonly understanding: Understanding;
  /** The examples whose requests are like it. There are none by vector if the embedder cannot read it. */
  readonly nearWords: NearWords;
  readonly nearVectors?: NearVectors;
  readonly teaching: Teaching;
}

/** What is asked stands at one end or the other of a long request. The middle is usually pasted material. */
const EACH_END = 600;
/** The chance from which a request is taken to continue the turn before it. */
const FOLLOWS = 0.25;
/** The chance from which it is taken to ask for every instance. */
export const LISTS = 0.5;

export async function readRequest(
  index: SearchIndex,
  asked: Query,
  understanding: Understanding,
  lessons: readonly TaughtExample[],
): Promise<RecallRequest> {
  const text = ends(asked.text).trim();
  const own = intentOf(understanding, { text, embedding: asked.embedding });
  const continued = own.follows > FOLLOWS ? withTurnBefore(asked, text) : undefined;
  const passage = continued ?? { text, embedding: asked.embedding };
  const read = continued ? { ...intentOf(understanding, continued), departs: own.departs } : own;
  const mentions = mentionsIn(text);
  const search = await index.lookup.read(() => searchRequestOf(index, asked));
  // Wording cannot tell a question about a stranger from one about somebody who speaks in this memory.
  const intent = search.speakers.length > 0 && !mentions.firstPerson ? asLookup(read) : read;
  const vector = usableVector(understanding, passage);
  const terms = termsOf(passage.text);
  return {
    query: { ...asked, embedding: passage.embedding, wantsHistory: intent.list > LISTS },
    text,
    search,
    intent,
    mentions,
    understanding,
    nearWords: nearByWords(understanding.words, terms),
    nearVectors: vector && understanding.vectors && nearByVector(understanding.vectors, vector),
    teaching: teachingFor({ terms, embedding: vector }, lessons, understanding),
  };
}

function withTurnBefore({ recent, embedding, embeddingBefore }: Query, text: string): EmbeddedText | undefined {
  const before = recent.findLast(({ role }) => role === "user");
  const both = embedding && embeddingBefore ? mixed(embedding, embeddingBefore) : embedding;
  return before && { text: `${ends(before.content)}\n${text}`, embedding: both };
}

/** The same intent, with every chance but that of a list given to a look-up. */
export function asLookup(intent: Intent): Intent {
  return { ...intent, lookup: 1 - intent.list, profile: 0, recap: 0, advice: 0, task: 0, formal: 0, world: 0, chat: 0 };
}

/** The chance that the request asks what memory holds, and not for something that memory may only shape. */
export function chanceOfQuestion({ lookup, list, profile, recap }: Intent): number {
  return lookup + list + profile + recap;
}

export function ends(text: string): string {
  return text.length > 2 * EACH_END ? `${text.slice(0, EACH_END)}\n${text.slice(-EACH_END)}` : text;
}
