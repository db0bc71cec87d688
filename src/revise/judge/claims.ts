import type { Claim, Value } from "../read/statement.ts";
import { isSameSet, isSubset, type Topic, termsIn } from "../read/topic.ts";
import { CATEGORIES, conceptSet, POLES } from "../read/vocabulary.ts";
import { type Verdict, verdict } from "./verdict.ts";

/** Whether a later claim denies an earlier one, or puts something else in its place. */
export function judgeClaims(older: Claim, newer: Claim): Verdict | undefined {
  if (older.holds !== newer.holds) return older.holds ? judgeDenial(older, newer) : judgeReturn(older, newer);
  return older.holds ? judgeRivals(older, newer) : undefined;
}

/** Whether all that `narrow` speaks of falls under `wide`: "green tea at work" under "tea", but not "tea towels". */
function covers(wide: Topic, narrow: Topic): boolean {
  if (wide.use && narrow.use && wide.use !== narrow.use) return false;
  const terms = termsIn(wide);
  const named = [...termsIn(narrow), ...(narrow.use ? [narrow.use] : [])];
  if (!isSubset(terms, named)) return false;
  return (
    terms.includes(narrow.core.at(-1) ?? "") || terms.includes(narrow.activity ?? narrow.use ?? "") || terms.length > 1
  );
}

/** The earlier claim holds and the later one denies it. */
function judgeDenial(older: Claim, newer: Claim): Verdict | undefined {
  if (!covers(newer.topic, older.topic)) return undefined;
  if (newer.relation === "deed")
    return older.relation === "taste" ? undefined : verdict(older, newer, false, "a denial");
  if (older.relation === "deed")
    return newer.parting === "possession" && ACQUIRES.test(older.verb)
      ? verdict(older, newer, true, "something ended")
      : undefined;
  if (
    (older.relation === "order") !== (newer.relation === "order") &&
    older.relation !== "taste" &&
    newer.relation !== "taste"
  )
    return undefined;
  if (newer.parting === "undertaking")
    return older.ongoing || older.verb === "study" ? verdict(older, newer, true, "something ended") : undefined;
  if (newer.implied === "diet")
    return newer.changed || older.relation === "habit"
      ? verdict(older, newer, older.relation === "habit", "a negation")
      : undefined;
  if (older.relation === "taste") {
    if (newer.parting) return undefined;
    if (newer.implied === "outranked")
      return older.ranks || newer.changed ? verdict(older, newer, true, "a reversed taste") : undefined;
    if (newer.relation === "taste")
      return verdict(older, newer, !newer.implied || newer.changed || older.ranks === true, "a reversed taste");
    // Not having a dog says nothing against liking dogs.
    if (newer.verb === "have" || newer.verb === "own" || newer.relation === "state") return undefined;
    return verdict(older, newer, newer.changed, "something given up");
  }
  // People go on doing what they dislike.
  if (newer.relation === "taste")
    return (newer.changed || newer.verb === "avoid") && !newer.implied
      ? verdict(older, newer, newer.verb === "avoid", "a reversed taste")
      : undefined;
  if (newer.implied && !newer.changed && older.relation !== "order") return undefined;
  const sameAct = newer.changed || older.topic.activity === newer.topic.activity || older.relation === "order";
  return sameAct ? verdict(older, newer, true, newer.changed ? "something ended" : "a negation") : undefined;
}

const ACQUIRES = /^(?:buy|get|adopt|join|subscribe|sign)$/;

/** The earlier claim denies and the later one holds. */
function judgeReturn(older: Claim, newer: Claim): Verdict | undefined {
  if (!covers(older.topic, newer.topic) || older.parting === "undertaking") return undefined;
  if (older.relation === "deed")
    return newer.relation === "taste" ? undefined : verdict(older, newer, false, "a denial");
  if (newer.relation === "deed")
    return older.verb === "have" && ACQUIRES.test(newer.verb) ? verdict(older, newer, true, "a new value") : undefined;
  if (older.implied === "diet")
    return newer.relation === "habit" ? verdict(older, newer, newer.changed, "a negation") : undefined;
  const tastes = Number(older.relation === "taste") + Number(newer.relation === "taste");
  if (tastes === 1 && (!newer.changed || older.parting || older.verb === "have")) return undefined;
  if (tastes === 0 && !newer.changed && older.topic.activity !== newer.topic.activity) return undefined;
  if (older.implied && !newer.changed && !newer.ranks) return undefined;
  // "I hate dogs" and then "I love small dogs" may be an exception.
  const whole = isSubset(newer.topic.core, termsIn(older.topic));
  const sure =
    (newer.changed && (tastes !== 1 || newer.relation === "habit")) ||
    (whole && tastes !== 1 && (tastes === 0 || newer.topic.scope.length <= older.topic.scope.length));
  return verdict(older, newer, sure, tastes > 0 ? "a reversed taste" : "a negation");
}

/** One can have, know or like any number of things at once. */
const CUMULATIVE = /^(?:have|own|speak|know|be|collect|keep|learn|like|love|enjoy|need|get|make)$/;
const TIMES = conceptSet("day daily week morning evening night");

/** Both hold, and the later may take the earlier's place: "I take the bus to work", "I cycle to work now". */
function judgeRivals(older: Claim, newer: Claim): Verdict | undefined {
  if (newer.additive || older.relation === "deed" || newer.relation === "deed" || newer.relation === "order")
    return undefined;
  const [was, is] = [termsIn(older.topic), termsIn(newer.topic)];
  const [dropped, added] = [was.filter((term) => !is.includes(term)), is.filter((term) => !was.includes(term))];
  if (dropped.length === 0 || added.length === 0) return undefined;
  const own = (terms: string[], { activity, core }: Topic): string[] =>
    terms.filter((term) => term === activity || core.includes(term));
  const alternatives = own(dropped, older.topic).some((a) =>
    own(added, newer.topic).some((b) => areAlternatives(a, b)),
  );
  const switched = /^(?:switch|migrate)$/.test(newer.verb);
  const sameScope =
    isSameSet(older.topic.scope, newer.topic.scope) || (newer.changed && newer.topic.scope.length === 0);
  if (newer.relation === "taste" || older.relation === "taste") {
    if (!(newer.ranks || switched) || !sameScope || !(older.ranks || newer.changed)) return undefined;
    const sameHead = older.topic.core.length > 1 && older.topic.core.at(-1) === newer.topic.core.at(-1);
    const rivals =
      (alternatives && (sameHead || dropped.length === 1)) || (sameHead && (newer.changed || dropped.length === 1));
    return rivals
      ? verdict(older, newer, older.ranks === true && (alternatives || newer.changed), "a changed preference")
      : undefined;
  }
  if (
    !newer.changed ||
    !sameScope ||
    (/^(?:start|begin|take|become)$/.test(newer.verb) && newer.topic.scope.length === 0 && !alternatives)
  )
    return undefined;
  if (
    alternatives &&
    (switched || !CUMULATIVE.test(newer.verb)) &&
    (switched || older.verb === newer.verb || was.some((term) => is.includes(term)))
  ) {
    return verdict(older, newer, true, "a new value");
  }
  if (
    older.verb !== newer.verb ||
    CUMULATIVE.test(newer.verb) ||
    newer.ongoing ||
    older.topic.core.length > 2 ||
    newer.topic.core.length > 2
  )
    return undefined;
  const role =
    newer.topic.scope.some((term) => !TIMES.has(term)) ||
    (newer.topic.scope.length > 0 && newer.topic.use !== undefined);
  return role ? verdict(older, newer, true, "a new value") : undefined;
}

export function areAlternatives(a: string, b: string): boolean {
  const category = CATEGORIES.get(a);
  return (
    (category !== undefined && category === CATEGORIES.get(b)) || (POLES.get(a) ?? 0) === -(POLES.get(b) ?? Number.NaN)
  );
}

/** "I sold my car" ends what was said of "my car". */
export function judgeLoss(older: Value, newer: Claim): Verdict | undefined {
  if (newer.holds || !newer.changed || newer.relation === "taste" || newer.implied || newer.parting === "undertaking")
    return undefined;
  const { core, scope } = newer.topic;
  if (core.length === 0 || scope.length > 0 || older.slot === "measure" || older.slot === "setting") return undefined;
  const thing = isSameSet(core, older.slot === "attribute" ? older.of : [older.slot]) && newer.parting === "possession";
  const value =
    isSubset(core, older.value) &&
    older.value.includes(core.at(-1) ?? "") &&
    older.slot !== "attribute" &&
    !newer.topic.activity;
  return thing || value
    ? verdict(older, newer, older.slot !== "residence" || newer.verb !== "leave", "something ended")
    : undefined;
}
