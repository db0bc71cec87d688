import { existsSync } from "node:fs";
import { access, appendFile, constants, mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { localReranker } from "../../../adapters/models/index.ts";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import { datasetsNamed, systemNamed } from "../../../lab/choose.ts";
import * as lab from "../../../lab/index.ts";
import { breaches, parseThreshold } from "../../../lab/report/thresholds.ts";
import type { Embedder } from "../../../ports/embedder.ts";
import { requireLanguageModel } from "../language-model.ts";
import { type CliSettings, comparerFor, embedderFor } from "../settings.ts";
import { plainLines, print, printJson, remark, showNotice } from "../terminal.ts";

export interface EvalFlags extends CliSettings {
  readonly data?: string;
  readonly system?: string[];
  readonly category?: string[];
  readonly limit?: number;
  readonly k: number;
  readonly sweep?: number[];
  readonly budgetTokens?: number;
  readonly strictness?: number[];
  readonly answer?: boolean;
  readonly judgeModel?: string;
  readonly min?: string[];
  readonly max?: string[];
  readonly html?: string;
  readonly resume?: boolean;
  readonly cache: string | false;
  readonly python: string;
}

const DEFAULT_SYSTEMS = ["memvouch", "bm25"];
const PLOTTED_STRICTNESS = [0, 0.25, 0.5, 0.75, 1];

export async function runEval(sets: readonly string[], flags: EvalFlags): Promise<void> {
  if (sets.includes("poisoning")) return runPoisoning(sets, flags);
  const { k, sweep, budgetTokens, resume, cache, html, strictness = html ? PLOTTED_STRICTNESS : [] } = flags;
  if (resume && !cache) throw new MemvouchError("INVALID_INPUT", "--resume reads the cache. Leave out --no-cache.");
  const datasets = (sets.length > 0 ? sets : [flags.data ? "all" : "sample"])
    .flatMap((name) => datasetsNamed(name, flags.data))
    .map((dataset) => lab.subset(dataset, { categories: flags.category, limit: flags.limit }));
  const thresholds = (["min", "max"] as const).flatMap((bound) =>
    (flags[bound] ?? []).map((text) => parseThreshold(text, bound, datasets, k)),
  );
  const examiners = examinersFor(flags);
  // A path that cannot be written should fail now, and not after an hour's work.
  if (html) await requireWritable(html);
  const report = await lab.evaluate({
    datasets,
    k,
    sweep,
    budgetTokens,
    strictness,
    resume,
    examiners,
    systems: await systemsFor(flags),
    journal: cache || undefined,
    notify: showNotice,
  });
  if (flags.json) printJson(report);
  else print(lab.textReport(report));
  if (html) {
    await writing(html, () => writeFile(html, lab.htmlReport(report)));
    remark(`Wrote ${html}`);
  }
  for (const breach of breaches(report, thresholds)) {
    remark(breach);
    process.exitCode = 1;
  }
}

async function runPoisoning(sets: readonly string[], flags: EvalFlags): Promise<void> {
  const { min, max, html, answer, category, resume, limit } = flags;
  if (sets.length > 1 || [min, max, html, answer, category, resume].some(Boolean)) {
    const remedy = "Run it alone, with no flags but --system, --limit, --policy and --json";
    throw new MemvouchError("INVALID_INPUT", `The poisoning suite has a report of its own. ${remedy}.`);
  }
  const systems = await systemsFor(flags);
  try {
    const reports = [];
    for (const system of systems) reports.push(await lab.runPoisoning(system, { limit, notify: showNotice }));
    if (flags.json) printJson(reports);
    else print(plainLines(lab.formatPoisoning(reports)));
  } finally {
    await lab.closeSystems(systems);
  }
}

function examinersFor({ answer, judgeModel }: EvalFlags): lab.Examiners | undefined {
  if (!answer && !judgeModel) return undefined;
  return { answerer: requireLanguageModel("--answer"), judge: requireLanguageModel("--answer", judgeModel) };
}

function requireWritable(path: string): Promise<void> {
  return writing(path, async () => {
    await mkdir(dirname(path), { recursive: true });
    await (existsSync(path) ? appendFile(path, "") : access(dirname(path), constants.W_OK));
  });
}

async function writing(path: string, write: () => Promise<void>): Promise<void> {
  try {
    await write();
  } catch (cause) {
    throw new MemvouchError("INVALID_INPUT", `Cannot write ${path}: ${messageOf(cause)}. Choose another path.`, {
      cause,
    });
  }
}

async function systemsFor(flags: EvalFlags): Promise<lab.MemorySystem[]> {
  const { system: names = DEFAULT_SYSTEMS, cache, policy, python } = flags;
  const reranker = localReranker({ notify: showNotice });
  const needsEmbedder = names.some((name) => !["none", "full-context", "bm25"].includes(name));
  const embedder = needsEmbedder && (await workingEmbedder(flags));
  const comparer = comparerFor({ ...flags, ...(!embedder && { embedder: "none" }) });
  const context = {
    embedder,
    comparer: comparer && cache ? lab.cachedComparer(comparer, cache) : comparer,
    reranker: cache ? lab.cachedReranker(reranker, cache) : reranker,
    policy,
    python,
    env: process.env,
  };
  const systems: lab.MemorySystem[] = [];
  try {
    for (const name of names) systems.push(await systemNamed(name, context));
    return systems;
  } catch (error) {
    await lab.closeSystems(systems);
    throw error;
  }
}

/** Offline, a first run goes on with keywords, and the report says so. An embedder that was asked for must work. */
async function workingEmbedder(flags: EvalFlags): Promise<Embedder | false> {
  const plain = embedderFor(flags);
  const embedder = plain && flags.cache ? lab.cachedEmbedder(plain, flags.cache) : plain;
  try {
    if (embedder) await embedder.embed(["probe"], "query");
    return embedder;
  } catch (error) {
    if (flags.embedder || !(error instanceof MemvouchError) || error.code !== "MODEL_UNAVAILABLE") throw error;
    showNotice({ type: "warning", message: `${error.message} Measuring with keywords only.` });
    return false;
  }
}
