import type { Instant, Period } from "./time.ts";

export const KINDS = [
  "episode",
  "fact",
  "preference",
  "constraint",
  "instruction",
  "procedure",
  "reference",
  "object",
] as const;
export type Kind = (typeof KINDS)[number];

/** UTF-16 offsets into a piece of evidence. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The value of `about` for what speakers say of themselves. */
export const SELF = "self";

/** The rationale of what is said in a role-play or as a joke. */
export const MAKE_BELIEVE = "make-believe";

/** How a sentence is put. */
export type Mood = "assertion" | "question" | "request" | "wish" | "plan" | "hypothesis";

/**
 * One unit of a message, as a proposer reads it. A message's units do not overlap, so a statement that is retired or
 * ignored cannot come back through the episode around it.
 */
export interface Proposal {
  readonly span: Span;
  readonly kind: Kind;
  readonly mood: Mood;
  /** `SELF`, or another person or thing as the speaker calls it: "Bram", "my sister". */
  readonly about?: string;
  /** Names and identifiers, as written. */
  readonly entities: readonly string[];
  /** The times that it mentions, resolved against the message's own time. */
  readonly dates: readonly Period[];
  /** When it began to hold, if that is stated. Otherwise it holds from when it was said. */
  readonly validFrom?: Instant;
  /** When it stops holding, if that is stated. */
  readonly validTo?: Instant;
  /** From 0 to 1: how sure the proposer is of the kind. */
  readonly confidence: number;
  /** A few words on why it was read so. */
  readonly rationale: string;
  /** Greetings, thanks and acknowledgements. */
  readonly filler?: true;
  /** Forwarded, quoted or fenced text, which is not the speaker's own. */
  readonly quoted?: true;
}

/** Whether a kind states one thing that can be revised, as opposed to recording what was said. */
export function isStatement(kind: Kind): boolean {
  return kind !== "episode" && kind !== "reference";
}
