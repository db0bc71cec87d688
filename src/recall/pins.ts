import { isFirstHand, type Memory } from "../domain/memory.ts";
import type { Timeline, Viewpoint } from "./arbitrate/timeline.ts";
import { ALWAYS, isServed, PRIORITY, type RecallVerdict } from "./calibrate/verdict.ts";
import type { Hit } from "./hit.ts";

/** The pinned memories that still hold. A pin does not pass to what replaces its memory. */
export function pinnedHits(pinned: readonly Memory[], timeline: Timeline, view: Viewpoint): Hit[] {
  return pinned
    .filter((memory) => view.admits(memory) && timeline.validity(memory, view).status !== "superseded")
    .map((memory) => ({ memory, score: 0, signals: { pinned: 1 } }));
}

/** Serves pinned memories whatever the request, and before all else. A pin gives no trust. */
export function withPins(verdicts: readonly RecallVerdict[], pinned: readonly Hit[]): RecallVerdict[] {
  const memories = new Set(pinned.map(({ memory }) => memory));
  return verdicts.map((verdict) => {
    const { memory, validity } = verdict.hit;
    if (!validity.occurrences.some((said) => memories.has(said))) return verdict;
    const always = { ...verdict, priority: PRIORITY.pinned, maxStrictness: ALWAYS, barred: undefined };
    if (isServed(verdict)) return always;
    const isRule = isFirstHand(memory) && (memory.kind === "constraint" || memory.kind === "instruction");
    return {
      ...always,
      reason: "pinned",
      influence: isRule ? "control" : "bound",
      use: isRule ? "guidance" : "evidence",
    };
  });
}
