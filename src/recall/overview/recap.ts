import { LIMITS } from "../../domain/limits.ts";
import { isFirstHand, type Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import { COLUMN, memoriesAt, saidAt, TAG } from "../../ports/lookup.ts";
import { firstAdmitted } from "../../ports/nearness.ts";
import { groupBy } from "../../util/group-by.ts";
import { sharedByRepeats, type Viewpoint } from "../arbitrate/timeline.ts";
import type { ContextEntry } from "../compile/compile.ts";
import { SECTIONS } from "../compile/sections.ts";
import type { ArbitratedHit } from "../hit.ts";
import { LONGEST_PAUSE } from "../rank/dialogue.ts";
import type { SearchIndex } from "../rank/search-index.ts";
import type { RecallIndex } from "../recall-index.ts";

/** The units of the latest conversation: its session or, where it names none, what was said without a long pause. */
async function lastConversation(search: SearchIndex, newestFirst: number[], view: Viewpoint): Promise<number[]> {
  const { lookup, units } = search;
  const isAdmitted = (at: number): boolean => memoriesAt(lookup, [units.place(at)]).some(view.admits);
  const [last] = await firstAdmitted(
    lookup,
    1,
    (count) => newestFirst.slice(0, count),
    (some) => some.filter(isAdmitted),
  );
  if (last === undefined) return [];
  const session = units.column(last, COLUMN.session);
  const alike = newestFirst
    .slice(newestFirst.indexOf(last))
    .filter((at) => units.column(at, COLUMN.session) === session);
  const pause = alike.findIndex(
    (at, i) => session === 0 && saidAt(units, alike[i - 1] ?? at) - saidAt(units, at) >= LONGEST_PAUSE,
  );
  return pause < 0 ? alike : alike.slice(0, pause);
}

/**
 * What was said, in the speakers' own words. A short budget goes to how each conversation began and ended and to what
 * was stated in it, and only then to the rest of the user's words and to the start of each reply.
 */
export async function recapOf(
  index: RecallIndex,
  view: Viewpoint,
  reach: "last conversation" | "all",
): Promise<ContextEntry[]> {
  const { lookup, search, timeline } = index;
  const { units } = search;
  const newestFirst = units
    .take(units.length - 1, -1, Infinity, (at) => !units.has(at, TAG.reference) && search.mayHold(at, view.mayAdmit))
    .sort((a, b) => saidAt(units, b) - saidAt(units, a));
  const chosen = reach === "all" ? newestFirst : await lastConversation(search, newestFirst, view);
  const places = chosen.slice(0, LIMITS.overviewMemories).map((at) => units.place(at));
  const inOrder = await lookup.read(() => {
    const validityOf = sharedByRepeats((memory) => timeline.validity(memory, view), view);
    return memoriesAt(lookup, places)
      .filter(view.admits)
      .sort(inOrderSaid)
      .map((memory) => ({ memory, validity: validityOf(memory), score: 1, signals: {} }));
  });
  const firstOfEach = (some: readonly ArbitratedHit[], keyOf: (memory: Memory) => unknown): ArbitratedHit[] =>
    Array.from(groupBy(some, ({ memory }) => keyOf(memory)).values(), ([first]) => first as ArbitratedHit);
  const bySession = ({ evidence }: Memory): unknown => evidence.session;
  const own = inOrder
    .filter(({ memory, validity }) => isFirstHand(memory) && validity.status !== "superseded")
    .reverse();
  const starts = firstOfEach(inOrder, ({ evidence }) => evidence.id).reverse();
  const ranked = new Set([
    ...own.filter(({ memory }) => isStatement(memory.kind)),
    ...firstOfEach(inOrder, bySession).reverse(),
    ...firstOfEach(starts, bySession),
    ...own,
    ...starts,
    ...inOrder.toReversed(),
  ]);
  return Array.from(ranked, (hit) => ({ hit, section: SECTIONS.record, influence: "bound" }));
}
