import { count } from "../../util/count.ts";
import type { DatasetReport } from "../run/evaluate.ts";
import type { Cost, Measurement, Result } from "../run/summarise.ts";
import { STAGES } from "../score/observation.ts";
import { type LatencyPercentiles, sum } from "../score/statistics.ts";

/** A line of a table that has a column for each system. The terminal and the HTML report show the same ones. */
export interface Row<Cell = string> {
  readonly label: string;
  readonly cells: readonly (Cell | undefined)[];
}

export function figureRows({ results }: DatasetReport): Row<Measurement>[] {
  const figures = new Map(results.flatMap((result) => result.figures.map((figure) => [figure.name, figure] as const)));
  return [...figures.values()].map(({ name, lowerIsBetter }) => ({
    label: lowerIsBetter ? `${name} ↓` : name,
    cells: results.map((result) => result.figures.find((figure) => figure.name === name)),
  }));
}

export function interval({ low, high }: Measurement): string {
  return [low, high].map((end) => end.toFixed(2).replace(/^0/, "").replace("1.00", "1")).join("–");
}

export function attributed({ signature }: Result): number {
  return sum(Object.values(signature));
}

/** Reasoning is left out unless a model answered, since a zero would claim more than was tested. */
export function signatureRows({ results }: DatasetReport, answered: boolean): Row[] {
  if (!results.some(attributed)) return [];
  const rows = STAGES.filter((stage) => answered || stage !== "reasoning").map((stage) => ({
    label: `lost at ${stage}`,
    cells: results.map((result) => `${result.signature[stage]} of ${attributed(result)}`),
  }));
  const unjudged = { label: "no verdict from the judge", cells: results.map((result) => String(result.unjudged)) };
  return results.some((result) => result.unjudged > 0) ? [...rows, unjudged] : rows;
}

export function sweepRows({ results }: DatasetReport): Row[] {
  const across = (label: string, cell: (result: Result) => string | undefined): Row => ({
    label,
    cells: results.map(cell),
  });
  const settings = new Set(results.flatMap((result) => result.lean.map((point) => point.strictness)));
  return [
    ...(results[0]?.sweep ?? []).map(({ k }, i) =>
      across(
        `k=${k}: recall, tokens`,
        ({ sweep }) => sweep[i] && `${sweep[i].recall.toFixed(3)}, ${compact(sweep[i].tokens)}`,
      ),
    ),
    ...[...settings].map((strictness, i) =>
      across(
        `strictness ${strictness}: over, under`,
        ({ lean }) => lean[i] && `${lean[i].over.toFixed(3)}, ${lean[i].under.toFixed(3)}`,
      ),
    ),
  ];
}

const COSTS: Readonly<Record<string, (cost: Cost) => number | LatencyPercentiles | undefined>> = {
  "memories stored": (cost) => cost.memories,
  "bytes stored": (cost) => cost.bytes,
  "construction, s": (cost) => cost.constructionSeconds,
  "construction, model calls": (cost) => cost.modelCalls,
  "construction, model tokens": (cost) => cost.modelTokens,
  "store p50, p95, ms": (cost) => cost.store,
  "retrieve p50, p95, ms": (cost) => cost.retrieve,
  "serve p50, p95, ms": (cost) => cost.serve,
  "tokens served": (cost) => cost.servedTokens,
  "tokens to answer": (cost) => cost.answerTokens,
};

export function costRows({ results }: DatasetReport): Row[] {
  return Object.entries(COSTS)
    .map(([label, pick]) => ({
      label,
      cells: results.map(({ cost }) => {
        const value = pick(cost);
        if (typeof value === "object") return `${compact(value.p50)}, ${compact(value.p95)}`;
        return value === undefined ? undefined : compact(value);
      }),
    }))
    .filter((row) => row.cells.some(Boolean));
}

const LARGE = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SMALL = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export function compact(value: number): string {
  return (value < 1 ? SMALL : LARGE).format(value);
}

export function sizeOf({ questions, stores }: DatasetReport): string {
  return `${count(questions, "question")}, ${count(stores, "store")}`;
}
