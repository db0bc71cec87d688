// Measures revision on pairs that no rule was written for: npx tsx training/statements/check-revision.ts [--fresh] [--errors]
import { readFileSync } from "node:fs";
import { openMemory } from "../../src/index.ts";

const file = process.argv.includes("--fresh") ? "fresh-pairs.tsv" : "held-out-pairs.tsv";
const pairs = readFileSync(new URL(file, import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t") as [string, string, string]);

for (const [title, embedder] of [
  ["Local embedder", undefined],
  ["Keywords only", false],
] as const) {
  const memory = await openMemory({ url: ":memory:", embedder, reranker: false });
  const counts: Record<string, Record<string, number>> = {};
  for (const [i, [label, earlier, later]] of pairs.entries()) {
    const scope = memory.scope({ subject: `pair-${i}` });
    await scope.remember([
      { role: "user", content: earlier, at: "2024-06-10T09:00:00Z", ref: "earlier" },
      { role: "user", content: later, at: "2024-06-10T11:00:00Z" },
    ]);
    const { items } = await scope.search(earlier, { now: "2024-06-12" });
    const status = items.find(({ sources }) => sources.some(({ ref }) => ref === "earlier"))?.status ?? "lost";
    counts[label] = { ...counts[label], [status]: (counts[label]?.[status] ?? 0) + 1 };
    const wrong = (label === "changed") === (status === "current");
    if (wrong && process.argv.includes("--errors")) console.log(`  ${status}: ${earlier} => ${later}`);
  }
  console.log(title, counts);
  await memory.close();
}
