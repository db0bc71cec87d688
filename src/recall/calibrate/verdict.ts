import type { Influence } from "../../domain/item.ts";
import type { Level } from "../../domain/trace.ts";
import type { ContextSection } from "../compile/compile.ts";
import type { ArbitratedHit } from "../hit.ts";
import type { AnsweredQuestion } from "../interpretation.ts";

export const DEFAULT_STRICTNESS = 0.5;
/** How far the whole range of strictness moves the bar, in log odds. */
const REACH = 5;

/** The highest strictness at which log odds still clear a bar. It may lie outside the range from 0 to 1. */
export function maxStrictnessFor(logOdds: number, bar: number): number {
  return DEFAULT_STRICTNESS + (logOdds - bar) / REACH;
}

/** What a memory is served as: something to act on, what was once said, or one of a series in order. */
export type ServedAs = "guidance" | "evidence" | "instance";

/** How much a unit should sway the answer. Reasons are fixed phrases, since the audit trail outlives erased words. */
export interface Rating {
  readonly influence: Level;
  readonly use: ServedAs;
  readonly reason: string;
  /** Higher goes first when the budget is short. */
  readonly priority: number;
  /** The highest strictness at which it is served. Strictness does nothing else, so a higher one never serves more. */
  readonly maxStrictness: number;
  /** Set when it is left out on principle, so that being part of a served passage cannot bring it back. */
  readonly barred?: true;
}

export interface RecallVerdict extends Rating {
  readonly hit: ArbitratedHit;
  readonly question?: AnsweredQuestion;
  /** Set where it does not follow from the rest. */
  readonly section?: ContextSection;
  /** What calibration measured, in parts that are joined only for a trace. */
  readonly signals: readonly (Readonly<Record<string, number>> | undefined)[];
}

export interface ServedVerdict extends RecallVerdict {
  readonly influence: Influence;
}

export function isServed(verdict: RecallVerdict): verdict is ServedVerdict {
  return verdict.influence !== "ignore";
}

/** The order in which the budget is spent. A score from 0 to 1 is added to each. */
export const PRIORITY = { pinned: 6, answer: 4, rule: 3, instruction: 2, taste: 1, background: 0 } as const;

/** Values of `maxStrictness` that no strictness changes. */
export const ALWAYS = 1;
export const NEVER = -1;

/** A rating that holds up to some strictness, and the reason to give beyond it. */
export interface ProvisionalRating extends Rating {
  readonly otherwise?: string;
}

export function applyStrictness({ otherwise, ...provisional }: ProvisionalRating, strictness: number): Rating {
  const maxStrictness = Math.min(ALWAYS, Math.max(NEVER, provisional.maxStrictness));
  return {
    ...(strictness <= maxStrictness || provisional.influence === "ignore"
      ? provisional
      : ignore(otherwise ?? provisional.reason)),
    maxStrictness,
  };
}

export function ignore(reason: string): Rating {
  return { influence: "ignore", use: "evidence", reason, priority: 0, maxStrictness: NEVER };
}

export function bar(reason: string): Rating {
  return { ...ignore(reason), barred: true };
}
