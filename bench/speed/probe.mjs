// One measurement of one checkout on one store, in a process of its own: probe.mjs CHECKOUT URL TASK
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { messages, queries } from "./corpus.mjs";
import { latency, spread, timed } from "./measure.mjs";

const [checkout, url, task] = process.argv.slice(2);
const { openMemory } = await import(pathToFileURL(resolve(checkout, "dist/index.js")));
const memory = await openMemory({ url });
const ana = memory.scope({ subject: "ana" });
const PAUSE_MS = 10;

const TASKS = {
  async first() {
    await ana.recall("Who baked the plum tart?");
    return { ms: performance.now() };
  },
  async warm() {
    await ana.recall("Who baked the plum tart?");
    return {
      recall: await latency((query) => ana.recall(query), 5),
      search: await latency((query) => ana.search(query), 2),
    };
  },
  async forget() {
    const { items } = await ana.ledger({ order: "oldest", cursor: "500", limit: 15, types: ["evidence"] });
    const took = [];
    for (const { id } of items) took.push(await timed(() => ana.forget({ evidence: id })));
    return spread(took);
  },
  /** Another tenant's recall, timed from when it was due, while each kind of long work runs. */
  async neighbour() {
    const other = memory.scope({ tenant: "other", subject: "bo" });
    await other.remember(messages(200));
    const asked = queries(1000);
    const during = async (work) => {
      let isOver = false;
      const ended = work().finally(() => (isOver = true));
      const took = [];
      while (!isOver) {
        const due = performance.now() + PAUSE_MS;
        await sleep(PAUSE_MS);
        await other.recall(asked[took.length % asked.length]);
        took.push(performance.now() - due);
      }
      await ended;
      return spread(took).p95;
    };
    await during(() => sleep(1500));
    const { items } = await ana.ledger({ order: "oldest", limit: 40, types: ["evidence"] });
    return {
      idle: await during(() => sleep(2000)),
      replay: await during(() => ana.replay()),
      verify: await during(() => memory.verify()),
      erasure: await during(async () => {
        for (const { id } of items) await sleep(PAUSE_MS).then(() => ana.forget({ evidence: id }));
      }),
      import: await during(() => ana.remember(messages(10_300).slice(-300))),
    };
  },
};

const result = await TASKS[task]();
console.log(
  JSON.stringify({ ...result, peak: process.resourceUsage().maxRSS / 1000, resident: process.memoryUsage.rss() / 1e6 }),
);
await memory.close();
