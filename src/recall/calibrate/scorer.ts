import { readFileSync } from "node:fs";
import { assetPath } from "../../package/paths.ts";
import type { Measured } from "./signals.ts";

/** A network with one small hidden layer. training/recall/fit-scorers.ts fits it. */
export interface Scorer {
  readonly signals: readonly string[];
  /** For each hidden unit, a weight for each signal and then its bias. */
  readonly hidden: readonly (readonly number[])[];
  /** A weight for each hidden unit, then one for each signal, and then the bias. */
  readonly output: readonly number[];
}

export type Scorers = Readonly<Record<"byVector" | "byWords", Scorer>>;

export const SCORERS_FILE = "recall/scorers.json";

let shipped: Scorers | undefined;

/** The log odds that a good answer to the request needs the memory. */
export function needOf({ byVector, signals }: Measured): number {
  shipped ??= JSON.parse(readFileSync(assetPath(SCORERS_FILE), "utf8")) as Scorers;
  const scorer = shipped[byVector ? "byVector" : "byWords"];
  return logOddsFrom(
    scorer,
    scorer.signals.map((name) => signals[name] ?? byVector?.[name] ?? 0),
  );
}

export function logOddsFrom({ hidden, output }: Scorer, values: readonly number[]): number {
  return weightedSum(output, [...hidden.map((weights) => Math.tanh(weightedSum(weights, values))), ...values]);
}

export function weightedSum(weights: readonly number[], values: readonly number[]): number {
  let sum = weights[values.length] as number;
  for (let at = 0; at < values.length; at++) sum += (weights[at] as number) * (values[at] as number);
  return sum;
}
