import type { Status } from "../domain/item.ts";
import type { Memory } from "../domain/memory.ts";
import type { Instant } from "../domain/time.ts";
import type { RecallStep } from "../domain/trace.ts";

/** A memory that ranking or expansion put forward. */
export interface Hit {
  readonly memory: Memory;
  /** From 0 to 1. */
  readonly score: number;
  readonly signals: Readonly<Record<string, number>>;
}

/** Where a memory stands among the versions of what it states. */
export interface Validity {
  readonly status: Status;
  readonly validTo?: Instant;
  readonly supersededBy?: Memory;
  readonly disputedBy: readonly Memory[];
  /** Every time that the same thing was said, the memory itself included. The first gives them all its id. */
  readonly occurrences: readonly [Memory, ...Memory[]];
}

export interface ArbitratedHit extends Hit {
  readonly validity: Validity;
}

export interface Drop {
  readonly hit: Hit;
  readonly step: RecallStep;
  readonly reason: string;
}
