import type { TimePhrase } from "../../domain/dates.ts";
import type { Clause } from "../../domain/language/clauses.ts";
import { isAdverb, isPerson } from "../../domain/language/grammar.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { ownerLength } from "../../domain/language/subject.ts";
import { isPunctuation, phraseOf, type Word, wordSet } from "../../domain/language/words.ts";
import { changeIn } from "./changes.ts";
import { dataIn, valuesOfType } from "./quantities.ts";
import type { Manner, Value } from "./statement.ts";
import { contentOf, withoutAsides } from "./topic.ts";
import { conceptSet, conceptsOf, conceptTable, isTrade } from "./vocabulary.ts";

/** Things of which one has one. */
const SINGULAR =
  conceptSet(`name surname nickname address email number birthday anniversary age weight height size salary income rent
  mortgage budget deadline date time timezone zone password passcode code pin word username handle manager landlord dentist doctor
  therapist accountant wife husband partner girlfriend boyfriend fiance employer job role title major bank car phone laptop editor
  browser pronouns type target limit version port url status price cost rate score dose dosage plan provider carrier stack database
  venue home hometown company occupation profession school gym contact goal extension coach`);

export function isSingular(term: string): boolean {
  return SINGULAR.has(term);
}

/** Attributes that are also facts of a life, and so meet the other ways of stating those. */
const LIFE_SLOTS = conceptTable({
  employer: "employer company",
  occupation: "occupation profession title role position",
  residence: "home city",
  hometown: "hometown",
  partner: "partner wife husband girlfriend boyfriend fiance",
  name: "name",
  car: "car",
  major: "major",
  bank: "bank",
  age: "age",
});
const STATUSES = conceptTable({ married: "wife husband", engaged: "fiance fiancee", dating: "girlfriend boyfriend" });
/** What one of these "is" names it, even in lower case. */
const CHOSEN = conceptSet("medication medicine tool framework language editor title role major");
const PHONE_NUMBER = conceptSet("phone cell number");
const HOMES = conceptSet("home flat house place");
const FAVOURITE = "favorit";

/** It was called off, or put at a time that is not given. */
const UNDONE =
  /^(?:be|get) (?:(cancell?ed|called off|scrapped)|(?:postponed|delayed|extended|rescheduled|moved|pushed back|brought forward)(?: by \S+ \S+| indefinitely)?)$/;
const SERVED = wordSet("coffee tea steak burger burgers eggs toast whisky martini curry food pasta");
const STATES = wordSet("be cost start leave begin take end open close");

/** "My rent is 950", "the deadline moved to May", "Priya is my manager", "we raised the budget to 750". */
export function attributesOf(clause: Clause, manner: Manner, times: readonly TimePhrase[]): Value[] {
  const { subject, verb, tense, negated } = clause;
  if (tense === "former") return [];
  if (negated)
    return manner.changed && verb === "be"
      ? attributesOf({ ...clause, negated: false }, manner, times).map((value) => ({ ...value, denied: true }))
      : [];
  const rest = withoutAsides(clause.rest);
  const at = (...marks: string[]): number => rest.findLastIndex(({ text }) => marks.includes(text));
  const theirs = /^(?:his|her|their)$/.test(subject.words[0]?.text ?? "");
  // "Her name is Coco" brings in someone new.
  if (theirs && subject.words[1]?.text === "name") return [];
  const changed = { ...manner, owner: theirs ? manner.owner : {}, changed: true };
  const as = at("as");
  if (/^(?:take|replace|succeed)$/.test(verb) && tense !== "present" && as > 0 && ownerLength(rest.slice(as + 1)) > 0) {
    return attribute(rest.slice(as + 1), asNames(subject.words), changed, []);
  }
  const change = changeIn(clause);
  if (change && (change.thing === subject.words || /^(?:my|our|the)$/.test(change.thing[0]?.text ?? "")))
    return attribute(change.thing, change.target, changed, times);
  if (subject.type === "self")
    return tense === "present" && rest[1]?.text !== "new" ? servedAs(verb, rest, manner) : renewed(verb, rest, changed);
  if (subject.type === "other" && verb === "have" && rest[1]?.text === "new") {
    const whose = subject.words.flatMap(contentOf);
    return renewed(verb, rest, changed).map((value) => ({ ...value, of: [...whose, ...value.of], possessed: true }));
  }
  const undone = UNDONE.exec(`${verb} ${phraseOf(rest)}`);
  if (undone && keyOf(subject.words).length > 0) {
    // What was put back "by a week" still needs the old date to be understood.
    const hedged = manner.hedged || undone[1] === undefined;
    return [
      { ...changed, hedged, slot: "attribute", of: keyOf(subject.words), value: [], type: "date", exclusive: true },
    ];
  }
  const became = verb === "become" && tense !== "present";
  if (!became && (tense !== "present" || clause.progressive || !STATES.has(verb))) return [];
  const denied = at("not", "instead");
  const stated = denied > 0 ? rest.slice(0, denied) : rest;
  const how = { ...changed, changed: manner.changed || denied > 0 || became };
  const linking = verb === "be" || became;
  if (linking && ownerLength(stated) > 0 && ownerLength(subject.words) === 0) {
    const post = stated.filter(({ start }) => !times.some((time) => time.start <= start && start < time.end));
    return attribute(post, asNames(subject.words), how, []);
  }
  return attribute(subject.words, stated, how, times).map((value) =>
    linking ? value : { ...value, of: [verb, ...value.of] },
  );
}

function isBareNoun(stated: readonly Word[]): boolean {
  const words = stated.filter((word) => contentOf(word).length > 0);
  return (
    words.length <= 2 &&
    words.every(({ text }) => !senseOf(text) && !/(?:ed|ing|ive|ful|less|able|ant|ent|(?<!og|str|or|ph)y)$/.test(text))
  );
}

/** A capital at the very start of a text would not be taken for a name. */
export function asNames(words: readonly Word[]): Word[] {
  return words.map((word) => ({ ...word, start: word.start + 1 }));
}

/** "I take my coffee black", "I like my steak rare". */
function servedAs(verb: string, rest: readonly Word[], manner: Manner): Value[] {
  const [owned, thing, ...how] = rest.filter((word) => !isPunctuation(word) && word.text !== "now");
  const serves =
    /^(?:take|like|prefer|drink|have)$/.test(verb) &&
    owned?.text === "my" &&
    SERVED.has(thing?.text ?? "") &&
    how.length > 0;
  const value = how.map(({ text }) => text);
  return serves && thing
    ? [{ ...manner, slot: "attribute", of: ["served", thing.text], value, type: "serving", exclusive: how.length <= 2 }]
    : [];
}

/** "I got a new phone" and "I switched dentists" end the old one without naming the new. */
function renewed(verb: string, rest: readonly Word[], manner: Manner): Value[] {
  const bought = /^(?:get|buy|find|have|hire)$/.test(verb) && rest[0]?.text === "a" && rest[1]?.text === "new";
  const noun = bought
    ? rest[2]
    : /^(?:switch|change|replace|upgrade)$/.test(verb)
      ? rest[ownerLength(rest)]
      : undefined;
  const next = rest[rest.indexOf(noun as Word) + 1];
  const of =
    noun && !(next && contentOf(next).length > 0 && !/^(?:called|named)$/.test(next.text)) ? contentOf(noun) : [];
  return SINGULAR.has(of[0] ?? "")
    ? [{ ...manner, slot: "attribute", of, value: [], type: "any", exclusive: true }]
    : [];
}

/** The terms of "my favourite kind of tea", with the head last. Nothing for "my old phone". */
function keyOf(noun: readonly Word[]): string[] {
  // "My manager's name is Olga" says who the manager is.
  const named = / 's name$/.test(phraseOf(noun)) && isSingular(contentOf(noun.at(-3) as Word)[0] ?? "");
  const words = withoutPadding(withoutAsides(noun.slice(ownerLength(noun), named ? -2 : undefined))).filter(
    ({ text }) => !isAdverb(text) && !/^(?:current|actual|correct|real|main|primary|direct)$/.test(text),
  );
  if (words.some(({ text }) => /^(?:way|other|another|second|old|former|previous|last|first)$/.test(text))) return [];
  const termsOf = (word: Word): readonly string[] =>
    senseOf(word.text) === "fondness" ? [FAVOURITE] : contentOf(word);
  const end = words.findIndex(({ text }, i) => i > 0 && /^(?:of|for|at|in|on|with|to)$/.test(text));
  const head = words
    .slice(0, end < 0 ? undefined : end)
    .flatMap(termsOf)
    .at(-1);
  const terms = words.flatMap(termsOf);
  return head === undefined || terms.at(-1) === FAVOURITE ? [] : [...terms.filter((term) => term !== head), head];
}

/** An email address is an email, and a line manager a manager. */
function withoutPadding(words: readonly Word[]): Word[] {
  return words.filter(
    ({ text }, i) =>
      `${words[i - 1]?.text} ${text}` !== "email address" && `${text} ${words[i + 1]?.text}` !== "line manager",
  );
}

function attribute(
  noun: readonly Word[],
  stated: readonly Word[],
  manner: Manner,
  times: readonly TimePhrase[],
): Value[] {
  const digits = /^[\d() -]+/.exec(phraseOf(stated))?.[0].replace(/\D/g, "") ?? "";
  const key = keyOf(noun);
  // A phone number is one value however it is grouped, and "my number" is enough to name it.
  const dialled = digits.length >= 7 && key.some((term) => PHONE_NUMBER.has(term));
  const of = dialled && key.every((term) => PHONE_NUMBER.has(term)) ? ["phone", "number"] : key;
  const head = of.at(-1);
  if (head === undefined) return [];
  const favourite = of.includes(FAVOURITE) && !noun.some(({ text }) => text === "for");
  const exclusive = favourite || SINGULAR.has(head) || (CHOSEN.has(head) && of.length > 1);
  const changed =
    manner.changed ||
    noun.some(({ text }) => text === "new" || text === "current") ||
    withoutAsides(noun).length < noun.length;
  const possessed = noun.some(({ text }) => text.endsWith("'s"));
  const shared = { ...manner, changed, slot: "attribute", of, exclusive, possessed };
  const { data, others } = dataIn(stated, times);
  const has = (pattern: RegExp): boolean => data.some(({ type }) => pattern.test(type));
  const opening = stated[0]?.text ?? "";
  const value = stated.filter(({ text }) => !/^(?:called|named|spelt|spelled)$/.test(text)).flatMap(contentOf);
  if (value.length === 0) return [];
  if (dialled) return [{ ...shared, value: [digits], type: "any", exclusive: true }];
  if (head === "age" && has(/number/) && of.length === 1)
    return [{ ...shared, slot: "age", of: [], value: valuesOfType(data, "number"), type: "any" }];
  if (favourite) return [{ ...shared, value, type: "any" }];
  if (head === conceptsOf("job")[0] && /^(?:at|with)$/.test(opening) && has(/name/))
    return [{ ...shared, slot: "employer", of: [], value, type: "any" }];

  const person = isPerson(noun.at(-1)?.text ?? "");
  if (/^(?:username|handle|nickname|login)$/.test(noun.at(-1)?.text ?? "") && stated.length === 1)
    return [{ ...shared, value, type: "any" }];
  const placed = /^(?:in|at|on|from|with|about|very|so|really|too)$/.test(opening);
  // "My manager is Priya" says who, and "my manager is a genius" does not.
  const identifies =
    !placed &&
    (person
      ? has(/name/) && others.every((term) => /^(?:call|name)$/.test(term))
      : /^(?:an?|the)$/.test(opening) ||
        has(/name|code/) ||
        isTrade(stated) ||
        (CHOSEN.has(head) && isBareNoun(stated)));
  if (HOMES.has(head) && of.length === 1 && ownerLength(noun) > 0 && opening === "in" && has(/name/)) {
    const town = { ...shared, value: value.slice(0, 2), type: "any" };
    return [town, { ...town, slot: "residence", of: [], exclusive: true }];
  }
  if (head === conceptsOf("address")[0] && of.length === 1 && /^\d+$/.test(opening))
    return [{ ...shared, slot: "street", of: [], value, type: "any" }];
  const slot =
    of.filter((term) => term !== "job" || term === head).length === 1 && (ownerLength(noun) > 0 || noun.length === 1)
      ? LIFE_SLOTS.get(head)
      : undefined;
  if (identifies && slot) {
    const fact = { ...shared, slot, of: [], value, type: "any" };
    const status = STATUSES.get(head);
    return status ? [fact, { ...fact, slot: "status", value: [status] }] : [fact];
  }
  if (identifies && exclusive && !has(/date/) && (has(/name|code/) || !has(/number/)))
    return [{ ...shared, value, type: "any" }];
  if (
    others.length > 3 ||
    (person && (placed || (has(/number/) && others.some((term) => term !== "year" && term !== "old"))))
  )
    return [];
  // "My sister is Maren" and "my sister is Ida" are two sisters.
  return [...new Set(data.map(({ type }) => type))].map((type) => ({
    ...shared,
    value: valuesOfType(data, type),
    type: type === "name" && person && opening !== "called" ? "person" : type,
  }));
}
