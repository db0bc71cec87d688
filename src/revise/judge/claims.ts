import type { Claim, Value } from "../read/statement.ts";
import { isSameSet, isSubset, type Topic, termsIn } from "../read/topic.ts";
import { CLASSES, conceptSet } from "../read/vocabulary.ts";
import { judgeLostPet } from "./pets.ts";
import { judgeRivals } from "./rivals.ts";
import { type Verdict, verdict } from "./verdict.ts";

/** Whether a later claim denies an earlier one, or puts something else in its place. */
export function judgeClaims(older: Claim, newer: Claim): Verdict | undefined {
  if (older.holds !== newer.holds)
    return older.holds ? (judgeLostPet(older, newer) ?? judgeDenial(older, newer)) : judgeReturn(older, newer);
  return older.holds ? judgeRivals(older, newer) : undefined;
}

const SUBSTITUTE = conceptSet("vegan veggie vegetarian free fake mock plant oat soy almond decaf");

/** Whether all that `narrow` speaks of falls under `wide`: "green tea at work" under "tea", but not "tea towels". */
function covers(wide: Topic, narrow: Topic): boolean {
  if (wide.use && narrow.use && wide.use !== narrow.use) return false;
  const terms = termsIn(wide);
  // An iPhone 12 is an iPhone.
  const head = narrow.core.findLast((term) => !/^\d+$/.test(term)) ?? narrow.core.at(-1) ?? "";
  // Vegan cheese is not cheese.
  if (narrow.core.some((term) => SUBSTITUTE.has(term) && !terms.includes(term)) && !SUBSTITUTE.has(head)) return false;
  const general = [head, CLASSES.get(head), narrow.activity ?? narrow.use].filter((term) => term !== undefined);
  const named = [...termsIn(narrow), ...general];
  if (!isSubset(terms, named)) return false;
  return terms.length > 1 || general.some((term) => terms.includes(term));
}

/** The earlier claim holds and the later one denies it. */
function judgeDenial(older: Claim, newer: Claim): Verdict | undefined {
  // Only a denial of the allergy ends an allergy: "I stopped eating peanuts" is what one would expect.
  const denied = termsIn(newer.topic);
  const condition =
    older.relation === "state" ? older.topic.activity : termsIn(older.topic).find((term) => CONDITIONS.has(term));
  if (condition && !denied.includes(condition) && (CONDITIONS.has(condition) || !DEPARTS.test(newer.verb)))
    return undefined;
  // "I take it without sugar now" denies a part of "I take it with sugar".
  const lessened =
    newer.implied === "rejected" &&
    newer.changed &&
    newer.topic.core.length > 0 &&
    isSubset(newer.topic.core, older.topic.scope);
  // "I no longer work at Zentro" ends "I am a dispatcher at Zentro", whatever the trade.
  const endsPost =
    newer.verb === "work" && older.relation === "state" && isSameSet(newer.topic.core, older.topic.scope);
  // "I've left Zentro" ends "I do marketing for Zentro".
  const departs =
    newer.changed &&
    (DEPARTS.test(newer.verb) || endsPost || MEMBERSHIPS.has(newer.topic.core.at(-1) ?? "")) &&
    older.relation !== "taste" &&
    newer.topic.core.length > 0 &&
    isSubset(newer.topic.core, termsIn(older.topic));
  // "No longer studying for the CPA" drops the last word of "the CPA exam", and "horror" that of "horror films".
  const shortened =
    newer.changed &&
    (older.relation === "taste" ? MEDIA.has(older.topic.core.at(-1) ?? "") : older.verb === newer.verb) &&
    termsIn(newer.topic).length > 0 &&
    isSubset(termsIn(newer.topic), older.topic.core);
  if (!covers(newer.topic, older.topic) && !shortened && !lessened && !(departs && older.topic.scope.length <= 2))
    return undefined;
  if (newer.relation === "deed")
    return older.relation === "taste"
      ? undefined
      : verdict(older, newer, newer.changed && older.relation === "state", "a denial");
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
  if (newer.parting === "practice" && (older.relation === "taste" || /^(?:have|own|speak|know|live)$/.test(older.verb)))
    return undefined;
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
  const sameAct = newer.changed || isSameAct(older.topic, newer.topic) || older.relation === "order";
  return sameAct ? verdict(older, newer, true, newer.changed ? "something ended" : "a negation") : undefined;
}

/** "I don't sell cars" leaves "I repair cars" standing. */
function isSameAct(done: Topic, denied: Topic): boolean {
  return done.activity === undefined || done.activity === denied.activity;
}

const CONDITIONS = conceptSet("allergy intolerance sensitivity phobia fear reaction");
const MEDIA = conceptSet("film music book show food game");
const DEPARTS = /^(?:leave|resign|retire|move|step)$/;
const MEMBERSHIPS = conceptSet("band choir team club company firm orchestra committee board");
const CONSUMES = /^(?:eat|drink)$/;
const ACQUIRES = /^(?:buy|get|adopt|join|subscribe|sign|develop)$/;

/** The earlier claim denies and the later one holds. */
function judgeReturn(older: Claim, newer: Claim): Verdict | undefined {
  if (!covers(older.topic, newer.topic) || older.parting === "undertaking") return undefined;
  if (older.relation === "deed")
    return newer.relation === "taste" ? undefined : verdict(older, newer, false, "a denial");
  if (newer.relation === "deed")
    return older.verb === "have" && ACQUIRES.test(newer.verb) ? verdict(older, newer, true, "a new value") : undefined;
  // Cooking pork, or keeping it for guests, is not eating it.
  const { activity, use, core, scope } = newer.topic;
  const handles = activity
    ? core.length > 0
    : !use && scope.length > 0 && /^(?:keep|have|use|get|make)$/.test(newer.verb);
  if (older.relation !== "taste" && CONSUMES.test(older.topic.use ?? older.verb) && handles) return undefined;
  if (older.implied === "diet")
    return newer.relation === "habit" ? verdict(older, newer, newer.changed, "a negation") : undefined;
  const tastes = Number(older.relation === "taste") + Number(newer.relation === "taste");
  if (tastes === 1 && (!newer.changed || older.parting || older.verb === "have")) return undefined;
  if (tastes === 0 && !newer.changed && !isSameAct(newer.topic, older.topic)) return undefined;
  if (older.implied && !newer.changed && !newer.ranks) return undefined;
  // "I hate dogs" and then "I love small dogs" may be an exception.
  const whole = isSubset(newer.topic.core, termsIn(older.topic));
  const sure =
    (newer.changed && (tastes !== 1 || newer.relation === "habit")) ||
    (whole && tastes !== 1 && (tastes === 0 || newer.topic.scope.length <= older.topic.scope.length));
  return verdict(older, newer, sure, tastes > 0 ? "a reversed taste" : "a negation");
}

/** "I sold my car" ends what was said of "my car". */
export function judgeLoss(older: Value, newer: Claim): Verdict | undefined {
  if (
    newer.holds ||
    !newer.changed ||
    newer.relation === "taste" ||
    newer.implied ||
    (newer.parting ?? "possession") !== "possession"
  )
    return undefined;
  const { core, scope } = newer.topic;
  if (core.length === 0 || older.slot === "measure" || older.slot === "setting") return undefined;
  const thing =
    isSameSet([...core, ...scope], older.slot === "attribute" ? older.of : [older.slot]) &&
    newer.parting === "possession";
  const value =
    scope.length === 0 &&
    isSubset(core, older.value) &&
    older.type === "any" &&
    (!newer.topic.activity || (newer.topic.activity === "work" && older.slot === "employer")) &&
    (older.slot !== "attribute" || !older.of.includes("favorit"));
  return thing || value
    ? verdict(older, newer, older.slot !== "residence" || newer.verb !== "leave", "something ended")
    : undefined;
}
