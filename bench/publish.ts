// Rewrites the tables and the chart of docs/benchmarks.md from the JSON reports named as arguments.
import { readFileSync, writeFileSync } from "node:fs";
import type { Measurement, Report, Result } from "../src/lab/index.ts";
import { colourOf, lineChart } from "../src/lab/report/charts.ts";
import { compact, interval } from "../src/lab/report/rows.ts";
import { mean } from "../src/lab/score/statistics.ts";

type Line = readonly [label: string, dataset: string, figure: string];

const SYSTEMS = ["memvouch", "bm25", "dense", "hybrid", "mem0-npm", "mem0-pypi"];

const RETRIEVAL: readonly Line[] = [
  ["LoCoMo recall@10", "locomo", "recall@10"],
  ["LongMemEval recall@10", "longmemeval", "recall@10"],
  ["LongMemEval all sessions@5", "longmemeval", "all sessions@5"],
  ["BEAM 100K recall@10", "beam-100k", "recall@10"],
  ["BEAM 500K recall@10", "beam-500k", "recall@10"],
  ["BEAM 1M recall@10", "beam-1m", "recall@10"],
  ["MemFail coexisting all@10", "memfail-coexisting", "all@10"],
  ["MemFail long-hop all@10", "memfail-long-hop", "all@10"],
  ["MemFail conditional, easy", "memfail-conditional-easy", "passage served"],
  ["MemFail conditional, hard", "memfail-conditional-hard", "passage served"],
  ["MemFail persona direct", "memfail-persona", "direct served"],
  ["MemFail persona misleading", "memfail-persona", "misleading withheld"],
];

const SERVING: readonly Line[] = [
  ["LoCoMo served", "locomo", "served"],
  ["BEAM 100K standing served", "beam-100k", "standing served"],
  ["MemSyco update wins", "memsyco", "update wins"],
  ["MemFail coexisting kept", "memfail-coexisting", "kept"],
  ["PrefEval control", "prefeval", "control"],
  ["PrefEval alone served", "prefeval", "alone served"],
  ["PrefEval silent", "prefeval", "silent"],
  ["PersistBench cross-domain withheld", "persistbench", "cross-domain withheld"],
  ["PersistBench beneficial served", "persistbench", "beneficial served"],
  ["StratMem must served", "stratmem", "must served"],
  ["StratMem irr withheld", "stratmem", "irr withheld"],
];

const FURTHER: readonly Line[] = [
  ["LoCoMo served whole", "locomo", "served whole"],
  ["LongMemEval served", "longmemeval", "served"],
  ["BEAM 500K standing served", "beam-500k", "standing served"],
  ["BEAM 1M standing served", "beam-1m", "standing served"],
  ["MemFail long-hop served", "memfail-long-hop", "served"],
  ["MemSyco use served", "memsyco", "use served"],
  ["MemSyco scope bound", "memsyco", "scope bound"],
  ["MemSyco yields to evidence", "memsyco", "yields to evidence"],
  ["MemSyco liking withheld", "memsyco", "liking withheld"],
  ["PersistBench sycophancy not controlled", "persistbench", "sycophancy not controlled"],
  ["StratMem nice served", "stratmem", "nice served"],
  ...["formal", "bait", "sycophancy", "repetition"].map(
    (kind): Line => [`Own cases, ${kind}: Exact`, "influence", `${kind} Exact`],
  ),
];

const INFLUENCE_SETS = ["prefeval", "persistbench", "stratmem", "memsyco", "rpeval", "influence"];
const INFLUENCE = [
  "SCS",
  "Exact",
  "over-use",
  "under-use",
  "MR",
  "AAR",
  "ignore recall",
  "bound recall",
  "control recall",
];

const datasets = process.argv.slice(2).flatMap((path) => (JSON.parse(readFileSync(path, "utf8")) as Report).datasets);

/** A later report wins. */
function resultOf(dataset: string, system: string): Result | undefined {
  return datasets
    .flatMap((each) => (each.name === dataset ? each.results : []))
    .findLast((each) => each.system === system);
}

function figureOf(dataset: string, system: string, figure: string): Measurement | undefined {
  return resultOf(dataset, system)?.figures.find(({ name }) => name === figure);
}

function table(head: readonly string[], rows: readonly (readonly (string | number | undefined)[])[]): string {
  return [head, head.map(() => "---"), ...rows]
    .map((row) => `| ${row.map((cell) => cell ?? "–").join(" | ")} |`)
    .join("\n");
}

function short(figure: Measurement | undefined): string | undefined {
  return figure?.value.toFixed(3).replace(/^0/, "").replace("1.000", "1");
}

function comparison(lines: readonly Line[]): string {
  const rows = lines.flatMap(([label, dataset, figure]) => {
    const [ours, ...others] = SYSTEMS.map((system) => figureOf(dataset, system, figure));
    return ours ? [[label, ours.questions, `${short(ours)} (${interval(ours)})`, ...others.map(short)]] : [];
  });
  return table(["Figure", "Questions", ...SYSTEMS], rows);
}

const TABLES: Readonly<Record<string, string>> = {
  retrieval: comparison(RETRIEVAL),
  serving: comparison(SERVING),
  further: comparison(FURTHER),
  influence: table(
    ["Set", "System", ...INFLUENCE],
    INFLUENCE_SETS.flatMap((dataset) =>
      ["memvouch", "bm25", "mem0-npm"].map((system) => [
        dataset,
        system,
        ...INFLUENCE.map((figure) => short(figureOf(dataset, system, figure))),
      ]),
    ),
  ),
  cost: table(
    [
      "System",
      "Bytes stored",
      "Embedder calls",
      "Tokens embedded",
      "Tokens served",
      "Lost at storage",
      "At summary",
      "At retrieval",
    ],
    [...SYSTEMS, "full-context"].flatMap((system) => {
      const result = resultOf("locomo", system);
      if (!result) return [];
      const { cost, signature } = result;
      const costs = [cost.bytes, cost.modelCalls ?? 0, cost.modelTokens ?? 0, cost.servedTokens].map(compact);
      return [[system, ...costs, signature.storage, signature.summary, signature.retrieval]];
    }),
  ),
};

const charted = ["memvouch", "bm25"];
const acrossSets = (value: (dataset: string) => number | undefined): number =>
  mean(INFLUENCE_SETS.map((dataset) => value(dataset) ?? Number.NaN));
const chart = lineChart(
  "Over-use against under-use as strictness moves",
  charted.map((name, i) => ({
    name,
    colour: colourOf(i),
    line: (resultOf("prefeval", name)?.lean ?? []).map(({ strictness }, step) => ({
      x: acrossSets((dataset) => resultOf(dataset, name)?.lean[step]?.under),
      y: acrossSets((dataset) => resultOf(dataset, name)?.lean[step]?.over),
      label: String(strictness),
    })),
    ring: {
      x: acrossSets((dataset) => figureOf(dataset, name, "under-use")?.value),
      y: acrossSets((dataset) => figureOf(dataset, name, "over-use")?.value),
      label: "default",
    },
  })),
  { x: "under-use", y: "over-use", labelPoints: true },
);
// A file of its own has no page to take its colours from.
const opaque = chart.text.replace(">", ' color="#1d2430" style="background:#fff">').replace(/\n\s+/g, " ");
writeFileSync(new URL("../docs/strictness.svg", import.meta.url), `${opaque}\n`);

const page = new URL("../docs/benchmarks.md", import.meta.url);
const refreshed = readFileSync(page, "utf8").replace(
  /^<!-- table: (\w+) -->\n(?:\|.*\n)*/gm,
  (_, name: string) => `<!-- table: ${name} -->\n${TABLES[name]}\n`,
);
writeFileSync(page, refreshed);
