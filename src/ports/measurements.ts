import type { Outcome } from "../domain/memory.ts";
import type { Instant } from "../domain/time.ts";
import type { Tally } from "../util/tally.ts";

/** All scopes, a tenant's, or the one with a key. */
export interface ScopeRange {
  readonly tenant?: string;
  readonly key?: string;
}

interface Daily {
  /** The day of recording, in days since 1970. */
  readonly day: number;
  readonly count: number;
  readonly bytes: number;
}

export interface Measurements {
  readonly subjects: number;
  readonly entries: readonly (Daily & { erased: number; unbuilt: number; unbuiltSince: Instant | null })[];
  readonly memories: readonly (Daily & { outcome: Outcome; since: Instant; unembedded: number })[];
  readonly tallies: readonly Tally[];
}
