import type { Run, Usage } from "../domain/audit.ts";
import type { Embedding } from "../domain/embedding.ts";
import type { Entry, SealedEntry } from "../domain/entry.ts";
import type { Outcome } from "../domain/memory.ts";
import type { Scope } from "../domain/scope.ts";
import type { Instant } from "../domain/time.ts";
import type { KeyRecords, RequestRecords } from "./server-records.ts";

/** Where a scope stands. */
export interface Head {
  readonly subject?: string;
  /** The position and hash of the ledger's last entry. */
  readonly seq: number;
  readonly hash: string;
  /** Entries up to here have been built into memory. Those after it are the queue of work. */
  readonly built: number;
  /** Rises with every write, so that one cheap read tells a process whether its copy is current. */
  readonly version: number;
  /** Rises when something is removed, which makes every process drop its copy. */
  readonly epoch: number;
  /** The embedder behind all of the scope's vectors. */
  readonly vectors?: { readonly embedder: string; readonly dimensions: number };
}

export const EMPTY_HEAD: Head = { seq: 0, hash: "", built: 0, version: 0, epoch: 0 };

/** A decided candidate. Its text is not here: it is a span of the ledger entry at `seq`. */
export interface MemoryRow {
  readonly seq: number;
  readonly start: number;
  readonly outcome: Outcome;
  /** JSON. */
  readonly detail: string;
  readonly embedding?: Embedding;
}

/** What was written since a known head, in ledger order. If the epoch differs, it is everything. */
export interface Changes {
  readonly head: Head;
  readonly entries: readonly Entry[];
  readonly memories: readonly MemoryRow[];
}

export interface ScopeSummary extends Scope {
  readonly head: Head;
}

export interface ScopeSize {
  readonly head: Head;
  readonly memories: Readonly<Record<Outcome, number>>;
  readonly erasedEntries: number;
  readonly bytes: number;
}

/** Holds the scope's write lock. All of it commits, or none. */
export interface Transaction {
  head(): Promise<Head>;
  changesSince(known: Head): Promise<Changes>;
  append(entries: readonly SealedEntry[]): Promise<void>;
  /** Drops these entries' payloads and salts, these memories' usage, the words of every run, and stored replies. */
  erase(seqs: readonly number[], memoryIds: readonly string[]): Promise<void>;
  putMemories(rows: readonly MemoryRow[], version: number): Promise<void>;
  /** Deletes the memories of the evidence at these positions. */
  deleteMemories(seqs: readonly number[] | "all"): Promise<void>;
  setHead(head: Head): Promise<void>;
  addRuns(runs: readonly Run[]): Promise<void>;
  deleteRuns(before: Instant): Promise<void>;
  /** Adds to the counts that are there. */
  addUsage(usage: readonly Usage[]): Promise<void>;
}

export interface Store {
  readonly keys: KeyRecords;
  readonly requests: RequestRecords;
  /** A consistent snapshot. It is one small query when nothing has changed. */
  changesSince(scope: Scope, known: Head): Promise<Changes>;
  transaction<T>(scope: Scope, work: (transaction: Transaction) => Promise<T>): Promise<T>;
  /** The ledger in order, with its proofs, together with the head at that moment. */
  entries(scope: Scope, afterSeq: number, limit: number): Promise<{ head: Head; entries: SealedEntry[] }>;
  /** Newest first. */
  runs(scope: Scope, page: { id?: string; before?: string; limit: number }): Promise<Run[]>;
  usage(scope: Scope): Promise<Usage[]>;
  size(scope: Scope): Promise<ScopeSize>;
  /** Ordered by key. */
  scopes(page: { tenant?: string; key?: string; after?: string; limit: number }): Promise<ScopeSummary[]>;
  /** The keys of ledgers that have no scope, which only tampering brings about. */
  strayLedgers(): Promise<string[]>;
  setting(name: string): Promise<string | undefined>;
  setSetting(name: string, value: string): Promise<void>;
  /** Clears erased bytes out of free pages and journals. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}
