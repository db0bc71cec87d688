import type { Link } from "../domain/memory.ts";
import { BARE_CORRECTION, type PairVerdict } from "../domain/revision.ts";
import { OUTRANKED, restsOnVerdict } from "./links.ts";

const MODEL = "rules@1";

/** Stands for the statement that a held note would have retired, which format 1 did not record. */
export const UNRECORDED = "unrecorded";
/** A note that was turned away from the review queue may have been on its way there for the same reason. */
const MAY_RETIRE_USER = ["retires-user", "already-waiting", "already-refused", "queue-full"];

/**
 * Format 1 kept what its rules had decided, and no verdicts. These verdicts lead to the same links and decisions in a
 * replay. `noteRule` is the gate's rule, if the memory is an agent's note.
 */
export function verdictsOfFormat1(id: string, links: readonly Link[], noteRule: string | undefined): PairVerdict[] {
  if (noteRule !== undefined && MAY_RETIRE_USER.includes(noteRule))
    return [{ relation: "conflicts", probability: 1, older: UNRECORDED, newer: id, model: MODEL }];
  return links.filter(restsOnVerdict).map(({ relation, older, newer, reason }) => ({
    relation: relation !== "disputes" ? relation : reason === OUTRANKED ? "replaces" : "conflicts",
    probability: 1,
    ...(reason === BARE_CORRECTION && { elliptical: true }),
    older,
    newer,
    model: MODEL,
  }));
}
