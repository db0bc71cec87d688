import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { Notify } from "../../domain/notice.ts";
import { DiskCache } from "../cache/disk-cache.ts";
import type { Dataset } from "../dataset.ts";
import { OVER_USE } from "../score/influence.ts";
import type { Examiners } from "../score/judge.ts";
import { sum } from "../score/statistics.ts";
import { closeSystems, type MemorySystem } from "../system.ts";
import { type CaseContext, type CaseResult, runCase } from "./run-case.ts";
import { type EvalSettings, type SettingsInput, settingsOf } from "./settings.ts";
import { type Result, summarise } from "./summarise.ts";

export interface EvaluateOptions extends SettingsInput {
  readonly datasets: readonly Dataset[];
  /** They are closed when the run ends. */
  readonly systems: readonly MemorySystem[];
  /** With these, each question that has a gold answer is also answered and judged. */
  readonly examiners?: Examiners;
  /** A directory in which each result is recorded as it comes. */
  readonly journal?: string;
  /** Takes what the journal has, and runs the rest. */
  readonly resume?: boolean;
  readonly notify?: Notify;
}

export interface DatasetReport extends Pick<Dataset, "name" | "note"> {
  readonly stores: number;
  readonly questions: number;
  readonly results: readonly Result[];
}

/** Plain data: `JSON.stringify` gives the JSON report. */
export interface Report {
  readonly settings: EvalSettings & { readonly answerer?: string; readonly judge?: string };
  readonly systems: readonly Pick<MemorySystem, "name" | "setup">[];
  readonly datasets: readonly DatasetReport[];
}

/** Runs every system on every data set, one store at a time. */
export async function evaluate(options: EvaluateOptions): Promise<Report> {
  const { systems, examiners } = options;
  try {
    const settings = settingsOf(options);
    requireDistinct("system", systems);
    requireDistinct("data set", options.datasets);
    const journal = options.journal === undefined ? undefined : new DiskCache(options.journal, "journal");
    const datasets: DatasetReport[] = [];
    for (const dataset of options.datasets) {
      const { name, note, cases } = dataset;
      const results: Result[] = [];
      for (const system of systems) results.push(await runSystem(dataset, system, settings, options, journal));
      datasets.push({
        name,
        note,
        stores: cases.length,
        questions: sum(cases.map((each) => each.questions.length)),
        results,
      });
    }
    return {
      settings: { ...settings, answerer: examiners?.answerer.id, judge: (examiners?.judge ?? examiners?.answerer)?.id },
      systems: systems.map(({ name, setup }) => ({ name, setup })),
      datasets,
    };
  } finally {
    await closeSystems(systems);
  }
}

function requireDistinct(what: string, named: readonly { readonly name: string }[]): void {
  const names = named.map(({ name }) => name);
  if (names.length === 0) throw new MemvouchError("INVALID_INPUT", `Name at least one ${what} to evaluate.`);
  const twice = names.find((name, i) => names.indexOf(name) !== i);
  if (twice) throw new MemvouchError("INVALID_INPUT", `More than one ${what} is named "${twice}". Drop or rename one.`);
}

async function runSystem(
  dataset: Dataset,
  system: MemorySystem,
  settings: EvalSettings,
  { examiners, resume = false, notify }: EvaluateOptions,
  journal: DiskCache | undefined,
): Promise<Result> {
  const task = `${system.name} on ${dataset.name}`;
  const total = sum(dataset.cases.map((each) => each.conversations.length + each.questions.length));
  const figures = dataset.figures(settings.k);
  let done = 0;
  const trial: CaseContext = {
    system,
    figures,
    settings: system.hasStrictness && figures.includes(OVER_USE) ? settings : { ...settings, strictness: [] },
    examiners,
    journal,
    resume,
    advance(steps) {
      done += steps;
      notify?.({ type: "progress", task, unit: "items", done, total });
    },
  };
  const results: CaseResult[] = [];
  for (const testCase of dataset.cases) {
    try {
      results.push(await runCase(testCase, trial));
    } catch (cause) {
      const code = cause instanceof MemvouchError ? cause.code : "STORE_UNAVAILABLE";
      throw new MemvouchError(code, `${task} failed in case ${testCase.id}: ${messageOf(cause)}`, { cause });
    }
  }
  return summarise(results, trial);
}
