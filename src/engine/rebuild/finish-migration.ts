import { INDEXING_SETTING } from "../../ports/store.ts";
import { shelved } from "../build/derive.ts";
import type { Engine } from "../engine.ts";
import { scopesIn } from "../reach.ts";
import type { ScopeWrite } from "../state/scope-write.ts";

const DONE = "done";
const SAVE_EVERY_MS = 1000;

/**
 * Builds the indexes that a migration has asked for. Each scope is done in one transaction and can be done twice, so after a kill
 * the next process goes on from the last scope that was noted.
 */
export async function finishMigration(engine: Engine): Promise<void> {
  const { store } = engine;
  const from = await store.setting(INDEXING_SETTING);
  if (from === undefined || from === DONE) return;
  let [done, savedAt] = [0, performance.now()];
  for await (const scope of scopesIn(engine, {}, { from: from.replace(/^from /, "") })) {
    done += await engine.scopes.write(scope, index);
    engine.notify({ type: "progress", task: "Indexing the store", unit: "items", done });
    if (performance.now() - savedAt < SAVE_EVERY_MS) continue;
    await store.setSetting(INDEXING_SETTING, `from ${scope.key}`);
    savedAt = performance.now();
  }
  // Earlier releases left stray copies of rows in a file, which no erasure would now find.
  await store.compact("always");
  await store.setSetting(INDEXING_SETTING, DONE);
}

async function index(write: ScopeWrite): Promise<number> {
  const whole = await write.whole();
  // Format 1 kept a memory's shelf on the ledger alone.
  const shelvings = whole.ledger
    .ofType("shelving")
    .filter(({ seq }) => seq <= whole.head.built && !whole.ledger.isUndone(seq));
  for (const { payload } of shelvings) for (const memory of shelved(whole, payload)) whole.put(memory);
  await (shelvings.length > 0 ? write.replaceMemories(whole) : write.fileAnew(whole));
  return whole.head.seq;
}
