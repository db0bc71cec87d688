// Bulk import against the embedder's own pace, and recall while an import runs. No embedding is cached here.
import { copyFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messages, queries } from "./corpus.mjs";
import { ms, report, spread, thousands, timed, times } from "./measure.mjs";
import { model, pathOf, rememberAll, remove, withMemory } from "./stores.mjs";

const IMPORTED = 3000;
const PAUSE_MS = 20;

function onCopyOf(size, options, work) {
  const url = pathOf("scratch");
  remove(url);
  copyFileSync(pathOf(size), url);
  return withMemory({ url, embedder: model, ...options }, work).finally(() => remove(url));
}

export async function writes(sizes) {
  const [warmUp, ...fresh] = messages(sizes.at(-1) + IMPORTED + 1).slice(-IMPORTED - 1);
  const texts = fresh.map(({ content }) => content);
  await model.embed(texts.slice(0, 500), "passage");
  const alone = await timed(() => model.embed(texts, "passage"));
  const pace = (took) => `${Math.round((IMPORTED / took) * 1000)} messages a second`;
  report("the embedder alone", pace(alone));
  for (const size of [sizes[0], sizes.at(-1)]) {
    await onCopyOf(size, {}, async (scope) => {
      await scope.remember(warmUp);
      const took = await timed(() => rememberAll(scope, fresh));
      report(
        `import into ${thousands(size)}`,
        `${pace(took)}: ${Math.round((alone / took) * 100)}% of the embedder's pace`,
      );
    });
  }

  await onCopyOf(10_000, { deferred: true }, async (scope) => {
    const asked = queries(1000);
    // Timed from when each request was due, so that waiting for a busy event loop counts.
    const recallWhile = async (goesOn) => {
      const taken = [];
      let result;
      do {
        const due = performance.now() + PAUSE_MS;
        await sleep(PAUSE_MS);
        result = await scope.recall(asked[taken.length % asked.length]);
        taken.push(performance.now() - due);
      } while (goesOn(result, taken.length));
      return spread(taken);
    };
    await recallWhile((_, count) => count < 50);
    const idle = await recallWhile((_, count) => count < 150);
    await rememberAll(scope, fresh);
    const busy = await recallWhile(({ staleness }) => staleness.entries > 0);
    report("recall at 10,000, idle", ms(idle));
    report("recall at 10,000, during a deferred import", `${ms(busy)}: ${times(busy.p95 / idle.p95)} the idle p95`);
  });
}
