/** How much a memory counts in an answer, from least to most. */
export const LEVELS = ["ignore", "bound", "control"] as const;
export type Level = (typeof LEVELS)[number];

export type RecallStep = "filter" | "rank" | "expand" | "arbitrate" | "calibrate" | "compile";

/** What became of one memory during a recall. */
export interface TraceEntry {
  readonly id: string;
  readonly text: string;
  readonly score: number;
  /** What each signal gave it. */
  readonly signals: Readonly<Record<string, number>>;
  readonly influence: Level;
  /** Why it was served as it was, or why it was dropped. */
  readonly reason: string;
  readonly droppedAt?: RecallStep;
}
