import type { DatasetReport, Report } from "../run/evaluate.ts";
import type { Result } from "../run/summarise.ts";
import { STAGES, type Stage } from "../score/observation.ts";
import { colourOf, dotChart, type Key, lineChart, stackChart } from "./charts.ts";
import type { Markup } from "./markup.ts";
import { attributed, figureRows } from "./rows.ts";

export const STAGE_COLOURS: Readonly<Record<Stage | "passed", string>> = {
  passed: "#4d8b74",
  storage: "#a8322d",
  summary: "#7a5195",
  retrieval: "#c2701c",
  reasoning: "#4a6fa5",
};

function keyOf({ system }: Result, position: number): Key {
  return { name: system, colour: colourOf(position) };
}

function figureOf({ figures }: Result, name: string): number | undefined {
  return figures.find((figure) => figure.name === name)?.value;
}

/** The leading figures of every data set. */
export function overviewPlot({ systems, datasets }: Report, figuresEach: number): Markup {
  const keys = systems.map(({ name }, i) => ({ name, colour: colourOf(i) }));
  const rows = datasets.flatMap((dataset) =>
    figureRows(dataset)
      .slice(0, figuresEach)
      .map((row) => ({ ...row, label: datasets.length > 1 ? `${dataset.name}: ${row.label}` : row.label })),
  );
  return dotChart("Each system's figures, with 95% confidence intervals", keys, rows);
}

export function signaturePlot({ results }: DatasetReport, answered: boolean): Markup | undefined {
  if (!results.some(attributed)) return undefined;
  const parts = ["passed" as const, ...STAGES.filter((stage) => answered || stage !== "reasoning")];
  return stackChart(
    "The stage at which each question first failed",
    parts.map((name) => ({ name, colour: STAGE_COLOURS[name] })),
    results.map(({ system, signature }) => ({ label: system, counts: parts.map((part) => signature[part]) })),
  );
}

export function tokensPlot({ results }: DatasetReport): Markup | undefined {
  const series = results.map((result, i) => {
    const served = figureOf(result, "served");
    return {
      ...keyOf(result, i),
      line: result.sweep.map(({ k, recall, tokens }) => ({ x: tokens, y: recall, label: `k=${k}` })),
      ring: served === undefined ? undefined : { x: result.cost.servedTokens, y: served, label: "served" },
    };
  });
  // A system that returns nothing has no place on a logarithmic axis.
  const shown = series.filter(({ line }) => line.some(({ x }) => x > 0));
  if (shown.length === 0) return undefined;
  return lineChart("Recall against tokens", shown, { x: "tokens for a question", y: "recall", logarithmic: true });
}

export function leanPlot({ results }: DatasetReport): Markup | undefined {
  const series = results.flatMap((result, i) => {
    const [over, under] = [figureOf(result, "over-use"), figureOf(result, "under-use")];
    if (over === undefined || under === undefined) return [];
    const line = result.lean.map((point) => ({ x: point.under, y: point.over, label: String(point.strictness) }));
    return [{ ...keyOf(result, i), line, ring: { x: under, y: over, label: "default" } }];
  });
  if (series.length === 0) return undefined;
  return lineChart("Over-use against under-use", series, { x: "under-use", y: "over-use", labelPoints: true });
}
