import type { Claim, Statement } from "../read/statement.ts";
import { termsIn } from "../read/topic.ts";
import { conceptSet, POLES } from "../read/vocabulary.ts";
import { type Verdict, verdict } from "./verdict.ts";

/** Words that go with any taste. */
const GENERAL =
  conceptSet(`experience activity focus involve engage offer provide create feel sense approach personal people time make use
  allow help find desire enjoy prefer value seek based related various different especially particular like`);

/** Below this many terms a taste is plain enough for the exact rules, and a loose match would be a wrong one. */
const ELABORATE = 4;

interface Sides {
  readonly liked: ReadonlySet<string>;
  readonly disliked: ReadonlySet<string>;
}

function sidesOf(claims: readonly Claim[]): Sides {
  const side = (holds: boolean): string[] =>
    claims
      .filter((claim) => claim.holds === holds)
      .flatMap(({ topic }) => termsIn(topic))
      .filter((term) => !GENERAL.has(term));
  const liked = new Set(side(true));
  return { liked, disliked: new Set(side(false).filter((term) => !liked.has(term))) };
}

function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((term) => b.has(term)).length;
}

/**
 * Tastes that are described at length seldom deny each other word for word. They are weighed instead: what one likes
 * and the other turns down, on how near a subject. That never gives more than a dispute.
 */
export function judgeTastes(older: Statement, newer: Statement, closeness: number | undefined): Verdict | undefined {
  const isTaste = ({ relation, aside }: Claim): boolean => relation === "taste" && !aside;
  const [was, is] = [older.claims.filter(isTaste), newer.claims.filter(isTaste)];
  const [first, last] = [was[0], is[0]];
  if (!first || !last || last.additive) return undefined;
  const [before, after] = [sidesOf(was), sidesOf(is)];
  const size = ({ liked, disliked }: Sides): number => liked.size + disliked.size;
  if (Math.max(size(before), size(after)) < ELABORATE) return undefined;

  const opposed = countShared(before.liked, after.disliked) + countShared(before.disliked, after.liked);
  const agreed = countShared(before.liked, after.liked) + countShared(before.disliked, after.disliked);
  const poles = new Set([...before.liked].map((term) => POLES.get(term)));
  const otherEnd = [...after.liked].some((term) => poles.has(-(POLES.get(term) ?? 0)) && !poles.has(POLES.get(term)));
  const changed = is.some((claim) => claim.changed);
  const ranks = is.some((claim) => claim.ranks);
  const rejects = after.disliked.size > 0 && after.liked.size > 0;
  const related =
    (closeness ?? 0) >= 0.5 || opposed + agreed >= 2 || (opposed + agreed === 1 && (closeness ?? 1) >= 0.35);

  const weight =
    Math.min(opposed, 2) + Number(otherEnd) + 1.5 * Number(changed) + 0.5 * Number(ranks) + 0.5 * Number(rejects);
  const restates = opposed === 0 && !otherEnd && agreed >= 0.6 * size(after);
  return related && !restates && weight >= 1.5 && (opposed > 0 || ranks)
    ? verdict(first, last, false, "a changed preference")
    : undefined;
}
