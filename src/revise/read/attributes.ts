import type { TimePhrase } from "../../domain/dates.ts";
import type { Clause } from "../../domain/language/clauses.ts";
import { isAdverb, isPerson } from "../../domain/language/grammar.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { ownerLength } from "../../domain/language/subject.ts";
import { phraseOf, type Word } from "../../domain/language/words.ts";
import { dataIn, valuesOfType } from "./quantities.ts";
import type { Manner, Value } from "./statement.ts";
import { contentOf, withoutAsides } from "./topic.ts";
import { CATEGORIES, conceptSet, conceptsOf, POLES } from "./vocabulary.ts";

/** Things of which one has one. */
const SINGULAR =
  conceptSet(`name surname nickname address email number birthday anniversary age weight height size salary income rent mortgage
  budget deadline date time timezone zone password passcode code pin word username handle manager landlord dentist doctor therapist
  accountant wife husband partner girlfriend boyfriend fiance employer job role title major bank car phone laptop editor browser
  pronouns type target limit version port url status price cost rate score dose dosage plan provider carrier stack database venue`);
/** Attributes that are also facts of a life, and so meet the other ways of stating those. */
const LIFE_SLOTS: Readonly<Record<string, string>> = {
  employer: "employer",
  name: "name",
  car: "car",
  major: "major",
  bank: "bank",
  age: "age",
};
const SLOT_OF_TERM = new Map(Object.entries(LIFE_SLOTS).map(([word, slot]) => [conceptsOf(word)[0], slot]));
const FAVOURITE = "favorit";

const CHANGE =
  "change|move|push|shift|postpone|reschedule|extend|delay|bring|raise|increase|lower|reduce|cut|drop|update|bump|switch|rename|rise|go|grow|jump|fall|set";
const CHANGES = new RegExp(`^(?:${CHANGE})$`);
const WAS_CHANGED =
  /^(?:changed|moved|pushed|shifted|postponed|rescheduled|extended|delayed|brought|raised|increased|lowered|reduced|cut|updated|bumped|renamed)$/;

/** "My rent is 950", "the deadline moved to May", "Priya is my manager", "we raised the budget to 750". */
export function attributesOf(clause: Clause, manner: Manner, times: readonly TimePhrase[]): Value[] {
  const { subject, verb, tense, negated } = clause;
  if (negated || tense === "former") return [];
  const rest = withoutAsides(clause.rest);
  const to = rest.findLastIndex(({ text }) => text === "to" || text === "until");
  const passive = /^(?:be|get)$/.test(verb) && WAS_CHANGED.test(rest[0]?.text ?? "");
  const changed = { ...manner, changed: true };
  if (subject.type === "self") {
    const from = rest.findIndex(({ text }) => text === "from");
    const changes = CHANGES.test(verb) && tense !== "present" && to > 1 && /^(?:my|our|the)$/.test(rest[0]?.text ?? "");
    return changes
      ? attribute(rest.slice(0, from > 0 && from < to ? from : to), rest.slice(to + 1), changed, times)
      : [];
  }
  if (to >= 0 && (passive || (CHANGES.test(verb) && tense !== "present")))
    return attribute(subject.words, rest.slice(to + 1), changed, times);
  if (tense !== "present" || clause.progressive || !/^(?:be|cost|start|leave|begin|take|end|open|close)$/.test(verb))
    return [];
  const denied = rest.findIndex(({ text }) => text === "not" || text === "instead");
  const stated = denied > 0 ? rest.slice(0, denied) : rest;
  const inverse = verb === "be" && ownerLength(stated) > 0 && ownerLength(subject.words) === 0;
  if (inverse)
    return attribute(
      stated,
      subject.words.map((word) => ({ ...word, start: word.start || 1 })),
      { ...manner, owner: {} },
      [],
    );
  return attribute(subject.words, stated, denied > 0 ? changed : manner, times, verb === "be" ? [] : conceptsOf(verb));
}

function attribute(
  noun: readonly Word[],
  stated: readonly Word[],
  manner: Manner,
  times: readonly TimePhrase[],
  verb: readonly string[] = [],
): Value[] {
  const words = noun.slice(ownerLength(noun)).filter(({ text }) => !isAdverb(text));
  const named = words.flatMap((word) =>
    senseOf(word.text) === "fondness"
      ? [FAVOURITE]
      : /^(?:current|actual|correct|real)$/.test(word.text)
        ? []
        : contentOf(word),
  );
  const end = words.findIndex(({ text }, i) => i > 0 && /^(?:of|for|at|in|on|with|to)$/.test(text));
  const head = contentOf(words[(end < 0 ? words.length : end) - 1] ?? { text: "", raw: "", start: 0 }).at(-1);
  if (
    head === undefined ||
    head === FAVOURITE ||
    words.some(({ text }) => /^(?:way|other|another|second|old|former|previous|last|first)$/.test(text))
  )
    return [];
  const of = [...verb, ...named.filter((term) => term !== head), head];
  const favourite = named.includes(FAVOURITE) && !words.some(({ text }) => text === "when" || text === "for");
  const exclusive = favourite || SINGULAR.has(head);
  const shared = {
    ...manner,
    owner: {},
    changed: manner.changed || words.some(({ text }) => text === "new" || text === "current"),
  };
  const { data, others } = dataIn(stated, times);
  const slot = of.length === 1 && ownerLength(noun) > 0 ? SLOT_OF_TERM.get(head) : undefined;
  const identifies =
    /^(?:an?|the)$/.test(stated[0]?.text ?? "") || data.some(({ type }) => type === "name" || type === "code");
  const described = /^(?:in|at|on|from|with|about|very|so|really|too)$/.test(stated[0]?.text ?? "");
  if (
    favourite ||
    (exclusive &&
      identifies &&
      !described &&
      (slot || !isPerson(words.at(-1)?.text ?? "") || others.every((term) => /^(?:call|name)$/.test(term))))
  ) {
    const value = stated.filter(({ text }) => !/^(?:called|named|spelt|spelled)$/.test(text)).flatMap(contentOf);
    const whole = { ...shared, slot: slot ?? "attribute", of: slot ? [] : of, value, type: "any", exclusive };
    if (value.length > 0 && (favourite || !data.some(({ type }) => type === "number" || type === "date") || slot))
      return [whole];
  }
  // "My sister is Maren" and "my sister is Ida" are two sisters.
  const types = new Set(
    data
      .map(({ type }) => type)
      .filter(
        (type) =>
          type !== "name" ||
          (manner.changed && !described) ||
          stated[0]?.text === "called" ||
          !isPerson(words.at(-1)?.text ?? ""),
      ),
  );
  if (others.length > 3) return [];
  return [...types].map((type) => ({
    ...shared,
    slot: "attribute",
    of,
    value: valuesOfType(data, type),
    type,
    exclusive,
  }));
}

/** "I have two kids", "I wake at six": the same words with another number are another value. */
export function measuresOf(clause: Clause, manner: Manner, times: readonly TimePhrase[]): Value[] {
  const { verb, tense, negated, subject } = clause;
  if (negated || tense === "past" || tense === "former") return [];
  const { data, others } = dataIn(withoutAsides(clause.rest), times);
  const counted = data.filter(({ type }) => type !== "name" && type !== "colour");
  const single =
    counted.length === 0 && verb === "have" && /^an?$/.test(clause.rest[0]?.text ?? "") && others.length === 1;
  if (single) counted.push({ type: "number", value: "1" });
  const thing = subject.type === "thing" || subject.type === "own" ? subject.words.flatMap(contentOf) : undefined;
  if (thing?.length === 0 || (thing && verb === "be")) return [];
  const of = [...(thing ?? []), verb, ...others, ...valuesOfType(data, "name"), ...valuesOfType(data, "colour")];
  if (of.length === 1 && /^(?:be|have)$/.test(verb)) return [];
  const lasting = /\buntil\b/.test(phraseOf(clause.rest));
  return [...new Set(counted.map(({ type }) => type))].map((type) => ({
    ...manner,
    slot: "measure",
    of,
    value: valuesOfType(counted, type),
    type,
    exclusive: type === "number" ? !single : type === "date" ? lasting : type === "clock" && verb !== "have",
  }));
}

const REPLYING =
  conceptSet(`answer write speak talk use keep give make show stick default format put explain language units tone style mode text
  message future onward switch prefer everything`);

/** "Answer in French", "keep it short": an order sets one option on a scale, for some scope. */
export function settingsOf(manner: Manner, terms: readonly string[]): Value[] {
  const scaleOf = (term: string): string | undefined =>
    CATEGORIES.get(term) ?? (POLES.has(term) ? `scale ${Math.abs(POLES.get(term) ?? 0)}` : undefined);
  const of = terms.filter((term) => !REPLYING.has(term) && !scaleOf(term));
  return terms.flatMap((term) => {
    const type = scaleOf(term);
    const value = [CATEGORIES.has(term) ? term : String(POLES.get(term))];
    return type ? { ...manner, slot: "setting", of, value, type, exclusive: true } : [];
  });
}

/** The terms under which orders that set the same option are filed. */
export function scaleKeysOf(terms: readonly string[]): string[] {
  return terms
    .flatMap((term) => CATEGORIES.get(term) ?? (POLES.has(term) ? String(Math.abs(POLES.get(term) ?? 0)) : []))
    .map((scale) => `~${scale}`);
}
