import type { Statement } from "../read/statement.ts";
import { judgeAssignments } from "./assignments.ts";
import { judgeClaims, judgeLoss } from "./claims.ts";
import { judgeDeparture, judgeDiscard } from "./endings.ts";
import { judgeFigures } from "./figures.ts";
import { judgeRestatement, judgeShift } from "./shifts.ts";
import { judgeTastes } from "./tastes.ts";
import { judgeValues } from "./values.ts";
import type { Verdict } from "./verdict.ts";

/**
 * How a later statement bears on an earlier one. `closeness` is the cosine of their vectors, where the embedder's
 * scale is known.
 */
export function judge(older: Statement, newer: Statement, closeness?: number): Verdict | undefined {
  const found: Verdict[] = [];
  const keep = (verdicts: readonly (Verdict | undefined)[]): boolean => {
    found.push(...verdicts.filter((verdict) => verdict !== undefined));
    return verdicts.some((verdict) => verdict?.relation === "replaces");
  };
  const retiredClauses = [
    ...older.values.filter((value) =>
      keep([
        ...newer.values.map((next) => judgeValues(value, next)),
        ...newer.claims.map((next) => judgeLoss(value, next)),
      ]),
    ),
    ...older.assignments.filter((assignment) =>
      keep([
        ...newer.assignments.map((next) => judgeAssignments(assignment, next)),
        ...newer.claims.map((next) => judgeDeparture(assignment, next) ?? judgeDiscard(assignment, next)),
      ]),
    ),
  ].map(({ clause }) => clause);
  const retired = older.claims.filter((claim) => keep(newer.claims.map((next) => judgeClaims(claim, next))));
  const restated = found.length === 0 ? judgeRestatement(older, newer) : undefined;
  if (restated) return restated;
  const replacement = found.find(({ relation }) => relation === "replaces");
  if (!replacement)
    return (
      found[0] ??
      (older.leaning && newer.leaning && judgeTastes(older.leaning, newer.leaning, closeness)) ??
      judgeFigures(older, newer, closeness) ??
      judgeShift(older, newer, closeness)
    );

  // Retiring "allergic to nuts and shellfish" for the nuts would lose the shellfish.
  const reversed = retired.filter(({ implied }) => implied).map(({ clause }) => clause);
  const survives = older.claims.some(
    (claim) =>
      !claim.aside &&
      !claim.implied &&
      claim.relation !== "deed" &&
      claim.holds === (retired[0]?.holds ?? true) &&
      !retired.includes(claim) &&
      ![...retiredClauses, ...reversed].includes(claim.clause),
  );
  return survives ? { relation: "disputes", reason: `${replacement.reason}, for a part of it` } : replacement;
}
