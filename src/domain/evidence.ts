import type { Trust } from "./memory.ts";
import type { Metadata, Role } from "./message.ts";
import type { Kind, Span } from "./proposal.ts";
import type { Instant, LocalTime } from "./time.ts";

/** How text reached us. Authority follows from this alone, never from what the text says about itself. */
export type Channel = Role;

export interface Citation {
  readonly evidence: string;
  readonly span: Span;
}

/** Marks text that a model or an agent wrote as a memory, as opposed to text that was merely said. */
export interface Authorship {
  /** Name and version. */
  readonly proposer: string;
  readonly kind?: Kind;
  readonly about?: string;
  readonly rationale?: string;
  readonly cites: readonly Citation[];
}

/** Marks a person's new wording of a memory, by a correction or in review. It has that memory's source and trust. */
export interface Rewording {
  /** The id of the memory in its first wording. */
  readonly of: string;
  readonly trust: Trust;
  readonly by?: string;
  /** Whom it is about, where that differs from whom the words are read as being about. */
  readonly owner?: { readonly readAs?: string; readonly is: string };
}

/** A unit that outlived the erasure of others in its message, which may have been what marked it as not the speaker's. */
export interface Survivor {
  readonly span: Span;
  readonly quoted?: true;
  readonly pretended?: true;
}

/** The erasable part of a piece of evidence. */
export interface Utterance extends LocalTime {
  readonly channel: Channel;
  readonly content: string;
  readonly name?: string;
  readonly ref?: string;
  /** Names the record that it is a version of. */
  readonly key?: string;
  readonly origin?: string;
  readonly session?: string;
  readonly metadata?: Metadata;
  readonly expiresAt?: Instant;
  readonly classification?: string;
  readonly purposes?: readonly string[];
  /** Ids of the memories that this was written to take the place of. */
  readonly replaces?: readonly string[];
  readonly authored?: Authorship;
  readonly reworded?: Rewording;
  /** Stretches that stay in one unit, such as a numbered procedure. */
  readonly pieces?: readonly Span[];
  /** Set once a part of it has been erased. It is then not cut or framed anew. */
  readonly survivors?: readonly Survivor[];
}

/** An utterance on the ledger. Every memory is a span of exactly one. */
export interface Evidence extends Utterance {
  readonly id: string;
  /** Its position on the scope's ledger, from 1. */
  readonly seq: number;
  /** When we learned it; `at` is when it was said. */
  readonly recordedAt: Instant;
}

/** A record with none of its optional fields left out, so that the compiler notices one that is added later. */
export type Complete<T> = T & Record<keyof T, unknown>;

export function toEvidence(
  utterance: Utterance,
  { id, seq, recordedAt }: Omit<Evidence, keyof Utterance>,
): Complete<Evidence> {
  const { channel, content, at, utcOffset, name, ref, key, origin, session, metadata, expiresAt } = utterance;
  const { classification, purposes, replaces, authored, reworded, pieces, survivors } = utterance;
  // biome-ignore format: a list of names reads best as a paragraph
  return {
    id, seq, recordedAt, channel, content, at, utcOffset, name, ref, key, origin, session, metadata, expiresAt,
    classification, purposes, replaces, authored, reworded, pieces, survivors,
  };
}

/** Orders evidence by when it was said, whatever the order of import. */
export function byTimeSaid(a: Evidence, b: Evidence): number {
  return a.at - b.at || a.seq - b.seq;
}

/** Whether a text is a JSON object or a list of them, by how it opens. */
export function opensAsJson(content: string): boolean {
  return /^\s{0,80}(?:\[\s{0,80})?\{\s{0,80}"/.test(content);
}

/** Overwrites spans with spaces, so that the offsets of the rest still hold. */
export function blankOut(content: string, spans: readonly Span[]): string {
  return spans.reduce(
    (text, { start, end }) => text.slice(0, start) + " ".repeat(end - start) + text.slice(end),
    content,
  );
}

/** A proposer's name, which stands for all its versions. */
export function withoutVersion(proposer: string): string {
  return proposer.replace(/(?<=.)@[^@]*$/, "");
}

/** The origin of all that an agent writes, by which it can be revoked or forgotten. */
export function agentOrigin(name: string): string {
  return `agent:${name}`;
}

/** Names the record that a message with a key is a version of. Only the source that wrote a record can replace it. */
export function recordOf({ channel, origin, key }: Evidence): string {
  return JSON.stringify([channel, origin, key]);
}
