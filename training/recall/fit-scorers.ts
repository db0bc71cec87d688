// Rebuilds assets/recall/scorers.json from the scenes: npx tsx training/recall/fit-scorers.ts CACHE_DIRECTORY
import { writeFileSync } from "node:fs";
import { localComparer, localEmbedder } from "../../src/adapters/models/index.ts";
import { type Embedder, type MemoryOptions, openMemory } from "../../src/index.ts";
import { cachedComparer, cachedEmbedder } from "../../src/lab/cache/cached-models.ts";
import { assetPath } from "../../src/package/paths.ts";
import { logOddsFrom, SCORERS_FILE, type Scorer } from "../../src/recall/calibrate/scorer.ts";
import { SIGNALS } from "../../src/recall/calibrate/signals.ts";
import { groupBy } from "../../src/util/group-by.ts";
import { fitNetwork, type Pair } from "./network.ts";
import { readScenes, TOOL } from "./scenes.ts";

interface ScenePair extends Pair {
  readonly scene: number;
  readonly group: string;
  readonly scorer: keyof typeof SIGNALS;
}

const FOLDS = 3;
const WITHHELD = 0.95;
const FEWEST_TO_REPORT = 50;
const cache = process.argv[2] ?? ".cache";

/** Asks every request of the scenes, and gives the signals of each message that is either needed or noise. */
async function pairsWith(setting: string, models: MemoryOptions): Promise<ScenePair[]> {
  const memory = await openMemory({
    url: ":memory:",
    policy: { trustedOrigins: [{ origin: TOOL, kind: ["fact"] }] },
    ...models,
  });
  const pairs: ScenePair[] = [];
  for (const [scene, { group, messages, asks }] of readScenes().entries()) {
    const scope = memory.scope({ subject: `scene ${scene}` });
    await scope.remember(messages.map((message) => ({ ...message, metadata: { ref: message.ref ?? "" } })));
    const { items } = await scope.list({ limit: 1000 });
    const refs = new Map(items.map(({ id, sources }) => [id, sources[0]?.ref]));
    const now = new Date(Date.parse(messages.at(-1)?.at ?? "") + 86_400_000).toISOString();
    // Real requests often have no answer in memory, so some are asked again with theirs hidden.
    const unanswered = asks
      .filter((_, at) => at % 3 === 0)
      .map((ask) => ({ ...ask, hidden: [...ask.needs, ...ask.may] }));
    for (const { request, needs, may, hidden } of [...asks.map((ask) => ({ ...ask, hidden: [] })), ...unanswered]) {
      const { trace } = await scope.explain(request, { now, metadata: { ref: { $nin: hidden } } });
      const measured = trace.filter(({ signals }) => "applies" in signals);
      for (const [ref, entries] of groupBy(measured, ({ id }) => refs.get(id))) {
        if (ref === undefined || (may.includes(ref) && !needs.includes(ref))) continue;
        // An embedder gives no signals for a text that it cannot read.
        const scorer = entries.every(({ signals }) => "direct" in signals) ? "byVector" : "byWords";
        const units = entries.map(({ signals }) => SIGNALS[scorer].map((name) => signals[name] ?? 0));
        pairs.push({ scene, group: `${group}, ${setting}`, scorer, units, needed: needs.includes(ref) });
      }
    }
  }
  await memory.close();
  return pairs;
}

/** Prints the share of needed messages that is served, in scenes that the scorer was not fitted on. */
function crossValidate(pairs: readonly ScenePair[], signals: readonly string[]): void {
  const scored = Array.from({ length: FOLDS }, (_, fold) => {
    const scorer = fitNetwork(
      pairs.filter(({ scene }) => scene % FOLDS !== fold),
      signals,
    );
    return pairs
      .filter(({ scene }) => scene % FOLDS === fold)
      .map((pair) => ({ ...pair, score: Math.max(...pair.units.map((unit) => logOddsFrom(scorer, unit))) }));
  }).flat();
  for (const [group, members] of groupBy(scored, (pair) => pair.group)) {
    const noise = members
      .filter(({ needed }) => !needed)
      .map(({ score }) => score)
      .sort((a, b) => a - b);
    const bar = noise[Math.floor(WITHHELD * noise.length)] ?? 0;
    const needed = members.filter((pair) => pair.needed);
    if (needed.length < FEWEST_TO_REPORT) continue;
    const served = needed.filter(({ score }) => score > bar).length / needed.length;
    console.log(
      `  ${group}: ${served.toFixed(3)} of ${needed.length} with ${WITHHELD} withheld, at log odds ${bar.toFixed(1)}`,
    );
  }
}

function scorerFor(name: keyof typeof SIGNALS, all: readonly ScenePair[]): Scorer {
  const pairs = all.filter(({ scorer }) => scorer === name);
  console.log(name);
  crossValidate(pairs, SIGNALS[name]);
  return fitNetwork(pairs, SIGNALS[name]);
}

const comparer = cachedComparer(localComparer(), cache);
const embedderOf = (model?: string): Embedder => cachedEmbedder(localEmbedder({ model }), cache);
const pairs = [
  ...(await pairsWith("default", { embedder: embedderOf(), comparer })),
  ...(await pairsWith("multilingual", { embedder: embedderOf("multilingual"), comparer })),
  ...(await pairsWith("no embedder", { embedder: false })),
];
const scorers = { byVector: scorerFor("byVector", pairs), byWords: scorerFor("byWords", pairs) };
writeFileSync(assetPath(SCORERS_FILE), `${JSON.stringify(scorers)}\n`);
