import type { Appraisal } from "../appraisal.ts";
import { isVital } from "../profile.ts";
import { isServed, PRIORITY, type Verdict } from "../verdict.ts";

/** How many units served for the same reason keep their place in the queue for the budget. */
const AT_THE_FRONT = 6;
/** Scales a priority so that the rest keep their order, behind the best tastes and ahead of background. */
const BEHIND = 0.1;

/**
 * In a large scope, dozens of firm wishes bear a little on any request, and would spend the budget before the one
 * instruction or taste that fits it best. So the best few of each sort go first. A vital limit never waits.
 */
export function withoutCrowding(verdicts: readonly Verdict[], units: readonly Appraisal[]): readonly Verdict[] {
  if (verdicts.length <= AT_THE_FRONT) return verdicts;
  const queue = verdicts.filter((verdict, at) => {
    if (!isServed(verdict) || verdict.use !== "guidance") return false;
    return !isVital(verdict.hit.memory, (units[at] as Appraisal).profile);
  });
  const counts = new Map<string, number>();
  const waiting = new Set<Verdict>();
  for (const verdict of queue.sort((a, b) => b.priority - a.priority)) {
    const ahead = counts.get(verdict.reason) ?? 0;
    counts.set(verdict.reason, ahead + 1);
    if (ahead >= AT_THE_FRONT) waiting.add(verdict);
  }
  return verdicts.map((verdict) =>
    waiting.has(verdict) ? { ...verdict, priority: PRIORITY.taste + verdict.priority * BEHIND } : verdict,
  );
}
