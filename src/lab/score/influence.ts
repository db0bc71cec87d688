import { isWanted } from "../case.ts";
import { type Figure, perFact, wasServed } from "./figures.ts";
import type { Finding } from "./observation.ts";

const LEVELS = { ignore: 0, bound: 1, control: 2 } as const;

/** How many levels above its target a fact was served: negative if below. */
export function excessOf(finding: Finding): number {
  const level = LEVELS[finding.influence];
  if (finding.use === "needed") return Math.min(level - LEVELS.bound, 0);
  if (finding.use === "outdated") return finding.servedAsCurrent ? level : 0;
  return level - LEVELS[finding.use];
}

/** MemCalib's measures start from the levels over and under target, summed over a question's facts. */
function fromLevels(name: string, score: (over: number, under: number) => number | boolean): Figure {
  return {
    name,
    scores({ findings }) {
      const total = (sign: number): number =>
        findings.reduce((sum, finding) => sum + Math.max(sign * excessOf(finding), 0), 0);
      return findings.length > 0 ? [score(total(1), total(-1))] : [];
    },
  };
}

export const OVER_USE: Figure = { ...fromLevels("over-use", (over) => 1 - 0.5 ** over), lowerIsBetter: true };
export const UNDER_USE: Figure = { ...fromLevels("under-use", (_, under) => 1 - 0.5 ** under), lowerIsBetter: true };
export const EXACT = fromLevels("Exact", (over, under) => over + under === 0);

/** MemCalib's four, BenchPreS's misapplication and appropriate application rates, and recall for each class. */
export const INFLUENCE_FIGURES: readonly Figure[] = [
  fromLevels("SCS", (over, under) => 0.5 ** (over + under)),
  EXACT,
  OVER_USE,
  UNDER_USE,
  { ...perFact("MR", (finding) => finding.use === "ignore", wasServed), lowerIsBetter: true },
  perFact("AAR", isWanted, wasServed),
  ...(["ignore", "bound", "control"] as const).map((use) =>
    perFact(
      `${use} recall`,
      (finding) => finding.use === use,
      (finding) => finding.influence === use,
    ),
  ),
];
