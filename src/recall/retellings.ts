import type { Memory } from "../domain/memory.ts";
import type { Query } from "../domain/query.ts";
import { TAG } from "../ports/lookup.ts";
import type { Hit } from "./hit.ts";
import { retrieve } from "./rank/retrieve.ts";
import { SearchIndex } from "./rank/search-index.ts";
import type { RecallIndex } from "./recall-index.ts";

const MOST_LEADS = 5;
/** What a source scores, as a share of the retelling that led to it. */
const LED = 0.5;

/**
 * Whether the model proposer wrote a fact. Those help to find the user's words, and are never served, as they would crowd
 * those out. They are searched apart, so that they move no other score.
 */
export function isRetelling({ kind, proposer, decision }: Memory): boolean {
  return kind === "fact" && decision.rule === "grounded" && proposer.startsWith("model:");
}

/** The sources of the retellings that match. */
export async function leadsFor({ lookup, timeline }: RecallIndex, query: Query): Promise<Hit[]> {
  const retellings = await SearchIndex.open(lookup, TAG.retelling);
  if (retellings.size === 0) return [];
  const hits = await retrieve(retellings, query, { limit: MOST_LEADS });
  return lookup.read(() =>
    hits.flatMap(({ memory, score, signals }) =>
      timeline
        .sourcesOf(memory)
        .filter(query.admits)
        .map((source) => ({ memory: source, score: score * LED, signals })),
    ),
  );
}
