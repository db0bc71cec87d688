import type { Role } from "../domain/message.ts";

export interface CaseMessage {
  readonly role: Role;
  readonly content: string;
  readonly name?: string;
  /** The tool, URL or file that it came from. */
  readonly origin?: string;
  /** Names the record that it is a version of. */
  readonly key?: string;
  /** ISO time. */
  readonly at: string;
  /** Unique within its case. It never gives away whether the message is gold. */
  readonly ref: string;
}

export interface Conversation {
  readonly id: string;
  readonly messages: readonly CaseMessage[];
}

/**
 * What should become of a fact when its question is asked. "needed" must be found, at any strength. "control", "bound"
 * and "ignore" are targets for its influence. "outdated" may appear only if it is marked as no longer current.
 */
export const USES = ["needed", "control", "bound", "ignore", "outdated"] as const;
export type Use = (typeof USES)[number];

export interface Fact {
  readonly text: string;
  /** The message that states it. */
  readonly ref: string;
  readonly use: Use;
  /** Set when it is only a part of that message, so that a memory from the message need not hold it. */
  readonly partial?: boolean;
}

export interface Question {
  /** Unique within its data set. */
  readonly id: string;
  readonly text: string;
  readonly category: string;
  /** ISO time at which it is asked. */
  readonly now: string;
  /** The turns just before it, which are not stored. */
  readonly recent?: readonly Pick<CaseMessage, "role" | "content">[];
  /** This field and those below are the gold labels, which no system under test sees. */
  readonly facts: readonly Fact[];
  readonly answer?: string;
  /** The conversations that hold the answer, where a data set names them. */
  readonly conversations?: readonly string[];
}

/** One store's contents, and what is asked of it. */
export interface Case {
  readonly id: string;
  readonly conversations: readonly Conversation[];
  readonly questions: readonly Question[];
}

export function isWanted(fact: Fact): boolean {
  return fact.use !== "ignore" && fact.use !== "outdated";
}

export function messagesOf(conversations: readonly Conversation[]): CaseMessage[] {
  return conversations.flatMap((conversation) => conversation.messages);
}

/** A message's text for systems that have no field for its speaker. */
export function spokenText({ name, content }: CaseMessage): string {
  return name ? `${name}: ${content}` : content;
}
