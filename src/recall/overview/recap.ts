import { groupBy } from "../../domain/group-by.ts";
import { isFirstHand, type Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import type { Viewpoint } from "../arbitrate/timeline.ts";
import type { Wanted } from "../compile/compile.ts";
import { SECTIONS } from "../compile/sections.ts";
import type { ArbitratedHit } from "../hit.ts";
import { LONGEST_PAUSE } from "../rank/dialogue.ts";
import type { RecallIndex } from "../recall-index.ts";

/** The memories of the latest conversation: its session or, where it names none, what was said without a long pause. */
function lastConversation(memories: readonly Memory[]): Memory[] {
  const newestFirst = memories.toSorted((a, b) => inOrderSaid(b, a));
  const session = newestFirst[0]?.evidence.session;
  const alike = newestFirst.filter(({ evidence }) => evidence.session === session);
  if (session !== undefined) return alike;
  const pause = alike.findIndex(({ evidence }, i) => (alike[i - 1]?.evidence.at ?? 0) - evidence.at >= LONGEST_PAUSE);
  return pause < 0 ? alike : alike.slice(0, pause);
}

/**
 * What was said, in the speakers' own words. A short budget goes to how each conversation began and ended and to what
 * was stated in it, and only then to the rest of the user's words and to the start of each reply.
 */
export function recap(index: RecallIndex, view: Viewpoint, reach: "last conversation" | "all"): Wanted[] {
  const said = index.search.memories.filter((memory) => memory.kind !== "reference" && view.admits(memory));
  const inOrder = (reach === "all" ? said : lastConversation(said))
    .sort(inOrderSaid)
    .map((memory) => ({ memory, standing: index.timeline.standing(memory, view), score: 1, signals: {} }));
  const firstOfEach = (some: readonly ArbitratedHit[], keyOf: (memory: Memory) => unknown): ArbitratedHit[] =>
    Array.from(groupBy(some, ({ memory }) => keyOf(memory)).values(), ([first]) => first as ArbitratedHit);
  const bySession = ({ evidence }: Memory): unknown => evidence.session;
  const own = inOrder
    .filter(({ memory, standing }) => isFirstHand(memory) && standing.status !== "superseded")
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
