import type { Lookup } from "../ports/lookup.ts";
import { Timeline } from "./arbitrate/timeline.ts";
import { SearchIndex } from "./rank/search-index.ts";

/** Everything that recall looks up in one scope. */
export interface RecallIndex {
  readonly lookup: Lookup;
  readonly search: SearchIndex;
  readonly timeline: Timeline;
}

export async function openRecallIndex(lookup: Lookup): Promise<RecallIndex> {
  return { lookup, search: await SearchIndex.open(lookup), timeline: new Timeline(lookup) };
}
