import type { Query } from "../../domain/query.ts";
import { denseLogits, likeliest, sparseLogits } from "./model/linear.ts";
import { needsOf, type Subject, subjectOf } from "./model/subject.ts";
import { REQUEST_TYPES, type RequestType, shippedWeights } from "./model/weights.ts";
import { isEnglish, wordingOf } from "./model/wording.ts";
import { type Cast, castOf } from "./people.ts";

/** What calibration reads in a request. */
export interface Request extends Subject {
  readonly query: Query;
  /** Its opening and its end, if it is very long. */
  readonly text: string;
  readonly type: RequestType;
  readonly cast: Cast;
  /** For each topic, how much a memory on it would bear on the request. */
  readonly needs: Float32Array;
  /** Whether the dense classifiers could read its vector. */
  readonly native: boolean;
}

/** What is asked stands at one end or the other of a long request. The middle is usually pasted material. */
const EACH_END = 600;
/** A request with fewer telling terms than this leans on the turns before it: "any other ideas?" */
const SELF_CONTAINED = 0.45;

export function readRequest(query: Query): Request {
  const weights = shippedWeights();
  const text = ends(query.text);
  const native = query.embedder === weights.embedder && query.embedding !== undefined && isEnglish(text);
  const embedding = native ? query.embedding : undefined;
  const subject = inContext(subjectOf(weights, text, embedding), query);
  const votes = [text, askOf(text)].map((part) => sparseLogits(weights.typeByWording, wordingOf(part)));
  const byVector = embedding ? denseLogits(weights.typeByVector, embedding) : [];
  const logits = REQUEST_TYPES.map((_, i) => ((votes[0]?.[i] ?? 0) + (votes[1]?.[i] ?? 0)) / 2 + (byVector[i] ?? 0));
  const type = likeliest(REQUEST_TYPES, logits);
  return { ...subject, query, text, type, cast: castOf(text), needs: needsOf(weights, subject.topics), native };
}

export function ends(text: string): string {
  return text.length > 2 * EACH_END ? `${text.slice(0, EACH_END)}\n${text.slice(-EACH_END)}` : text;
}

/** The sentences that ask, without the story that leads up to them. */
function askOf(text: string): string {
  const questions = text.split(/(?<=[.!?:])\s+/).filter((sentence) => sentence.endsWith("?"));
  return questions.length > 0 ? questions.join(" ") : text;
}

/** A request that has no clear topic of its own takes that of the user's last turns. */
function inContext(own: Subject, { recent }: Query): Subject {
  const sureness = Math.max(...own.topics);
  const turns = recent.filter(({ role }) => role === "user").slice(-2);
  if (sureness >= SELF_CONTAINED || turns.length === 0) return own;
  const before = turns.map(({ content }) => subjectOf(shippedWeights(), ends(content)));
  return {
    terms: new Set([own, ...before].flatMap(({ terms }) => [...terms])),
    topics: own.topics.map((chance, topic) => Math.max(chance, ...before.map(({ topics }) => topics[topic] ?? 0))),
  };
}
