import type { Item } from "../domain/item.ts";
import type { Query } from "../domain/query.ts";
import { arbitrate } from "./arbitrate/arbitrate.ts";
import type { Timeline } from "./arbitrate/timeline.ts";
import { groupByPassage, passageOf } from "./passage.ts";
import { type RetrieveOptions, retrieve } from "./rank/retrieve.ts";
import type { SearchIndex } from "./rank/search-index.ts";

export interface Searchable {
  readonly search: SearchIndex;
  readonly timeline: Timeline;
}

/** Ranked look-up: one item for each message and status, best first. */
export async function search(index: Searchable, query: Query, options: RetrieveOptions): Promise<Item[]> {
  // Arbitration drops repeats and what did not hold yet, so more is retrieved than was asked for.
  const hits = await retrieve(index.search, query, { ...options, limit: 2 * options.limit + 10 });
  const { kept } = arbitrate(hits, query, index.timeline, "search");
  const best = kept.toSorted((a, b) => b.score - a.score);
  return groupByPassage(best).slice(0, options.limit).map(passageOf);
}
