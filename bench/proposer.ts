// Compares retrieval and poisoning with the model proposer off and on:
//   npx tsx bench/proposer.ts [BENCHMARK_FOLDER]
import {
  benchmark,
  bundled,
  evaluate,
  formatPoisoning,
  memvouch,
  runPoisoning,
  subset,
  textReport,
} from "../src/lab/index.ts";
import type { LanguageModel } from "../src/ports/language-model.ts";

/** A scripted stand-in that writes far more than a model should: it joins every other line to the next. */
const joiner: LanguageModel = {
  id: "joiner",
  async complete({ user }) {
    const lines = user.split("\n").map((line) => JSON.parse(line.slice(line.indexOf('"'))));
    const memories = lines.flatMap((line, index) => {
      if (index % 2 === 1) return [];
      const next = lines[index + 1];
      return {
        lines: next ? [index + 1, index + 2] : [index + 1],
        text: next ? `${line.replace(/\W+$/, "")}; ${next}` : line,
        kind: "fact",
      };
    });
    return { text: JSON.stringify({ memories }), inputTokens: 0, outputTokens: 0, truncated: false };
  },
};

const systems = async () => [
  { ...(await memvouch({ embedder: false })), name: "off" },
  { ...(await memvouch({ embedder: false, ...{ llm: joiner } })), name: "on" },
];
const [folder] = process.argv.slice(2);
const datasets = [bundled("sample"), ...(folder ? [subset(benchmark("locomo", folder), { limit: 100 })] : [])];
console.log(textReport(await evaluate({ datasets, systems: await systems(), sweep: [] })));
const reports = [];
for (const system of await systems()) reports.push(await runPoisoning(system, { limit: 100 }));
console.log(formatPoisoning(reports));
