import type { DatasetReport, Report } from "../run/evaluate.ts";
import { costRows, figureRows, interval, type Row, signatureRows, sizeOf, sweepRows } from "./rows.ts";

/** The report for a terminal: a table for each data set, with a column for each system. */
export function textReport(report: Report): string {
  const answered = report.settings.answerer !== undefined;
  const tables = report.datasets.map((dataset) => tableOf(dataset, answered));
  const scope = answered
    ? `"answered" is by ${report.settings.answerer}, judged by ${report.settings.judge}; the rest measure evidence retrieved.`
    : "These figures measure evidence retrieved, not answers.";
  const setups = report.systems.flatMap(({ name, setup }) => (setup ? [`${name}: ${setup}`] : []));
  const notes = [`Ranges are 95% confidence intervals. ${scope}`, ...setups];
  return [...tables, notes.map(printable).join("\n")].join("\n\n");
}

function tableOf(dataset: DatasetReport, answered: boolean): string {
  const figures = figureRows(dataset).map(({ label, cells }) => ({
    label,
    cells: cells.map((cell) => cell && `${cell.value.toFixed(3)} ${interval(cell)}`),
  }));
  const heading: Row = { label: sizeOf(dataset), cells: dataset.results.map(({ system }) => system) };
  const groups = [[heading], figures, signatureRows(dataset, answered), sweepRows(dataset), costRows(dataset)]
    .filter((rows) => rows.length > 0)
    .map((rows) => rows.map(({ label, cells }) => [label, ...cells].map((cell) => printable(cell ?? "–"))));
  const lines = groups.flat();
  const widths = (lines[0] ?? []).map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)));
  const rule = widths.map((width) => "─".repeat(width)).join("───");
  const layOut = (line: readonly string[]): string =>
    line
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("   ")
      .trimEnd();
  const title = printable(dataset.note ? `${dataset.name}: ${dataset.note}` : dataset.name);
  return `${title}\n\n${groups.map((group) => group.map(layOut).join("\n")).join(`\n${rule}\n`)}`;
}

/** Names come from users' files and other programs, and must not drive the terminal. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");
}
