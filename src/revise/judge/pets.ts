import type { Claim } from "../read/statement.ts";
import { termsIn } from "../read/topic.ts";
import { CLASSES } from "../read/vocabulary.ts";
import { type Verdict, verdict } from "./verdict.ts";

const DIES = /^(?:die|pass)$/;

/** A term and what it is a kind of: "beagle", "dog", "pet". */
function withKinds(term: string | undefined): string[] {
  return term === undefined ? [] : [term, ...withKinds(CLASSES.get(term))];
}

/** "My dog died" and "we rehomed Rex" end having the animal and what was said of it, however it was brought in. */
export function judgeLostPet(older: Claim, newer: Claim): Verdict | undefined {
  const gone = newer.parting === "possession" || (newer.verb === "have" && newer.changed);
  if (newer.holds || !gone || !older.holds || older.relation === "deed" || newer.topic.core.length === 0)
    return undefined;
  const { name, role } = older.owner;
  const itself = withKinds(role).includes("pet");
  const kept = /^(?:have|own)$/.test(older.verb) && withKinds(older.topic.core.at(-1)).includes("pet");
  if ((!itself && !kept) || (newer.topic.scope.length > 0 && !DIES.test(newer.verb))) return undefined;
  const known = [role, name, ...(kept || older.verb === "be" ? termsIn(older.topic) : [])].flatMap(withKinds);
  if (!newer.topic.core.every((term) => known.includes(term))) return undefined;
  // One of two dogs is not both.
  const several = newer.verb !== "have" && older.topic.core.some((term) => /^(?:two|three|four|\d)$/.test(term));
  return verdict(itself ? { ...older, owner: {} } : older, newer, !several, "something ended");
}
