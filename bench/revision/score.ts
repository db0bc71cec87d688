// npx tsx bench/revision/score.ts FILE [--among] [--no-model] [--misses] [--adapter FILE]
// Scores a file of pairs through the public interface. See docs/revision.md for the method.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { localComparer } from "../../src/adapters/models/index.ts";
import { type Comparer, type Message, openMemory, type ScopedMemory, type StatementPair } from "../../src/index.ts";

const flag = { type: "boolean" } as const;
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { among: flag, "no-model": flag, misses: flag, adapter: { type: "string" }, base: { type: "string" } },
});
const linesOf = (path: string | URL): string[] => readFileSync(path, "utf8").trim().split("\n");
const rows = linesOf(positionals[0] ?? "").map((line) => line.split("\t") as [string, string, string, string]);
const START = Date.UTC(2026, 0, 1);
const DAY = 86_400_000;

function said(content: string, day: number, ref: string): Message {
  return { role: "user", content, at: new Date(START + day * DAY).toISOString(), ref, session: ref };
}

const model = localComparer({ adapter: flags.adapter, model: flags.base });
let shown: StatementPair[] = [];
let isFilling = false;
/** While the other memories are stored nothing is found, so that all of them are current. */
const comparer: Comparer = {
  id: model.id,
  async compare(pairs) {
    if (isFilling) return pairs.map(() => ({ relation: "unrelated", probability: 1 }));
    shown.push(...pairs);
    return model.compare(pairs);
  },
};
const memory = await openMemory({ url: ":memory:", ...(flags["no-model"] ? { embedder: false } : { comparer }) });

const crowded = memory.scope({ subject: "crowded" });
if (flags.among) {
  isFilling = true;
  const others = linesOf(new URL("other-memories.txt", import.meta.url));
  await crowded.remember(others.map((content, i) => said(content, (140 * i) / others.length, `other ${i}`)));
  isFilling = false;
}

async function statusOf(scope: ScopedMemory, ids: readonly string[]): Promise<string> {
  const statuses = await Promise.all(ids.map(async (id) => (await scope.get(id))?.status));
  return (["superseded", "disputed"] as const).find((status) => statuses.includes(status)) ?? "current";
}

const figures = new Map<string, number[]>();
function count(name: string, value: boolean | number): void {
  figures.set(name, [...(figures.get(name) ?? []), Number(value)]);
}

for (const [index, [label, group, earlier, later]] of rows.entries()) {
  if (flags.among && label !== "changed") continue;
  const scope = flags.among ? crowded : memory.scope({ subject: `pair ${index}` });
  isFilling = true;
  const first = await scope.remember([said(earlier, 0, `earlier ${index}`)]);
  [isFilling, shown] = [false, []];
  const second = await scope.remember([said(later, 150, `later ${index}`)]);
  const ids = first.promoted.map(({ id }) => id);
  const status = await statusOf(scope, ids);
  const language = group === "foreign" ? "other languages" : "English";
  if (label === "changed") {
    count(
      `${language}: changes shortlisted`,
      shown.some((pair) => earlier.includes(pair.earlier.text)),
    );
    count(`${language}: changes noticed`, status !== "current");
    count(`${language}: changes retired`, status === "superseded");
    if (group !== "foreign") count(`${language}: changes noticed, ${group}`, status !== "current");
    count("pairs compared for a change", shown.length);
  } else {
    count(`${language}: look-alikes retired`, status === "superseded");
    count(`${language}: look-alikes left current`, status === "current");
  }
  if (flags.misses && (label === "changed") === (status === "current"))
    console.log([label, group, status, shown.length, earlier, later].join("\t"));
  if (flags.among) for (const { evidence } of [first, second]) await scope.forget({ evidence: evidence[0]?.id ?? "" });
}
await memory.close();
for (const [name, all] of [...figures].sort(([a], [b]) => a.localeCompare(b)))
  console.log(
    `${name.padEnd(48)}${(all.reduce((sum, value) => sum + value) / all.length).toFixed(3)} of ${all.length}`,
  );
