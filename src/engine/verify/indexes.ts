import type { Posting } from "../../indexing/postings.ts";
import { centreIn } from "../../indexing/sign-codes.ts";
import type { ChainFault } from "../../ledger/chain-check.ts";
import type { Chunk, ScopeReader } from "../../ports/store.ts";
import { groupBy } from "../../util/group-by.ts";
import { pace } from "../../util/pace.ts";
import { ALL_INDEXES, listName, postingsOf } from "../state/lists.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { joined, keyOf } from "../state/stored-lists.ts";

const CHUNKS_AT_ONCE = 200;

/** Works out what the indexes should hold, and names each entry for which the stored ones hold something else. */
export async function indexFaults(reader: ScopeReader, whole: ScopeState): Promise<ChainFault[]> {
  const centreKey = keyOf(listName("centre"));
  const centre = centreIn(joined((await reader.fetch({ lists: [centreKey] })).chunks));
  /** For each entry, the fingerprints of its postings as they should be, less those of the stored ones. */
  const balances = new Map<number, number>();
  const count = (key: number, posting: Posting, sign: 1 | -1): void => {
    const seq = posting[0] as number;
    balances.set(seq, ((balances.get(seq) ?? 0) + sign * fingerprintOf(key, posting)) | 0);
  };
  for (const record of whole.everyRecord()) {
    for (const filed of [record, ...whole.memoriesAt(record.seq)])
      for (const [name, posting] of postingsOf(filed, ALL_INDEXES, centre)) count(keyOf(name), posting, 1);
    await pace();
  }
  for (let page: Chunk[] | undefined; page?.length !== 0; ) {
    page = await reader.chunksAfter(page?.at(-1), CHUNKS_AT_ONCE);
    for (const [key, chunks] of groupBy(page, (chunk) => chunk.key)) {
      const list = joined(chunks);
      for (let at = 0; at < list.length && key !== centreKey; at++) count(key, list.posting(at), -1);
      await pace();
    }
  }
  const problem = "the indexes do not match it. `memvouch replay` builds them anew";
  return [...balances]
    .flatMap(([seq, balance]) => (balance === 0 ? [] : { seq, problem }))
    .sort((a, b) => a.seq - b.seq);
}

function fingerprintOf(key: number, posting: Posting): number {
  let print = key | 0;
  for (let at = 0; at < posting.length; at++)
    print = Math.imul((print ^ (print >>> 15)) + (posting[at] as number), 0x9e3779b1);
  return print;
}
