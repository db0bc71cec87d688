import { LIMITS, MemvouchError, type ScopedMemory } from "../../index.ts";
import { firstItems } from "../pages.ts";
import type { Attempt } from "./attempts.ts";

/** Runs a past attempt's task again, with these procedures in the prompt, and says whether it succeeded. */
export type Evaluator = (attempt: Attempt, procedures: readonly string[]) => boolean | Promise<boolean>;

export interface Replay {
  readonly promoted: boolean;
  readonly replayed: number;
  /** Ids of past failures that still fail without the procedure, and pass with it. */
  readonly fixed: readonly string[];
  /** Ids of attempts that fail with it, though they pass without it or are known to have worked. */
  readonly regressed: readonly string[];
}

/** Promotes a held procedure if it fixes a past failure and breaks nothing. If the evaluator throws, nothing changes. */
export async function replayProcedure(
  scope: ScopedMemory,
  id: string,
  attempts: readonly Attempt[],
  evaluate: Evaluator,
): Promise<Replay> {
  const candidate = await scope.get(id);
  if (candidate?.kind !== "procedure" || candidate.status !== "held") {
    throw new MemvouchError("NOT_FOUND", `No procedure ${JSON.stringify(id)} is waiting. Propose one first.`);
  }
  const current = await firstItems(LIMITS.pageSize, (page) =>
    scope.list({ ...page, kinds: ["procedure"], statuses: ["current"], shelves: ["active"] }),
  );
  const known = current.map(({ text }) => text);
  const passes = async (attempt: Attempt, procedures: readonly string[]): Promise<boolean> => {
    const result: unknown = await evaluate(structuredClone(attempt), procedures);
    if (typeof result === "boolean") return result;
    throw new MemvouchError(
      "INVALID_INPUT",
      `The evaluator gave a value of type ${typeof result}. Return true or false.`,
    );
  };

  const fixed: string[] = [];
  const regressed: string[] = [];
  for (const attempt of attempts) {
    const before = await passes(attempt, known);
    const after = await passes(attempt, [...known, candidate.text]);
    if (after && !before && attempt.verdict === "failed") fixed.push(attempt.id);
    if (!after && (before || attempt.verdict === "worked")) regressed.push(attempt.id);
  }
  const promoted = fixed.length > 0 && regressed.length === 0;
  if (promoted) {
    const note = `Replayed ${attempts.length} attempts. None regressed. Fixed: ${fixed.slice(0, 200).join(", ")}.`;
    await scope.review.approve(id, { reviewer: "replay", note });
  }
  return { promoted, replayed: attempts.length, fixed, regressed };
}
