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
import { isPassing, understandingWith } from "../examples/understanding.ts";
import type { ArbitratedHit } from "../hit.ts";
import { interpretAlone } from "../interpretation.ts";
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

/** A longer reply is advice or a piece of work, and not a word on what was done or promised. */
const LONGEST_BRIEF_REPLY = 400;
/** How many of the latest memories are read for what they report. No usual budget holds more. */
const MOST_READ = 500;

function reports(memory: Memory): boolean {
  if (!isFirstHand(memory) && memory.evidence.content.length > LONGEST_BRIEF_REPLY) return false;
  // By words alone, so that a recap is the same whether or not the embedder is at hand.
  return !isPassing(interpretAlone(memory, understandingWith()).traits);
}

/**
 * What was said, in the speakers' own words. A short budget goes to what the user stated, to how the latest conversation
 * began and ended, and to what either side reported. Only then does it go to the rest.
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
  const standing = inOrder.filter(({ validity }) => validity.status !== "superseded").reverse();
  const own = standing.filter(({ memory }) => isFirstHand(memory));
  const starts = firstOfEach(inOrder, ({ evidence }) => evidence.id).reverse();
  const [openings, ends] = [firstOfEach(inOrder, bySession).reverse(), firstOfEach(starts, bySession)];
  const ranked = new Set([
    ...own.filter(({ memory }) => isStatement(memory.kind)),
    ...[openings, ends].flatMap((some) => some.slice(0, 1)),
    ...standing.slice(0, MOST_READ).filter(({ memory }) => reports(memory)),
    ...openings,
    ...ends,
    ...own,
    ...starts,
    ...inOrder.toReversed(),
  ]);
  return Array.from(ranked, (hit) => ({ hit, section: SECTIONS.record, influence: "bound" }));
}
