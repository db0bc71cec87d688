import type { Claim, Statement } from "../read/statement.ts";
import { termsIn } from "../read/topic.ts";
import { CUMULATIVE } from "./rivals.ts";
import { type Verdict, verdict } from "./verdict.ts";

const SWAPS = /^(?:switch|change|swap|replace|upgrade|migrate|move|rewrite|convert|transition|trade)$/;
/** Longer sentences are alike for many reasons. */
const MOST_TERMS = 9;
/** Cosines from which a swap, and a mere "now", are taken to be about the earlier statement. */
const NEAR = { swap: 0.45, now: 0.55 };

/** "I'm from Ohio" and then "Sorry, I'm from Iowa": the same sentence, taken back with one thing changed. */
export function judgeRestatement(older: Statement, newer: Statement): Verdict | undefined {
  const [was, is] = [older.claims[0], newer.claims[0]];
  if (!newer.corrects || !was || !is || was.verb !== is.verb || was.holds !== is.holds || was.relation === "taste")
    return undefined;
  const termsOf = ({ claims }: Statement): string[] => claims.flatMap(({ topic }) => termsIn(topic));
  const [before, after] = [termsOf(older), termsOf(newer)];
  const [dropped, added] = [
    before.filter((term) => !after.includes(term)),
    after.filter((term) => !before.includes(term)),
  ];
  const kept = before.length - dropped.length;
  return dropped.length === 1 && added.length === 1 && kept > 0 && !is.additive
    ? verdict(was, is, kept > 1 || !CUMULATIVE.test(is.verb), "a correction")
    : undefined;
}

/**
 * No list knows that Obsidian does the job of Notion. When a short statement announces a change, and an earlier one
 * means nearly the same but says something else, the two are put in dispute.
 */
export function judgeShift(older: Statement, newer: Statement, closeness: number | undefined): Verdict | undefined {
  if (closeness === undefined || !older.lasting || Math.max(older.terms.length, newer.terms.length) > MOST_TERMS)
    return undefined;
  // Changing one's strings or moving the sofa swaps nothing for a rival.
  const swaps = ({ verb, relation, changed, topic }: Claim): boolean =>
    SWAPS.test(verb) &&
    (relation === "deed"
      ? topic.via !== undefined || newer.assignments.length > 0 || !/^(?:move|change)$/.test(verb)
      : changed);
  const shifts = (claim: Claim): boolean =>
    claim.changed &&
    claim.relation !== "taste" &&
    claim.relation !== "deed" &&
    !claim.ongoing &&
    !/^(?:start|begin|take)$/.test(claim.verb) &&
    (claim.verb === "be" || !CUMULATIVE.test(claim.verb));
  const next = newer.claims.find(
    (claim) =>
      claim.holds &&
      !claim.additive &&
      !claim.aside &&
      (swaps(claim) || shifts(claim) || (claim.changed && claim.ranks && older.claims[0]?.ranks)),
  );
  const earlier = older.values[0] ?? older.claims[0];
  if (
    !next ||
    !earlier ||
    (older.past && older.values.length === 0) ||
    closeness < (swaps(next) ? NEAR.swap : NEAR.now)
  )
    return undefined;
  const denies =
    older.claims.some(({ holds }) => !holds) || (older.claims[0]?.relation === "taste" && !older.claims[0].ranks);
  const differs =
    termsIn(next.topic).some((term) => !older.terms.includes(term)) &&
    older.terms.some((term) => !newer.terms.includes(term));
  // Two facts of a life that the exact rules saw and let stand are no rivals.
  const settled = older.values.some(isLifeFact) && newer.values.some(isLifeFact);
  return differs && !denies && !settled && !standApart(older, newer)
    ? verdict(earlier, next, false, "a new value")
    : undefined;
}

/** Two differences make two arrangements ("tennis on Saturdays", "golf on Sundays"), and so do two kinds of tool. */
function standApart(
  { assignments: [was], claims: [did] }: Statement,
  { assignments: [is], claims: [does] }: Statement,
): boolean {
  const [a, b] = [was, is].map((assignment) => assignment?.fillers.find(({ family }) => family === "name")?.kind);
  if (a && b && a !== b) return true;
  if (!did || !does || did.topic.scope.length === 0 || does.topic.scope.length === 0) return false;
  const shares = (part: "core" | "scope"): boolean =>
    did.topic[part].some((term) => termsIn(does.topic).includes(term));
  return !shares("core") && !shares("scope");
}

function isLifeFact({ slot }: Statement["values"][number]): boolean {
  return slot !== "attribute" && slot !== "measure";
}
