import type { Influence } from "../../domain/item.ts";
import type { ArbitratedHit } from "../hit.ts";

/** What a memory is served as: something to act on, or a record of what was said. */
export type Use = "guidance" | "evidence";

/** How much one unit should sway the answer to one request. */
export interface Verdict {
  readonly hit: ArbitratedHit;
  readonly influence: Influence | "ignore";
  readonly use: Use;
  readonly reason: string;
  /** Higher goes first when the budget is short. */
  readonly priority: number;
}

export interface Served extends Verdict {
  readonly influence: Influence;
}

export function isServed(verdict: Verdict): verdict is Served {
  return verdict.influence !== "ignore";
}
