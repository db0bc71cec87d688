import type { Utterance } from "./evidence.ts";
import type { Json } from "./message.ts";
import type { Kind } from "./proposal.ts";
import type { Instant } from "./time.ts";

/** How near to hand a promoted memory is kept. */
export const SHELVES = ["active", "compressed", "hidden", "archived"] as const;
export type Shelf = (typeof SHELVES)[number];

/** A person's word on two statements that seemed at odds. Each is named with every time that it was said. */
export interface DisputeResolution {
  readonly memories: readonly string[];
  readonly others: readonly string[];
  readonly keep: "this" | "both";
}

export type Actor = { readonly id?: string; readonly role?: string };

/** What each type of ledger entry says. Entries name one another by id, never by position. */
export interface Payloads {
  evidence: Utterance & {
    /** Set on the copy that takes an erased entry's place when only a part of it had to go. */
    readonly standsFor?: string;
  };
  review: {
    readonly memory: string;
    readonly verdict: "approved" | "rejected";
    readonly reviewer: string;
    readonly note?: string;
    /** Set where the review is of a change or a dispute, and not of a held candidate. */
    readonly resolves?: DisputeResolution;
  };
  erasure: {
    readonly entries: readonly string[];
    /** Memories that stay and had the trust of outside content, which must not rise now that its source may be gone. */
    readonly distrusted?: readonly string[];
    readonly actor?: Actor;
    /** The agent that asked for it, where a reviewer carried it out. */
    readonly askedBy?: Actor;
  };
  revocation: { readonly origin?: string; readonly proposer?: string };
  /** Undoes these two entries and all between them. */
  rollback: { readonly from: string; readonly to: string };
  consent: { readonly purpose: string; readonly granted: boolean };
  grant: { readonly to: string; readonly granted: boolean; readonly kinds?: readonly Kind[] };
  /** Maintenance does not bring back what was archived `onPurpose`. */
  shelving: { readonly shelf: Shelf; readonly memories: readonly string[]; readonly onPurpose?: boolean };
  /** The latest for a memory says whether it is served with every request. */
  pin: { readonly memory: string; readonly pinned: boolean; readonly byAgent?: true };
  /** The passages that a document now has, as evidence ids. Its others no longer hold. */
  edition: { readonly origin: string; readonly evidence: readonly string[] };
  /** A value kept beside the memories and never recalled. The latest for a key wins, and null removes it. */
  note: {
    readonly collection: string;
    readonly key: string;
    readonly value: Json;
    /** It is erased with this conversation, with this memory, and with any of this evidence. */
    readonly session?: string;
    readonly memory?: string;
    readonly cites?: readonly string[];
  };
}

export type EntryType = keyof Payloads;

/** Something to be put on the ledger. */
export type Event = { [T in EntryType]: { readonly type: T; readonly payload: Payloads[T] } }[EntryType];

/** An entry as stored, without the proof of its place. */
export interface Entry {
  readonly seq: number;
  readonly id: string;
  readonly type: EntryType;
  readonly recordedAt: Instant;
  /** A digest of the caller's ref. It outlives erasure, so that a second import cannot revive the payload. */
  readonly refDigest?: string;
  /** JSON. Absent once erased. */
  readonly payload?: string;
}

export interface SealedEntry extends Entry {
  /** Erased with the payload, after which `digest` says nothing about it. */
  readonly salt?: string;
  readonly digest: string;
  readonly hash: string;
}

/** An event with its place on the ledger. */
export type Recorded<T extends EntryType = EntryType> = Extract<Event, { type: T }> &
  Pick<Entry, "seq" | "id" | "recordedAt">;

/** An entry with its payload parsed, or with none if it was erased. */
export type LedgerRecord =
  Recorded | (Pick<Entry, "seq" | "id" | "type" | "recordedAt"> & { readonly payload?: undefined });
