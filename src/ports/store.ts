import type { Run, Usage } from "../domain/audit.ts";
import type { Embedding } from "../domain/embedding.ts";
import type { Entry, SealedEntry } from "../domain/entry.ts";
import type { Outcome } from "../domain/memory.ts";
import type { Scope } from "../domain/scope.ts";
import type { Tally } from "../domain/tally.ts";
import type { Instant } from "../domain/time.ts";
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

/** What was written since a known head, in ledger order. */
export interface Changes {
  readonly head: Head;
  /** Whether this is everything, because what was known no longer holds. */
  readonly isWhole: boolean;
  readonly entries: readonly Entry[];
  readonly memories: readonly MemoryRow[];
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
  /** These two add to the counts that are there. */
  addTallies(tallies: readonly Tally[]): Promise<void>;
  addUsage(usage: readonly Usage[]): Promise<void>;
}

/** A light write does not wait for the disk. It outlives this process, but may be lost if the database's machine fails. */
export type Weight = "light" | "full";

export interface Store {
  /** How long a read may wait for the light write that records it. */
  readonly lightWriteMs: number;
  readonly queue: Queue;
  readonly keys: KeyRecords;
  readonly requests: RequestRecords;
  /** A consistent snapshot. It is one small query when nothing has changed. */
  changesSince(scope: Scope, known: Head): Promise<Changes>;
  transaction<T>(scope: Scope, work: (transaction: Transaction) => Promise<T>, weight?: Weight): Promise<T>;
  /** The ledger in order, with its proofs, together with the head at that moment. */
  entries(scope: Scope, afterSeq: number, limit: number): Promise<{ head: Head; entries: SealedEntry[] }>;
  /** Newest first. */
  runs(scope: Scope, page: { id?: string; before?: string; limit: number }): Promise<Run[]>;
  usage(scope: Scope): Promise<Usage[]>;
  measure(range: ScopeRange): Promise<Measurements>;
  /** Ordered by key. */
  scopes(page: ScopeRange & ScopeFilter & { after?: string; limit: number }): Promise<ScopeSummary[]>;
  /** The keys of ledgers that have no scope, which only tampering brings about. */
  strayLedgers(): Promise<string[]>;
  setting(name: string): Promise<string | undefined>;
  setSetting(name: string, value: string): Promise<void>;
  /** Clears erased bytes out of free pages and journals. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}
