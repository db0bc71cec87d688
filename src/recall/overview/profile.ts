import type { Memory } from "../../domain/memory.ts";
import { type Kind, SELF } from "../../domain/proposal.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import { isFirstHand } from "../calibrate/profile.ts";
import { HEADINGS } from "../compile/groups.ts";
import type { ArbitratedHit } from "../hit.ts";
import { type Overview, outline, type Wanted } from "./outline.ts";

const SECTIONS = {
  rules: "Rules and limits. Follow those that apply:",
  disputed: "These may no longer all hold. The newer comes last; keep to any limit that is in doubt:",
  facts: "What holds now:",
  tastes: "Tastes. Let them shape details where they fit:",
  secondHand: HEADINGS.secondHand,
} as const;

/** The kinds that a profile holds, in the order in which its budget is spent. */
const BY_NEED: readonly Kind[] = ["constraint", "instruction", "fact", "preference", "procedure"];

export function belongsInProfile(memory: Memory): boolean {
  return isFirstHand(memory) && BY_NEED.includes(memory.kind);
}

/** What holds now about a subject. Pinned memories get the budget first, then limits of health, and then each kind in turn. */
export function profile(hits: readonly ArbitratedHit[], budget: number): Overview {
  const rankOf = ({ memory, signals }: ArbitratedHit): number => {
    if (signals.pinned) return -2;
    if (memory.kind === "constraint" && memory.decision.classifications?.includes("health")) return -1;
    return 2 * BY_NEED.indexOf(memory.kind) + (memory.about === SELF ? 0 : 1);
  };
  const wanted = hits.toSorted((a, b) => rankOf(a) - rankOf(b) || inOrderSaid(b.memory, a.memory)).map(placed);
  return outline(wanted, Object.values(SECTIONS), budget);
}

function placed(hit: ArbitratedHit): Wanted {
  const { memory, standing } = hit;
  const under = (heading: string, influence: Wanted["influence"] = "bound"): Wanted => ({ hit, heading, influence });
  if (!isFirstHand(memory)) return under(SECTIONS.secondHand);
  if (standing.status === "disputed")
    return under(SECTIONS.disputed, memory.kind === "constraint" ? "control" : "bound");
  if (memory.kind === "constraint" || memory.kind === "instruction") return under(SECTIONS.rules, "control");
  return under(memory.kind === "preference" ? SECTIONS.tastes : SECTIONS.facts);
}
