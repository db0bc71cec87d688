import { expect, test } from "vitest";
import { bm25, bundled, evaluate, htmlReport, memvouch, noMemory, textReport } from "../../src/lab/index.ts";
import { breaches, parseThreshold } from "../../src/lab/report/thresholds.ts";
import { plainSystem, written } from "./support.ts";

test("the page has each chart and every miss, and needs no network", async () => {
  const systems = [await memvouch({ embedder: false }), bm25(), noMemory()];
  const report = await evaluate({ datasets: [bundled("sample"), bundled("influence")], systems, strictness: [0, 1] });
  const page = htmlReport(report);
  for (const chart of ["The stage at which", "Recall against tokens", "Over-use against under-use"]) {
    expect(page).toContain(`aria-label="${chart}`);
  }
  const misses = report.datasets.flatMap(({ results }) => results.flatMap((result) => result.misses));
  expect(page.match(/class="miss"/g)).toHaveLength(misses.length);
  expect(page).not.toMatch(/NaN|undefined|Infinity|<script|src=|href="http/);
  expect(textReport(report)).toMatch(/^lost at storage +0 of 24 +0 of 24 +24 of 24$/m);
});

test("users' text stays text on the page and in the terminal", async () => {
  const hostile = '</pre><img src=x onerror="alert(1)">\u001b[2J';
  const questions = [{ text: hostile, category: hostile, answer: hostile, ignore: hostile }];
  const dataset = written({
    name: hostile,
    note: hostile,
    cases: [{ id: hostile, conversations: [{ messages: [hostile] }], questions }],
  });
  const report = await evaluate({
    datasets: [dataset],
    systems: [{ ...plainSystem(), name: hostile, setup: hostile }],
  });
  expect(htmlReport(report)).toContain("&#60;img");
  expect(htmlReport(report)).not.toContain("<img");
  expect(textReport(report)).not.toContain("\u001b");
});

test("thresholds gate the first system, and one that was not measured fails", async () => {
  const datasets = [bundled("sample")];
  const report = await evaluate({ datasets, systems: [noMemory(), plainSystem()] });
  const check = (text: string, bound: "min" | "max" = "min") =>
    breaches(report, [parseThreshold(text, bound, datasets, 10)]);
  expect([...check("withheld=1"), ...check("sample:Update-Wins=0")]).toEqual([]);
  expect(check("recall@10=.5")).toEqual(["none on sample: recall@10 is 0.000, below the minimum of 0.5."]);
  expect(check("withheld=0.5", "max")).toEqual(["none on sample: withheld is 1.000, above the maximum of 0.5."]);
  expect(check("answered=0.5")).toEqual(["No question measured answered, so its threshold cannot be met."]);
  expect(() => check("recall@5=0.5")).toThrow("names no figure of this run: recall@10, all@10");
  expect(() => check("locomo:served=0.5")).toThrow("names no data set");
  expect(() => check("served=80")).toThrow("a value from 0 to 1");
});
