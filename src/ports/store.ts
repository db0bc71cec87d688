import type { MemoryUsage, Run } from "../domain/audit.ts";
import type { Entry, SealedEntry } from "../domain/entry.ts";
import type { Outcome } from "../domain/memory.ts";
import type { Scope } from "../domain/scope.ts";
import type { Instant } from "../domain/time.ts";
import type { Place } from "../indexing/postings.ts";
import type { Tally } from "../util/tally.ts";
import type { Embedding } from "../vectors/embedding.ts";
import type { Measurements, ScopeRange } from "./measurements.ts";
import type { KeyRecords, RequestRecords } from "./server-records.ts";

/** Where a scope stands. */
export interface Head {
  readonly subject?: string;
  /** The position and hash of the ledger's last entry. */
  readonly seq: number;
  readonly hash: string;
  /** Entries up to here have been built into memory. Those after it are the queue of work. */
  readonly built: number;
  /**
   * Rises with every write, so that one cheap read tells a process whether its copy is current. It keeps up with the
   * clock, so that a store which was restored from a backup does not give a version twice.
   */
  readonly version: number;
  /** No erasure stands after this position. */
  readonly erased: number;
  /** The embedder behind all of the scope's vectors, and the cosine that it gives to unrelated texts. */
  readonly vectors?: { readonly embedder: string; readonly dimensions: number; readonly floor?: number };
}

export const EMPTY_HEAD: Head = { seq: 0, hash: "", built: 0, version: 0, erased: 0 };

/** A migration sets this to "from ", and the engine then builds every scope's indexes. */
export const INDEXING_SETTING = "indexing";

/** A decided candidate. Its text is not here: it is a span of the ledger entry at `seq`. */
export interface MemoryRow {
  readonly seq: number;
  readonly start: number;
  readonly outcome: Outcome;
  /** JSON. */
  readonly detail: string;
  readonly embedding?: Embedding;
}

/** A stretch of one list of an index. */
export interface Chunk {
  readonly key: number;
  readonly chunk: number;
  /** How many 32-bit numbers each of its postings has. */
  readonly width: number;
  readonly bytes: Uint8Array;
}

/** Entries by position, by id and by the digest of their ref, and lists by key. */
export interface FetchRequest {
  readonly seqs?: readonly number[];
  readonly ids?: readonly string[];
  readonly refs?: readonly string[];
  readonly lists?: readonly number[];
}

/** The entries and their memories are in ledger order. */
export interface Fetched {
  readonly entries: readonly Entry[];
  readonly memories: readonly MemoryRow[];
  readonly chunks: readonly Chunk[];
}

export interface ScopeReader {
  head(): Promise<Head>;
  fetch(wanted: FetchRequest): Promise<Fetched>;
  /** These two leave out a place that has no vector. */
  vectors(places: readonly Place[]): Promise<Map<Place, Embedding>>;
  cosines(direction: Embedding, places: readonly Place[]): Promise<Map<Place, number>>;
  /** Pages through all of the scope's chunks. */
  chunksAfter(last: Chunk | undefined, limit: number): Promise<Chunk[]>;
}

export interface ScopeFilter {
  /** Only those with a candidate that waits for review. */
  readonly holding?: boolean;
  /** Only this key and later ones. */
  readonly from?: string;
}

export interface ScopeSummary extends Scope {
  readonly head: Head;
}

/** The scopes whose ledgers have entries that are not yet built. */
export interface Queue {
  /** Those that no builder has claimed. */
  waiting(now: Instant): Promise<Scope[]>;
  /** How many of a tenant's entries wait. */
  length(tenant: string): Promise<number>;
  /** Spares other builders the work. It is not what keeps an entry from being built twice: the head does that. */
  claim(scope: Scope, now: Instant, until: Instant): Promise<boolean>;
  release(scope: Scope): Promise<void>;
}

/** Holds the scope's write lock. All of it commits, or none. */
export interface Transaction extends ScopeReader {
  append(entries: readonly SealedEntry[]): Promise<void>;
  /** Drops these entries' payloads and salts, these memories' usage, the words of every run, and stored replies. */
  erase(seqs: readonly number[], memoryIds: readonly string[]): Promise<void>;
  addMemories(rows: readonly MemoryRow[]): Promise<void>;
  deleteMemories(
    which: { readonly seqs: readonly number[] } | { readonly places: readonly Place[] } | "all",
  ): Promise<void>;
  chunks(wanted: readonly Pick<Chunk, "key" | "chunk">[]): Promise<Chunk[]>;
  /** An empty chunk deletes the one that it replaces. */
  putChunks(chunks: readonly Chunk[], how: "append" | "replace"): Promise<void>;
  deleteChunks(): Promise<void>;
  setHead(head: Head): Promise<void>;
  addRuns(runs: readonly Run[]): Promise<void>;
  deleteRuns(before: Instant): Promise<void>;
  /** These two add to the counts that are there. */
  addTallies(tallies: readonly Tally[]): Promise<void>;
  addUsage(usage: readonly MemoryUsage[]): Promise<void>;
}

/** A light write does not wait for the disk. It outlives this process, but may be lost if the database's machine fails. */
export type Durability = "light" | "full";

export interface Store {
  /** How long a read may wait for the light write that records it. */
  readonly lightWriteMs: number;
  readonly queue: Queue;
  readonly keys: KeyRecords;
  readonly requests: RequestRecords;
  reader(scope: Scope): ScopeReader;
  transaction<T>(scope: Scope, work: (transaction: Transaction) => Promise<T>, weight?: Durability): Promise<T>;
  /** The ledger in order, with its proofs, together with the head at that moment. */
  entries(scope: Scope, afterSeq: number, limit: number): Promise<{ head: Head; entries: SealedEntry[] }>;
  /** Newest first. */
  runs(scope: Scope, page: { id?: string; before?: string; limit: number }): Promise<Run[]>;
  usage(scope: Scope): Promise<MemoryUsage[]>;
  measure(range: ScopeRange): Promise<Measurements>;
  /** Ordered by key. */
  scopes(page: ScopeRange & ScopeFilter & { after?: string; limit: number }): Promise<ScopeSummary[]>;
  /** The keys of ledgers that have no scope, which only tampering brings about. */
  strayLedgers(): Promise<string[]>;
  setting(name: string): Promise<string | undefined>;
  setSetting(name: string, value: string): Promise<void>;
  /** Reads and writes under one lock, so that no concurrent change is lost. */
  changeSetting(name: string, change: (value: string | undefined) => string): Promise<void>;
  /** Clears erased bytes out of free pages and journals, and on request out of the audit trail's and the subjects' tables. */
  scrub(also: { readonly audit: boolean; readonly subjects: boolean }): Promise<void>;
  /** Gives back the room of memories that were replaced or erased. It takes as long as the store is large. */
  compact(when: "always" | "if sparse"): Promise<void>;
  close(): Promise<void>;
}
