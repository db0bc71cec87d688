import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { heldFrom } from "../arbitrate/timeline.ts";
import type { ContextEntry } from "../compile/compile.ts";
import type { Interpreter } from "../interpretation.ts";
import type { RecallIndex } from "../recall-index.ts";
import type { RecallRequest } from "../request.ts";
import { profileOf } from "./profile.ts";
import { recapOf } from "./recap.ts";

/** The chance from which a request is taken to ask for the profile or for a recap. */
const SURE = 0.5;
/** Low, since a recap of the whole history holds the last conversation too. */
const MAY_BE_WHOLE = 0.15;

/** The profile or the recap, if the request asks for one, and otherwise nothing. */
export async function overviewAskedFor(
  index: RecallIndex,
  request: RecallRequest,
  interpreter: Interpreter,
  pinned: readonly Memory[],
): Promise<ContextEntry[]> {
  const { intent, query: asked, search } = request;
  const query = {
    ...asked,
    admits: (memory: Memory) => heldFrom(memory) <= (asked.asOf ?? Infinity) && asked.admits(memory),
  };
  if (intent.profile > SURE) return profileOf({ index, view: query, interpreter, pinned });
  if (intent.recap <= SURE) return [];
  const isInPeriod: Query["mayAdmit"] = (unit) =>
    search.periods.some(({ from, to }) => unit.at >= from && unit.at < to) && (query.mayAdmit?.(unit) ?? true);
  if (search.periods.length > 0) return recapOf(index, { ...query, mayAdmit: isInPeriod }, "all");
  // The conversation that is under way is not the one that is asked about.
  const underWay = new Set([query.text, ...query.recent.map(({ content }) => content)]);
  return recapOf(
    index,
    { ...query, admits: (memory) => !underWay.has(memory.evidence.content) && query.admits(memory) },
    intent.whole > MAY_BE_WHOLE ? "all" : "last conversation",
  );
}
