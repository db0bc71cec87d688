import { areNested, sizeOfPlace } from "../read/places.ts";
import type { Value } from "../read/statement.ts";
import { isSameSet, isSubset } from "../read/topic.ts";
import { conceptSet } from "../read/vocabulary.ts";
import { type Verdict, verdict } from "./verdict.ts";

/** Whether a later value takes the place of an earlier one. */
export function judgeValues(older: Value, newer: Value): Verdict | undefined {
  if (older.denied || newer.denied) return judgeDenied(older, newer);
  if (
    older.slot !== newer.slot ||
    (older.slot === "measure" && newer.changed && isSameAmount(older, newer) && older.type === "number")
  )
    return isSameAmount(older, newer) && differs(older, newer)
      ? verdict(older, newer, newer.changed, "a changed number or date")
      : undefined;
  const counted = judgeCount(older, newer);
  if (counted) return counted;
  const exact = isSameSet(older.of, newer.of);
  if (!exact && !isSameThing(older, newer)) return undefined;
  if (newer.value.length === 0)
    return older.value.length > 0 && older.type !== "number"
      ? verdict(older, newer, newer.type !== "date" || older.type === "date", "something ended")
      : undefined;
  if (older.value.length === 0)
    return older.type === "lack" && !newer.additive ? verdict(older, newer, true, "a new value") : undefined;
  const promoted = newer.value.some((term) => RANKS.has(term) && !older.value.includes(term));
  if (older.slot === "occupation" && newer.changed && promoted && !newer.additive)
    return verdict(older, newer, true, "a new value");
  if (newer.additive || older.additive || isSubset(older.value, newer.value) || isSubset(newer.value, older.value))
    return undefined;
  if (older.type !== newer.type) {
    const moved = newer.changed && (older.type === "description" || newer.type === "description");
    return moved && older.slot === "employer" ? verdict(older, newer, true, "a new value") : undefined;
  }
  if (older.slot === "residence" && older.type !== "description") {
    if (areNested(older.value, newer.value)) return undefined;
    const [was, is] = [sizeOfPlace(older.value), sizeOfPlace(newer.value)];
    if (was !== is) return newer.changed ? verdict(older, newer, is > was, "a new value") : undefined;
  }
  const exclusive = older.exclusive && newer.exclusive;
  // A thing can have many names about it, and only an assignment knows which part each plays.
  if (!exclusive && newer.changed && newer.type === "name") return undefined;
  if (
    !exclusive &&
    !newer.changed &&
    (older.type === "description" ||
      older.type === "person" ||
      older.slot === "measure" ||
      comesInPairs(older) ||
      !exact)
  )
    return undefined;
  const finding = /^(?:number|date|clock|weekday)$/.test(newer.type) ? "a changed number or date" : "a new value";
  return verdict(older, newer, newer.changed || (exclusive && exact), finding);
}

/** One can have two cars or two phones, and study two subjects. */
function comesInPairs({ slot, of }: Value): boolean {
  return slot === "car" || slot === "major" || of.at(-1) === "phone";
}

const RANKS = conceptSet("senior lead principal staff head chief");

function judgeDenied(older: Value, newer: Value): Verdict | undefined {
  const same = older.slot === newer.slot && isSameSet(older.of, newer.of) && isSameSet(older.value, newer.value);
  return same && older.value.length > 0 && !(older.denied && newer.denied)
    ? verdict(older, newer, true, newer.denied ? "something ended" : "a new value")
    : undefined;
}

/** "The deadline moved" can be about "the thesis deadline", but "the tax deadline" is not. */
function isSameThing(older: Value, newer: Value): boolean {
  if (older.slot === "setting" || !newer.changed || (newer.possessed && !older.possessed)) return false;
  if (older.slot === "measure")
    return newer.of.length > 1 && isSubset(newer.of, older.of) && older.of.length - newer.of.length === 1;
  return (
    older.of.at(-1) === newer.of.at(-1) &&
    (isSubset(newer.of, older.of) || (isSubset(older.of, newer.of) && newer.of.length === older.of.length + 1))
  );
}

const AMOUNTS_TO = new Set(["have", ...conceptSet("pay cost month year euros dollars pounds")]);
const UNITS = conceptSet(
  "kilos kg pounds lbs stone minutes hours days weeks months years miles km euros dollars percent",
);

function differs(older: Value, newer: Value): boolean {
  return older.type === "number" && newer.type === "number" && !newer.additive && !isSameSet(older.value, newer.value);
}

/** "My rent is 950" and "I pay 990 in rent" name one amount. */
function isSameAmount(a: Value, b: Value): boolean {
  const [was = [], is = []] = [a, b].map(({ of }) => of.filter((term) => !AMOUNTS_TO.has(term)));
  return was.length > 0 && isSameSet(was, is);
}

/** "We're down to one cat" names only what is counted. A bare unit could be of anything but a weight. */
function judgeCount(older: Value, newer: Value): Verdict | undefined {
  const [verb, ...counted] = newer.of;
  if (older.slot !== "measure" || verb !== "be" || !newer.changed || !differs(older, newer)) return undefined;
  const named = counted.some((term) => !UNITS.has(term)) || (counted.length > 0 && older.of[0] === "weigh");
  return (named || counted.length > 1) && isSubset(counted, older.of)
    ? verdict(older, newer, named, "a changed number or date")
    : undefined;
}
