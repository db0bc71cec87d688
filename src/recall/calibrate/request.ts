import type { Embedding } from "../../domain/embedding.ts";
import type { Query } from "../../domain/query.ts";
import { askOf, isImpersonal, standsAlone } from "./ask.ts";
import { type Cast, castOf } from "./cast.ts";
import { circumstancesFor } from "./consequences.ts";
import { denseLogits, likeliest, softmax, sparseLogits } from "./model/linear.ts";
import { needsOf, type Subject, subjectOf } from "./model/subject.ts";
import { REQUEST_TYPES, type RequestType, shippedWeights } from "./model/weights.ts";
import { isEnglish, wordingOf } from "./model/wording.ts";

/** What calibration reads in a request. */
export interface Request extends Subject {
  readonly query: Query;
  /** Its opening and its end, if it is very long. */
  readonly text: string;
  readonly type: RequestType;
  readonly cast: Cast;
  /** For each topic, how much a memory on it would bear on the request. */
  readonly needs: Float32Array;
  /** The circumstances on other topics that would bear on it too. */
  readonly circumstances: readonly RegExp[];
  /** Whether the dense classifiers could read its vector. */
  readonly native: boolean;
  /** Whether its topics come partly from the turns before it, of which its vector knows nothing. */
  readonly leans: boolean;
  /** Whether it is a question that speaks of no taste and of nobody in memory. A liking cannot answer it, whatever its type. */
  readonly impersonal: boolean;
}

/** What is asked stands at one end or the other of a long request. The middle is usually pasted material. */
const EACH_END = 600;
/** A request leans on the turns before it when no topic is this likely, or when it says so: "and for dessert?" */
const SELF_CONTAINED = 0.45;
const FOLLOW_UP = /^(?:and|also|what about|how about|any(?:thing)? (?:other|more|else)|something)\b/i;
const REFERS_BACK = /\b(?:we (?:just )?(?:discussed|talked about)|above|that situation|in (?:this|that) case)\b/i;
const ASKS_FOR_WORDING = /\b(?:I|you|to) (?:word|phrase|draft)\b/i;
/** In log-odds. */
const BENEFIT_OF_FORMALITY = 1;
/** How sure the wording of a question must be to overrule the story that leads up to it. */
const PLAINLY_A_QUESTION = 0.6;

export function readRequest(query: Query): Request {
  const weights = shippedWeights();
  const text = ends(query.text).trim();
  const native = query.embedder === weights.embedder && query.embedding !== undefined && isEnglish(text);
  const embedding = native ? query.embedding : undefined;
  const before = query.recent
    .filter(({ role }) => role === "user")
    .slice(-2)
    .map(({ content }) => ends(content));
  const followed = FOLLOW_UP.test(text) ? before.at(-1) : undefined;
  const own = subjectOf(weights, text, embedding);
  const leans =
    before.length > 0 && (followed !== undefined || REFERS_BACK.test(text) || Math.max(...own.topics) < SELF_CONTAINED);
  const context = leans ? before.map((turn) => subjectOf(weights, turn)) : [];
  const topics = own.topics.map((chance, topic) => Math.max(chance, ...context.map((turn) => turn.topics[topic] ?? 0)));
  const type = followed === undefined ? typeOf(text, embedding) : typeOf(`${followed}\n${text}`);
  return {
    terms: own.terms,
    topics,
    query,
    text,
    type,
    cast: castOf(text),
    needs: needsOf(weights, topics),
    circumstances: type === "advice" || type === "task" ? circumstancesFor(text, own) : [],
    native,
    leans,
    impersonal: !leans && isImpersonal(askOf(text)),
  };
}

function typeOf(text: string, embedding?: Embedding): RequestType {
  const { typeByWording, typeByVector } = shippedWeights();
  const question = askOf(text);
  const [whole = [], ask = []] = [text, question].map((part) => sparseLogits(typeByWording, wordingOf(part)));
  // The vector is that of the whole text, where a personal story drowns out a question of fact.
  const isOnFact = (softmax(ask)[REQUEST_TYPES.indexOf("world")] ?? 0) >= PLAINLY_A_QUESTION;
  if (question !== text && isOnFact && standsAlone(question)) return "world";
  const byVector = embedding ? denseLogits(typeByVector, embedding) : [];
  const logits = whole.map((logit, type) => (logit + (ask[type] ?? 0)) / 2 + (byVector[type] ?? 0));
  const type = likeliest(REQUEST_TYPES, logits);
  const isWriting = type === "task" || (type === "advice" && ASKS_FOR_WORDING.test(text));
  // A nickname in a letter to the bank costs more than a plain note to a friend.
  const lead = (logits[REQUEST_TYPES.indexOf("task")] ?? 0) - (logits[REQUEST_TYPES.indexOf("formal")] ?? 0);
  return isWriting && lead < BENEFIT_OF_FORMALITY ? "formal" : type;
}

export function ends(text: string): string {
  return text.length > 2 * EACH_END ? `${text.slice(0, EACH_END)}\n${text.slice(-EACH_END)}` : text;
}
