import type { Memory } from "../../domain/memory.ts";
import type { Conversation } from "./dialogue.ts";
import type { Match, Matcher } from "./matcher.ts";
import { isByExpectedSpeaker } from "./nominate.ts";
import { closeness, fallsIn } from "./time-index.ts";

/** What speaks for a message. docs/retrieval.md describes each. */
export type Signals = {
  readonly match: number;
  readonly asked: number;
  readonly continues: number;
  readonly context: number;
  readonly conversation: number;
  readonly sibling: number;
  readonly identifier: number;
  readonly speaker: number;
  readonly time: number;
  readonly answerType: number;
  readonly personal: number;
  readonly instruction: number;
};

const FEEDBACK_MESSAGES = 8;
const FIRST_PERSON = /\b(?:i|my|me|we|our)\b/i;
const NUMBER = /\d|\b(?:once|twice|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen)\b/i;

export function strength(match: Match): number {
  return match.similarity + 0.5 * match.keywords;
}

/** Reads the signals of messages, some of which depend on what else was nominated. */
export function signalReader(matcher: Matcher, nominees: readonly Match[]): (match: Match) => Signals {
  const { request, index } = matcher;
  const conversations = new Map<Conversation, { similarity: number; terms: number }>();
  for (const { turn, similarity, terms } of nominees) {
    const known = conversations.get(turn.conversation) ?? { similarity, terms };
    conversations.set(turn.conversation, {
      similarity: Math.max(known.similarity, similarity),
      terms: known.terms | terms,
    });
  }
  const lead = (match: Match): number => strength(match) + (isByExpectedSpeaker(match.turn, request) ? 0.15 : 0);
  const leaders = nominees.toSorted((a, b) => lead(b) - lead(a)).slice(0, FEEDBACK_MESSAGES);
  const feedback = matcher.meaning?.like(
    leaders.map(({ best }) => best),
    leaders.map(({ similarity }) => similarity),
  );
  const identifiers = request.terms.reduce(
    (bits, { role }, bit) => (role === "identifier" ? bits | (1 << bit) : bits),
    0,
  );

  return (match) => {
    const own = strength(match);
    const [earlier, previous, next, later] = [-2, -1, 1, 2].map((offset) => matcher.beside(match, offset));
    const questions = matcher.questionsBefore(match);
    const around = [earlier, previous, next, later].reduce((terms, other) => terms | (other?.terms ?? 0), match.terms);
    const conversation = conversations.get(match.turn.conversation) ?? match;
    const memories = match.units.map((unit) => index.memory(unit));
    const best = index.memory(match.best);
    const { evidence } = match.turn;
    const mentionsTime =
      request.periods.length > 0 && memories.some(({ dates }) => dates.some((date) => fallsIn(date, request.periods)));
    return {
      match: own,
      asked: questions.reduce((most, unit) => Math.max(most, matcher.relevance(unit) - own), 0),
      continues: earlier ? Math.max(0, strength(earlier) - own) : 0,
      context: matcher.coverage(around),
      conversation: conversation.similarity + 0.25 * matcher.coverage(conversation.terms),
      sibling: (feedback?.similarity(match.best) ?? match.similarity) * (leaders[0]?.similarity ?? 0),
      identifier: identifiers && matcher.coverage(match.terms & identifiers) / matcher.coverage(identifiers),
      speaker: speakerSignal(matcher, match),
      time: mentionsTime ? 1 : closeness(evidence.at, request.periods),
      answerType: Number(holdsAnswerType(matcher, memories, best)),
      personal: Number(evidence.channel !== "assistant" && FIRST_PERSON.test(best.text)),
      instruction: best.kind === "instruction" ? own : 0,
    };
  };
}

function speakerSignal({ request }: Matcher, { turn }: Match): number {
  if (!isByExpectedSpeaker(turn, request)) return -1;
  return request.speakers.length > 1 && request.speakers[0] !== turn.speaker ? -0.5 : 0;
}

function holdsAnswerType({ request, index }: Matcher, memories: readonly Memory[], best: Memory): boolean {
  switch (request.answerType) {
    case "time":
      return memories.some(({ dates }) => dates.length > 0);
    case "number":
      return NUMBER.test(best.text);
    case "name":
      return memories.some(({ entities }) => entities.some((name) => !index.speakers.has(name)));
    default:
      return false;
  }
}
