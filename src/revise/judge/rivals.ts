import type { Claim } from "../read/statement.ts";
import { isSameSet, isSubset, type Topic, termsIn } from "../read/topic.ts";
import { conceptSet, POLES, scaleOf } from "../read/vocabulary.ts";
import { type Verdict, verdict } from "./verdict.ts";

/** One can have, know or like any number of things at once. */
export const CUMULATIVE = /^(?:have|own|speak|know|be|collect|keep|learn|like|love|enjoy|need|get|make)$/;
/** Most people do these in one place, or for one side, at a time. */
const ONE_AT_A_TIME =
  /^(?:teach|work|support|study|coach|manage|report|ride|commute|shop|train|root|vote|lead|host|deploy|store|stream|serve|sleep|park)$/;
/** One is in, or on, one of these at a time, but a team at work leaves a team at play. */
const BELONGINGS = conceptSet("team department division squad");
const PLAYED = conceptSet(
  "football soccer rugby cricket hockey basketball netball volleyball baseball swim quiz debate",
);
const TIMES = conceptSet("day daily week morning evening night");

/** What two topics do not share. */
interface Difference {
  readonly dropped: readonly string[];
  /** One names an option, and the other a second option of the same kind. */
  readonly alternatives: boolean;
  readonly sameHead: boolean;
  /** The later says that it is a swap: "I switched to…". */
  readonly switched: boolean;
}

/** Both hold, and the later may take the earlier's place: "I take the bus to work", "I cycle to work now". */
export function judgeRivals(older: Claim, newer: Claim): Verdict | undefined {
  if (newer.additive || older.relation === "deed" || newer.relation === "deed" || newer.relation === "order")
    return undefined;
  const [was, is] = [termsIn(older.topic), termsIn(newer.topic)];
  const [dropped, added] = [was.filter((term) => !is.includes(term)), is.filter((term) => !was.includes(term))];
  if (dropped.length === 0 || added.length === 0) return undefined;
  const switched =
    /^(?:switch|migrate|upgrade|downgrade)$/.test(newer.verb) ||
    (/^(?:be|move|transfer|change)$/.test(newer.verb) && newer.relation === "habit" && !newer.ongoing);
  if (
    !isSameSet(older.topic.scope, newer.topic.scope) &&
    !(newer.changed && (isSubset(newer.topic.scope, older.topic.core) || switched))
  )
    return undefined;
  const own = (terms: string[], { activity, core }: Topic): string[] =>
    terms.filter((term) => term === activity || core.includes(term));
  const difference = {
    dropped,
    alternatives:
      (was.length > dropped.length && [...dropped, ...added].every((term) => /^\d+$/.test(term))) ||
      own(dropped, older.topic).some((a) => own(added, newer.topic).some((b) => areAlternatives(a, b))),
    sameHead: older.topic.core.length > 1 && older.topic.core.at(-1) === newer.topic.core.at(-1),
    switched,
  };
  if (newer.relation === "taste" || older.relation === "taste") return judgePreferences(older, newer, difference);
  return newer.changed ? judgeHabits(older, newer, difference, was.length > dropped.length) : undefined;
}

function areAlternatives(a: string, b: string): boolean {
  return scaleOf(a) !== undefined && scaleOf(a) === scaleOf(b) && (POLES.get(a) ?? a) !== (POLES.get(b) ?? b);
}

/** Liking one more thing changes nothing, but preferring it can. */
function judgePreferences(
  older: Claim,
  newer: Claim,
  { dropped, alternatives, sameHead, switched }: Difference,
): Verdict | undefined {
  if (!(newer.ranks || switched) || !(older.ranks || newer.changed)) return undefined;
  const rivals =
    (alternatives && (sameHead || dropped.length === 1)) || (sameHead && (newer.changed || dropped.length === 1));
  return rivals
    ? verdict(older, newer, older.ranks === true && (alternatives || newer.changed), "a changed preference")
    : undefined;
}

function judgeHabits(
  older: Claim,
  newer: Claim,
  { alternatives, sameHead, switched }: Difference,
  sharesTerm: boolean,
): Verdict | undefined {
  const sameVerb = older.verb === newer.verb;
  const cumulative = CUMULATIVE.test(newer.verb) && !switched;
  if (sameHead && older.topic.core.length === newer.topic.core.length && /^(?:up|down)grade$/.test(newer.verb))
    return verdict(older, newer, true, "a new value");
  if (switched && sameHead && BELONGINGS.has(newer.topic.core.at(-1) ?? "") && !PLAYED.has(older.topic.core[0] ?? ""))
    return verdict(older, newer, true, "a new value");
  // "I've switched to naproxen for my back" names the job that it took over.
  const sameJob = newer.topic.scope.length > 0 && isSameSet(older.topic.scope, newer.topic.scope);
  if (switched && sameJob && /^(?:take|use|be|drink|eat|wear)$/.test(older.verb))
    return verdict(older, newer, true, "a new value");
  if (alternatives && cumulative) return sameVerb && sameHead ? verdict(older, newer, false, "a new value") : undefined;
  if (alternatives && (switched || sameVerb || sharesTerm || older.verb === "commute"))
    return verdict(older, newer, true, "a new value");
  const { core, scope, use, via } = newer.topic;
  if (
    !sameVerb ||
    cumulative ||
    newer.ongoing ||
    via !== older.topic.via ||
    Math.max(older.topic.core.length, core.length) > 3
  )
    return undefined;
  if (/^(?:start|begin|become)$/.test(newer.verb) || core.length === 0 || older.topic.core.length === 0)
    return undefined;
  // "…for notes" and "…with breakfast" name a role, which one thing fills.
  const role = scope.some((term) => !TIMES.has(term)) || (scope.length > 0 && use !== undefined);
  return role || ONE_AT_A_TIME.test(newer.verb) ? verdict(older, newer, true, "a new value") : undefined;
}
