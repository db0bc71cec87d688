import type { Leaning } from "../read/statement.ts";
import { POLES } from "../read/vocabulary.ts";
import { type Verdict, verdict } from "./verdict.ts";

/** With fewer terms a taste is plain enough for the exact rules, and a loose match would be a wrong one. */
const ELABORATE = 4;
/** Cosines from which two tastes may be, and surely are, on one subject. */
const NEAR = 0.35;
const SAME_SUBJECT = 0.55;

function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((term) => b.has(term)).length;
}

/** For each term that one likes and the other does not, whether it is what the other objects to. */
function crossings(liking: Leaning, disliking: Leaning): ("fault" | "subject")[] {
  return [...disliking.disliked]
    .filter((term) => liking.liked.has(term))
    .map((term) => (disliking.faults.has(term) ? "fault" : "subject"));
}

function sizeOf({ liked, disliked }: Leaning): number {
  return liked.size + disliked.size;
}

/**
 * Tastes that are described at length seldom deny each other word for word. They are weighed instead: what one likes
 * and the other turns down, on how near a subject. That never gives more than a dispute.
 */
export function judgeTastes(older: Leaning, newer: Leaning, closeness: number | undefined): Verdict | undefined {
  if (newer.additive || Math.max(sizeOf(older), sizeOf(newer)) < ELABORATE) return undefined;
  const crossed = [...crossings(older, newer), ...crossings(newer, older)];
  const opposed = crossed.length > 1 || crossed[0] === "fault" || newer.changed ? crossed.length : 0;
  const agreed = countShared(older.liked, newer.liked) + countShared(older.disliked, newer.disliked);
  const shared = crossed.length + agreed;
  const poles = new Set([...older.liked].map((term) => POLES.get(term)));
  const otherEnd = [...newer.liked].some((term) => poles.has(-(POLES.get(term) ?? 0)) && !poles.has(POLES.get(term)));
  const sameSubject = closeness === undefined ? shared >= 2 : closeness >= SAME_SUBJECT;
  if (
    !sameSubject &&
    shared < 2 &&
    !(shared === 1 && (closeness ?? NEAR) >= NEAR) &&
    !(otherEnd && (closeness ?? 0) >= NEAR)
  )
    return undefined;
  if (opposed === 0 && !otherEnd && agreed >= 0.8 * sizeOf(newer)) return undefined;

  const displaces =
    newer.ranks && older.liked.size > 2 && newer.liked.size > 1 && !newer.occasional && !older.occasional;
  const rejects = newer.disliked.size > 0 && newer.liked.size > 0 && older.liked.size > 0;
  const weight =
    Math.min(opposed, 2) +
    Number(otherEnd) +
    Number(newer.changed) +
    0.5 *
      (Number(newer.ranks) +
        Number(rejects) +
        Number(sameSubject && (displaces || newer.changed)) +
        Number(sameSubject && displaces));
  return weight >= 1.5 ? verdict(older, newer, false, "a changed preference") : undefined;
}
