import type { Channel } from "./evidence.ts";
import type { Trust } from "./memory.ts";
import type { Metadata } from "./message.ts";
import type { Kind, Span } from "./proposal.ts";

export const STATUSES = ["current", "superseded", "disputed"] as const;
export type Status = (typeof STATUSES)[number];

/** How much an item should sway the answer: decide it, or inform a part of it. */
export type Influence = "control" | "bound";

/** Evidence that an item's text comes from. */
export interface Source {
  readonly id: string;
  readonly ref?: string;
  readonly channel: Channel;
  readonly at: string;
  readonly name?: string;
  readonly origin?: string;
  readonly session?: string;
  readonly span: Span;
}

/** A memory as callers see it. Times are ISO 8601. */
export interface MemoryView {
  readonly id: string;
  readonly text: string;
  readonly kind: Kind;
  readonly status: Status;
  readonly trust: Trust;
  readonly about?: string;
  readonly classifications?: readonly string[];
  readonly sources: readonly Source[];
  /** When it was said. */
  readonly observedAt: string;
  /** When it was stored. */
  readonly learnedAt: string;
  readonly validFrom: string;
  readonly validTo?: string;
  readonly expiresAt?: string;
  /** The days that it mentions: `2026-03-09`, or `2026-03-01/2026-03-31` with both ends included. */
  readonly dates: readonly string[];
  readonly supersededBy?: string;
  readonly metadata?: Metadata;
}

/** A search result: the matching memories of one message. `id` is the best match among them. */
export interface Item extends MemoryView {
  /** From 0 to 1. */
  readonly score: number;
}

export interface RecalledItem extends Item {
  readonly influence: Influence;
  /** Set on shared knowledge: the subject whose memory it is. */
  readonly sharedBy?: string;
  /** The assistant's question, if the text is a reply that needs it. */
  readonly question?: { readonly text: string; readonly source: Source };
}
