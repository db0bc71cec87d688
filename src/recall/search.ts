import type { Item } from "../domain/item.ts";
import type { Query } from "../domain/query.ts";
import { arbitrate } from "./arbitrate/arbitrate.ts";
import { heldFrom } from "./arbitrate/timeline.ts";
import type { ArbitratedHit } from "./hit.ts";
import { around, groupByPassage, passageOf } from "./passage.ts";
import { type RetrieveOptions, retrieve } from "./rank/retrieve.ts";
import type { RecallIndex } from "./recall-index.ts";
import { leadsFor } from "./retellings.ts";

const PASSAGE_CHARACTERS = 400;
const MOST_MESSAGES = 1000;

/** Ranked look-up: one item for each message and status, best first. */
export async function searchIndex(index: RecallIndex, query: Query, options: RetrieveOptions): Promise<Item[]> {
  const leads = await leadsFor(index, query);
  // Arbitration drops repeats, so more is retrieved than was asked for, and more again if repeats filled it.
  for (let limit = 2 * options.limit + 10; ; limit *= 4) {
    const hits = await retrieve(index.search, query, { ...options, limit });
    const { kept } = await index.lookup.read(() => arbitrate([...hits, ...leads], query, index.timeline, "search"));
    const groups = groupByPassage(kept.toSorted((a, b) => b.score - a.score));
    const isExhausted = new Set(hits.map(({ memory }) => memory.evidence.id)).size < limit;
    if (groups.length >= options.limit || isExhausted || limit > MOST_MESSAGES) {
      const passages = await index.lookup.read(() =>
        groups.slice(0, options.limit).map((group) => withSurroundings(index, query, group)),
      );
      return passages.map(passageOf);
    }
  }
}

/** Adds the words around the best hit, since a clause is hard to read alone: those visible and of the same status and trust. */
function withSurroundings(index: RecallIndex, query: Query, hits: readonly ArbitratedHit[]): ArbitratedHit[] {
  const best = hits[0] as ArbitratedHit;
  const surroundings = around(best.memory, index.search.siblings(best.memory), PASSAGE_CHARACTERS)
    .filter((memory) => query.admits(memory) && heldFrom(memory) <= (query.asOf ?? Infinity))
    .filter(
      (memory) => memory.decision.trust === best.memory.decision.trust && !hits.some((hit) => hit.memory === memory),
    )
    .map((memory) => ({ memory, score: 0, signals: {}, validity: index.timeline.validity(memory, query) }))
    .filter(({ validity }) => validity.status === best.validity.status);
  return [...hits, ...surroundings];
}
