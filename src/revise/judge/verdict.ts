import type { Manner } from "../read/statement.ts";
import { sameOwner } from "../read/statement.ts";

/** How a later claim or value bears on an earlier one. Reasons are stored, so they never quote a memory. */
export interface Verdict {
  readonly relation: "replaces" | "disputes";
  readonly reason: string;
}

/** A replacement if the finding is sure and nothing in how it was put leaves doubt, and otherwise a dispute. */
export function verdict(older: Manner, newer: Manner, sure: boolean, finding: string): Verdict | undefined {
  const owner = sameOwner(older.owner, newer.owner);
  if (owner === "no" || (owner === "maybe" && !newer.changed)) return undefined;
  return sure && owner === "yes" && !newer.hedged
    ? { relation: "replaces", reason: finding }
    : { relation: "disputes", reason: `possibly ${finding}` };
}
