import { readFileSync } from "node:fs";
import type { DatasetReport, Report } from "../run/evaluate.ts";
import type { Measurement } from "../run/summarise.ts";
import { colourOf } from "./charts.ts";
import { Markup, markup } from "./markup.ts";
import { missesOf } from "./misses.ts";
import { leanPlot, overviewPlot, signaturePlot, tokensPlot } from "./plots.ts";
import { costRows, figureRows, interval, type Row, signatureRows, sizeOf, sweepRows } from "./rows.ts";

/** The report as one page that needs no script and no network. */
export function htmlReport(report: Report): string {
  const { settings, systems, datasets } = report;
  const style = new Markup(readFileSync(new URL("../../../assets/lab/report.css", import.meta.url), "utf8"));
  const answered = settings.answerer !== undefined;
  const scope = answered
    ? `“answered” counts replies by ${settings.answerer}, judged by ${settings.judge}. The other figures measure evidence retrieved.`
    : "These figures measure evidence retrieved, not answers.";
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>memvouch lab: ${datasets.map(({ name }) => name).join(", ")}</title><style>${style}</style></head><body>
<header><h1>memvouch lab</h1>
<p class="note">${scope} k is ${settings.k}, and the budget ${settings.budgetTokens} tokens.
Ranges are 95% confidence intervals; ↓ marks a figure that should be low.</p>
<nav>${datasets.length > 1 && datasets.map(({ name }, i) => markup`<a href="#set-${i}">${name}</a>`)}</nav></header>
<main><section><h2>Overview</h2>
<dl>${systems.map(({ name, setup }, i) => markup`<dt>${dot(i)}${name}</dt><dd>${setup}</dd>`)}</dl>
${overviewPlot(report, datasets.length > 2 ? 2 : 5)}</section>
${datasets.map((dataset, i) => sectionOf(dataset, i, answered))}</main></body></html>
`.text;
}

function dot(position: number): Markup {
  return markup`<span class="dot" style="background:${colourOf(position)}"></span>`;
}

function sectionOf(dataset: DatasetReport, position: number, answered: boolean): Markup {
  const plot = (title: string, caption: string, chart: Markup | undefined): Markup | undefined =>
    chart && markup`<div><h3>${title}</h3><p class="note">${caption}</p>${chart}</div>`;
  const folded = (title: string, rows: readonly Row[]): Markup | false =>
    rows.length > 0 && markup`<details><summary>${title}</summary>${tableOf(dataset, rows)}</details>`;
  return markup`<section id="set-${position}"><h2>${dataset.name} <small>${sizeOf(dataset)}</small></h2>
<p class="note">${dataset.note}</p>${tableOf(dataset, figureRows(dataset).map(withBestMarked))}
<div class="plots">
${plot("Failure signature", "Where a wanted fact was first lost on its way to the model.", signaturePlot(dataset, answered))}
${plot("Quality against tokens", "Lines follow k. Rings are what each system serves.", tokensPlot(dataset))}
${plot("Over-use against under-use", "Lower left is best. Lines follow strictness; rings are defaults.", leanPlot(dataset))}
</div>
${folded("By category", categoryRows(dataset))}
${folded("The charts in numbers", [...signatureRows(dataset, answered), ...sweepRows(dataset)])}
<h3>Cost</h3><p class="note">Times leave out whatever a cache of embeddings saved. Calls and tokens do not.</p>
${tableOf(dataset, costRows(dataset))}
<h3>Misses</h3>${dataset.results.map(missesOf)}</section>`;
}

function tableOf({ results }: DatasetReport, rows: readonly Row<Markup | string>[]): Markup {
  const head = results.map(({ system }, i) => markup`<th scope="col">${dot(i)}${system}</th>`);
  const body = rows.map(
    ({ label, cells }) =>
      markup`<tr><th scope="row">${label}</th>${cells.map((cell) => markup`<td>${cell ?? "–"}</td>`)}</tr>`,
  );
  return markup`<div class="scroll"><table><thead><tr><td></td>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function withBestMarked({ label, cells }: Row<Measurement>): Row<Markup> {
  const merit = (cell: Measurement): number => (cell.lowerIsBetter ? -cell.value : cell.value);
  const merits = cells.flatMap((cell) => (cell ? [merit(cell)] : []));
  const isBest = (cell: Measurement): boolean =>
    merit(cell) === Math.max(...merits) && merit(cell) > Math.min(...merits);
  return {
    label,
    cells: cells.map(
      (cell) =>
        cell &&
        markup`<span class="${isBest(cell) && "best"}">${cell.value.toFixed(3)}</span> <small>${interval(cell)}</small>`,
    ),
  };
}

function categoryRows({ results }: DatasetReport): Row[] {
  const categories = Object.entries(results[0]?.categories ?? {});
  if (categories.length < 2) return [];
  return categories.flatMap(([category, figures]) =>
    Object.keys(figures).map((figure) => ({
      label: `${category}: ${figure}`,
      cells: results.map((result) => result.categories[category]?.[figure]?.toFixed(3)),
    })),
  );
}
