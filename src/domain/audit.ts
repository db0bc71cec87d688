import type { Access } from "./access.ts";
import type { Influence } from "./item.ts";
import type { Instant } from "./time.ts";
import type { RecallStep } from "./trace.ts";

interface Weighed {
  readonly id: string;
  /** The highest strictness at which it would have been served. Feedback is fitted against this. */
  readonly servedUpTo?: number;
}

/** One search or recall: what was served, to whom, and under which policy. */
export interface Run extends Access {
  readonly id: string;
  readonly at: Instant;
  readonly action: "search" | "recall";
  readonly policy: string;
  /** How far the ledger had been built into memory. */
  readonly seq: number;
  /** The subject that read through a grant. */
  readonly grantee?: string;
  readonly served: readonly (Weighed & { readonly influence?: Influence })[];
  /** The parts that can hold people's words. Any erasure in the scope removes them from all its runs. */
  readonly words?: {
    readonly query?: string;
    readonly dropped: readonly (Weighed & { readonly step: RecallStep; readonly reason: string })[];
  };
}

/** How often and how lately a memory was served. It decides what stays near to hand, and never what is trusted. */
export interface MemoryUsage {
  readonly memory: string;
  readonly uses: number;
  readonly usedAt: Instant;
}
