import type { Assignment, Claim } from "../read/statement.ts";
import { isSubset, termsIn } from "../read/topic.ts";
import { conceptSet, conceptsOf, OCCUPATIONS } from "../read/vocabulary.ts";
import { isDose, termsOf } from "./assignments.ts";
import { type Verdict, verdict } from "./verdict.ts";

const DISCARDS = /^(?:replace|ditch|drop|scrap|abandon|switch|swap|migrate|use|stop|cancel|uninstall|get|give|rename)$/;

const EMPLOYMENT = conceptSet("company firm team job work");
const POSTS = conceptSet([...OCCUPATIONS, "contact"].join(" "));

/** "Alice has left the company" and "Alice stepped down as lead" end a post that she held. */
export function judgeDeparture(older: Assignment, newer: Claim): Verdict | undefined {
  const { name } = newer.owner;
  if (!name || newer.holds || !newer.changed || !older.heads.some((head) => POSTS.has(head))) return undefined;
  const [holder, another] = older.fillers;
  if (!holder || another || (holder.via ?? "by") !== "by" || !isSubset(conceptsOf(name), holder.terms))
    return undefined;
  const left = termsIn(newer.topic).filter((term) => !EMPLOYMENT.has(term));
  const departs = /^(?:leave|quit|resign|retire|step|work)$/.test(newer.verb) && isSubset(left, older.terms);
  return departs ? verdict({ ...older, owner: newer.owner }, newer, true, "something ended") : undefined;
}

/** "We replaced Jest with Vitest" ends whatever was set to Jest. */
export function judgeDiscard(older: Assignment, newer: Claim): Verdict | undefined {
  const { core, scope, activity } = newer.topic;
  if (newer.holds || !newer.changed || newer.relation === "taste" || newer.relation === "deed") return undefined;
  if (core.length === 0 || scope.length > 0 || activity || older.people.length > 0) return undefined;
  if (older.fillers.some(isDose) && isSubset(core, termsOf(older)))
    return verdict(older, newer, older.fillers.filter(isDose).length === 1, "something ended");
  if (newer.relation !== "habit" || !DISCARDS.test(newer.verb)) return undefined;
  const names = older.fillers.filter(({ family }) => family === "name");
  const discarded = names.some(({ terms, holder }) => !holder && isSubset(core, terms));
  return discarded && !/^(?:know|speak|learn|work)$/.test(older.verb)
    ? verdict(older, newer, names.length === 1, "something ended")
    : undefined;
}
