import { centrePosting } from "../../indexing/sign-codes.ts";
import type { Transaction } from "../../ports/store.ts";
import { chunks } from "../../util/chunks.ts";
import { pace } from "../../util/pace.ts";
import type { Embedding } from "../../vectors/embedding.ts";
import { meanDirection } from "../../vectors/vector.ts";
import { isPromoted } from "./filing.ts";
import { ALL_INDEXES, Lists, listName } from "./lists.ts";
import type { ScopeState } from "./scope-state.ts";
import { storeEdits } from "./stored-lists.ts";

/** Up to this many vectors are all compared exactly. A scope with more gets sign bits, taken from the mean of its first ones. */
export const EXACT_SCAN = 1024;
const ENTRIES_AT_ONCE = 256;

/** Builds all of a scope's indexes from its entries and memories, in place of those that are stored. */
export async function fileAnew(transaction: Transaction, whole: ScopeState): Promise<void> {
  await transaction.deleteChunks();
  const centre = centreOf(whole);
  if (centre)
    await storeEdits(transaction, new Map([[listName("centre"), new Map([[0, centrePosting(centre)]])]]), () => true);
  for (const records of chunks(whole.everyRecord(), ENTRIES_AT_ONCE)) {
    const lists = new Lists(false);
    for (const record of records) {
      for (const filed of [record, ...whole.memoriesAt(record.seq)])
        lists.refile(undefined, filed, ALL_INDEXES, centre);
      await pace();
    }
    await storeEdits(transaction, lists.takeEdits(), () => true);
  }
}

function centreOf(whole: ScopeState): Float32Array | undefined {
  const first: Embedding[] = [];
  for (const memory of whole.everyMemory()) {
    if (!memory.embedding || !isPromoted(memory)) continue;
    if (first.length === EXACT_SCAN) return meanDirection(first);
    first.push(memory.embedding);
  }
  return undefined;
}
