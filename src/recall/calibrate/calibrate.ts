import type { ArbitratedHit } from "../hit.ts";
import type { Verdict } from "./verdict.ts";

export const DEFAULT_STRICTNESS = 0.5;

/** Gives each unit its influence on the answer, with the reason. */
export function calibrate(hits: readonly ArbitratedHit[], strictness: number): Verdict[] {
  const best = Math.max(0, ...hits.map((hit) => hit.score));
  return hits.map((hit) => {
    const { kind } = hit.memory;
    const verdict = { hit, priority: hit.score };
    if (hit.score < best * strictness) {
      return { ...verdict, influence: "ignore", use: "evidence", reason: "far weaker than the best match" };
    }
    if (kind === "constraint" || kind === "instruction") {
      return { ...verdict, influence: "control", use: "guidance", reason: `a matching ${kind}` };
    }
    const use = kind === "preference" ? "guidance" : "evidence";
    return { ...verdict, influence: "bound", use, reason: "matches the request" };
  });
}
