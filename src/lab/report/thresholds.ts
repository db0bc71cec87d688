import { MemvouchError } from "../../domain/errors.ts";
import type { Dataset } from "../dataset.ts";
import type { Report } from "../run/evaluate.ts";

export interface Threshold {
  /** Every data set that has the figure, by default. */
  readonly dataset?: string;
  readonly figure: string;
  readonly bound: "min" | "max";
  readonly value: number;
}

/** So that "update wins" can be typed as update-wins. */
function sameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replaceAll(" ", "-");
  return plain(a) === plain(b);
}

/** Reads `[SET:]FIGURE=VALUE`, and refuses at once a figure that the run would not measure. */
export function parseThreshold(
  text: string,
  bound: Threshold["bound"],
  datasets: readonly Dataset[],
  k: number,
): Threshold {
  const [, dataset, figure, number] = /^(?:([^:]+):)?([^:=]+)=(\d+(?:\.\d+)?|\.\d+)$/.exec(text.trim()) ?? [];
  const value = Number(number);
  if (!figure || value > 1) {
    const form = "[SET:]FIGURE=VALUE with a value from 0 to 1, such as recall@10=0.8";
    throw new MemvouchError("INVALID_INPUT", `Cannot read the threshold "${text}". Write ${form}.`);
  }
  const chosen = datasets.filter(({ name }) => dataset === undefined || name === dataset);
  if (chosen.length === 0) {
    const names = datasets.map(({ name }) => name).join(", ");
    throw new MemvouchError("INVALID_INPUT", `The threshold "${text}" names no data set of this run: ${names}.`);
  }
  const known = [...new Set(chosen.flatMap((each) => each.figures(k).map(({ name }) => name))), "answered"];
  const name = known.find((each) => sameName(each, figure));
  if (name) return { dataset, figure: name, bound, value };
  throw new MemvouchError("INVALID_INPUT", `The threshold "${text}" names no figure of this run: ${known.join(", ")}.`);
}

/**
 * A sentence for each threshold that the report's first system fails. A figure that was not measured counts as failing.
 */
export function breaches(report: Report, thresholds: readonly Threshold[]): string[] {
  return thresholds.flatMap(({ dataset, figure, bound, value }) => {
    const measured = report.datasets
      .filter(({ name }) => dataset === undefined || name === dataset)
      .flatMap(({ name, results: [first] }) =>
        (first?.figures ?? [])
          .filter((each) => each.name === figure)
          .map((each) => ({ ...each, where: `${first?.system} on ${name}` })),
      );
    if (measured.length === 0) return [`No question measured ${figure}, so its threshold cannot be met.`];
    // A mean of thirds or tenths may fall a rounding error short of the threshold that it equals.
    const margin = (actual: number): number => (bound === "min" ? actual - value : value - actual) + 1e-9;
    const side = bound === "min" ? "below the minimum" : "above the maximum";
    return measured
      .filter((each) => margin(each.value) < 0)
      .map((each) => `${each.where}: ${figure} is ${each.value.toFixed(3)}, ${side} of ${value}.`);
  });
}
