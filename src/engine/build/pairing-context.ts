import { type Candidate, toMemory } from "../../domain/memory.ts";
import { otherEnd } from "../../domain/revision.ts";
import { type Place, placeOf } from "../../indexing/postings.ts";
import { excerptOf, type Surroundings } from "../../revise/excerpt.ts";
import type { PairingContext } from "../../revise/pairing.ts";
import { Shortlist } from "../../revise/shortlist.ts";
import { groupBy } from "../../util/group-by.ts";
import { ScopeState } from "../state/scope-state.ts";

/** Lets a unit be listed before the gate has seen it. It is never stored. */
const UNDECIDED = { outcome: "promoted", rule: "undecided", trust: "outside", policy: "" } as const;

/** Where the arrivals among some units look for what they may revise: in the scope, and among one another. */
export async function pairingContextFor(
  state: ScopeState,
  units: readonly Candidate[],
  arrivals: readonly Candidate[],
  waiting: ReadonlySet<Place> = new Set(arrivals.map(placeOf)),
): Promise<Omit<PairingContext, "screen">> {
  const byEvidence = groupBy(units, ({ evidence }) => evidence.id);
  const surroundings: Surroundings = {
    unit: (id) => state.memory(id),
    unitsOf(evidence) {
      const stored = state.memoriesAt(evidence.seq);
      return stored.length > 0 ? stored : (byEvidence.get(evidence.id) ?? []);
    },
    before: ({ seq }) => state.ledger.evidenceBefore(seq),
  };
  const unstored = await state.read(() => {
    const compared = arrivals.flatMap(({ id, verdicts = [] }) =>
      verdicts.flatMap((verdict) => state.memory(otherEnd(verdict, id)) ?? []),
    );
    // Building the excerpts here also fetches their surrounding messages for the later steps.
    const questions = [...arrivals, ...compared].flatMap((unit) => excerptOf([unit], surroundings).asking ?? []);
    return [...new Set([...arrivals, ...questions])].filter((unit) => !state.memoryAt(placeOf(unit)));
  });
  const batch = new ScopeState();
  for (const unit of unstored) batch.put(toMemory(unit, UNDECIDED, []));
  return {
    shortlists: await Promise.all(
      (arrivals.length > 0 ? [state, batch] : []).map((lookup) => Shortlist.open(lookup, surroundings)),
    ),
    surroundings,
    precedes: (other, arrival) => !waiting.has(other) || other < placeOf(arrival),
  };
}
