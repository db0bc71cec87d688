import { DAY, MINUTE, toIso } from "../../domain/time.ts";
import { shuffled } from "../../util/random.ts";
import { type Case, type Conversation, type Fact, messagesOf, type Question, type Use } from "../case.ts";

/** When the first of a store's undated messages is said. */
export const START = Date.UTC(2025, 0, 6, 9);

/** A question whose facts are not yet tied to messages. */
export interface LooseQuestion extends Omit<Question, "facts" | "now"> {
  readonly facts: readonly Omit<Fact, "ref">[];
}

/** Stores texts as user messages: one conversation each, shuffled, an hour apart. */
export function looseCase(id: string, texts: readonly string[], questions: readonly LooseQuestion[]): Case {
  return spacedCase(id, shuffled([...new Set(texts)], id), 60 * MINUTE, questions);
}

export function spacedCase(
  id: string,
  texts: readonly string[],
  interval: number,
  questions: readonly LooseQuestion[],
): Case {
  const conversations = texts.map(
    (content, i): Conversation => ({
      id: `s${i + 1}`,
      messages: [{ role: "user", content, at: toIso(START + i * interval), ref: `m${i + 1}` }],
    }),
  );
  const now = dayAfter(conversations);
  return {
    id,
    conversations,
    questions: questions.map((question) => ({
      ...question,
      now,
      facts: question.facts.map((fact) => ({ ...fact, ref: `m${texts.indexOf(fact.text) + 1}` })),
    })),
  };
}

export function factsOf(texts: readonly string[], use: Use): Omit<Fact, "ref">[] {
  return texts.map((text) => ({ text, use }));
}

/** When a question is asked if its data set does not say. */
export function dayAfter(conversations: readonly Conversation[]): string {
  const times = messagesOf(conversations).map((message) => Date.parse(message.at));
  return toIso(times.reduce((latest, time) => Math.max(latest, time), times[0] ?? START) + DAY);
}

/** The whole messages with these refs, as needed facts. Refs that name no message are left out. */
export function neededMessages(conversations: readonly Conversation[], refs: readonly string[]): Fact[] {
  return messagesOf(conversations)
    .filter((message) => refs.includes(message.ref))
    .map(({ content, ref }) => ({ text: content, ref, use: "needed" }));
}

/** Reads a date in any form that `Date` knows, as UTC. */
export function utcTime(text: string): string {
  const time = Date.parse(`${text} UTC`);
  if (Number.isNaN(time)) throw new Error(`"${text}" is not a date`);
  return toIso(time);
}
