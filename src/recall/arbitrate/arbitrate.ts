import type { Query } from "../../domain/query.ts";
import type { ArbitratedHit, Drop, Hit } from "../hit.ts";
import { heldFrom, type Timeline } from "./timeline.ts";

export interface Arbitration {
  readonly kept: ArbitratedHit[];
  readonly dropped: Drop[];
}

/** Decides between the versions of what the hits state. */
export function arbitrate(
  hits: readonly Hit[],
  query: Query,
  timeline: Timeline,
  purpose: "search" | "recall",
): Arbitration {
  const kept: ArbitratedHit[] = [];
  const dropped: Drop[] = [];
  const seen = new Set<string>();
  for (const hit of hits) {
    const standing = timeline.standing(hit.memory, query);
    const drop = (reason: string): number => dropped.push({ hit, step: "arbitrate", reason });
    if (heldFrom(hit.memory) > (query.asOf ?? Infinity)) drop("did not hold yet");
    else if (seen.has(standing.occurrences[0].id)) drop("repeats a better match");
    else if (standing.status === "superseded" && purpose === "recall") drop("superseded");
    else {
      seen.add(standing.occurrences[0].id);
      kept.push({ ...hit, standing });
    }
  }
  return { kept, dropped };
}
