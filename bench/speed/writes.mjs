// Bulk import against the embedder's own pace, and recall while an import runs. No embedding is cached here.
import { copyFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { asChat, messages, queries } from "./corpus.mjs";
import { ms, report, spread, thousands, timed, times } from "./measure.mjs";
import { model, pathOf, rememberAll, remove, withMemory } from "./stores.mjs";

const IMPORTED = 6000;
const PAUSE_MS = 20;

export function onCopyOf(size, options, work) {
  const url = pathOf("scratch");
  remove(url);
  copyFileSync(pathOf(size), url);
  return withMemory({ url, embedder: model, ...options }, work).finally(() => remove(url));
}

/** The embedder's own time is for the very texts that the import gave it, all in one call. */
async function importInto(size, label, [warmUp, ...some]) {
  const texts = [];
  const noting = (batch, purpose) => {
    texts.push(...batch);
    return model.embed(batch, purpose);
  };
  await onCopyOf(size, { embedder: { id: model.id, embed: noting } }, async (scope) => {
    await scope.remember(warmUp);
    await model.embed(
      some.slice(0, 200).map(({ content }) => content),
      "passage",
    );
    const took = await timed(() => rememberAll(scope, some));
    const alone = await timed(() => model.embed(texts, "passage"));
    const pace = Math.round((texts.length / took) * 1000);
    report(
      `import of ${label} into ${thousands(size)}`,
      `${pace} memories a second: ${Math.round((alone / took) * 100)}% of the embedder's pace`,
    );
  });
}

export async function writes(sizes) {
  const unseen = messages(sizes.at(-1) + 2 * IMPORTED).slice(-2 * IMPORTED);
  const fresh = unseen.slice(0, IMPORTED);
  for (const size of [sizes[0], sizes.at(-1)]) {
    await importInto(size, "one-sentence messages", fresh);
    await importInto(size, "a chat with long replies", asChat(unseen));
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
