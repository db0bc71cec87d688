import { isFunctionWord, isPerson } from "../../domain/language/grammar.ts";
import { isCommonWord } from "../../domain/language/names.ts";
import { isCapitalised, isPunctuation, type Word, wordSet, wordsOf, wordTable } from "../../domain/language/words.ts";
import type { Memory } from "../../domain/memory.ts";
import { SELF } from "../../domain/proposal.ts";

/** Someone other than the speaker, by name ("bram", "de", "vries") or by relation ("sister"). */
export interface Person {
  readonly name: readonly string[];
  readonly relation?: string;
  /** Set when a whole message tells of them, so that any of its sentences may qualify any other. */
  readonly told?: true;
  /** Set for one capitalised word that could as well name a place or a product: "for Madrid". */
  readonly doubtful?: true;
}

/** The people in a request. */
export interface Cast {
  /** Those whom it asks about. Whoever it merely addresses is not among them. */
  readonly people: readonly Person[];
  readonly words: ReadonlySet<string>;
  /** Whether the one who asks has a part in it. */
  readonly firstPerson: boolean;
  /** Whether what it asks for is meant for somebody else. */
  readonly forOthers: boolean;
  /** Words that would make it so, if they proved to be people's names. */
  readonly recipients: readonly string[];
  /** Whether it speaks for a household or a party. */
  readonly inCompany: boolean;
  /** Whether it asks outright for the user's own tastes to count. */
  readonly wantsOwnTaste: boolean;
}

const FIRST_PERSON = wordSet("i me myself we us user");
const COMPANY = wordSet("we us our family everyone household guests kids children together");
const OWN_TASTE = /\b(?:my (?:\w+ )?(?:interests|tastes?|hobbies|passions|personality|likes)|know (?:about|of) me)\b/i;
/** After other words, one capitalised word is more often a place, a thing or a time than a person. */
const BEFORE_NAMES =
  wordSet(`do does did is was has had would will should can could might about for with and if when whether
  that ask tell give get buy bring take feed invite`);
const BEFORE_ANY_NAME = wordSet("about for with and get");
const BEFORE_THINGS = wordSet("in at on the a an near into around during my our your this which");
const GREETINGS = wordSet("hey hi hello thanks dear , ^");
const SAME_RELATION = wordTable({
  mother: "mom mum mother parent",
  father: "dad father",
  partner: "wife husband spouse partner girlfriend boyfriend fiance fiancee",
  child: "kid child children baby toddler teenager",
  friend: "friend buddy pal mate bestie",
  colleague: "colleague coworker co-worker teammate",
  boss: "boss manager supervisor",
  dog: "dog puppy",
  cat: "cat kitten",
});
const WIDER_RELATION: Readonly<Record<string, string>> = { son: "child", daughter: "child", dog: "pet", cat: "pet" };

export function castOf(text: string): Cast {
  const words = wordsOf(text);
  const people: Person[] = [];
  const recipients: string[] = [];
  let forOthers = false;
  for (let at = 0; at < words.length; at++) {
    const opensSentence = /^[.!?:]$/.test(words[at - 1]?.text ?? ".");
    const before = opensSentence ? "^" : (words[at - 1]?.text ?? "");
    const relation = relationOf(words[at]);
    const name = relation ? [] : nameAt(words, at);
    const after = words[at + name.length];
    const isAddressed = GREETINGS.has(before) && (after === undefined || isPunctuation(after));
    const isPlaced = after?.text === "'s" || (name.length > 1 ? !BEFORE_THINGS.has(before) : BEFORE_NAMES.has(before));
    const isNamed = name.length > 0 && !isAddressed && isPlaced && !name.every(isCommonWord);
    const isDoubtful = name.length === 1 && after?.text !== "'s" && BEFORE_ANY_NAME.has(before);
    if (relation) people.push({ name: nameAt(words, at + 1), relation });
    else if (isNamed) people.push({ name, ...(isDoubtful && { doubtful: true }) });
    if ((relation || isNamed) && isBeneficiary(words, at, at + Math.max(1, name.length))) {
      if (isDoubtful) recipients.push(...name);
      else forOthers = true;
    }
    at += Math.max(0, name.length - 1);
  }
  const all = new Set(words.map((word) => word.text));
  const has = (set: ReadonlySet<string>): boolean => [...set].some((word) => all.has(word));
  return {
    people,
    words: all,
    firstPerson: has(FIRST_PERSON),
    forOthers,
    recipients,
    inCompany: has(COMPANY),
    wantsOwnTaste: OWN_TASTE.test(text),
  };
}

/** "for my cousin", "should my cousin", "buy Bram", but not "for my cousin and me". */
function isBeneficiary(words: readonly Word[], from: number, to: number): boolean {
  const text = (start: number, end: number): string =>
    words
      .slice(Math.max(0, start), end)
      .map((word) => word.text)
      .join(" ");
  if (/^(?:and|like) (?:me|i|myself)\b/.test(text(to, to + 2)) || /\b(?:me|myself) and\b/.test(text(from - 3, from)))
    return false;
  return (
    /\b(?:for|should|would|can|could|buy|get|give|feed)(?: (?:my|our|a|that|the)(?: \w+)?)?$/.test(
      text(from - 3, from),
    ) || /^(?:wants|needs|asked|is looking|is asking)\b/.test(text(to, to + 2))
  );
}

function nameAt(words: readonly Word[], from: number): string[] {
  const name: string[] = [];
  for (let word = words[from]; word && isNameLike(word); word = words[from + name.length]) name.push(word.text);
  return name;
}

function isNameLike(word: Word): boolean {
  const isAcronym = word.raw === word.raw.toUpperCase();
  return (
    isCapitalised(word) && !isAcronym && !isFunctionWord(word.text) && word.text !== "user" && !isPerson(word.text)
  );
}

function relationOf(word: Word | undefined): string | undefined {
  if (!word || !isPerson(word.text)) return undefined;
  const singular = isPerson(word.text.slice(0, -1)) ? word.text.slice(0, -1) : word.text;
  return SAME_RELATION.get(singular) ?? singular;
}

const SPEAKER = /\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Uu]ser|[Yy]our?)\b/;
const PRONOUN = /\b(?:he|she|his|her|him|they|their)\b/i;

const owners = new WeakMap<Memory, Person | undefined>();

/** Whose statement a unit is, if not the speaker's own. */
export function ownerOf(memory: Memory, siblings: readonly Memory[]): Person | undefined {
  if (!owners.has(memory)) {
    const protagonist = protagonistOf(siblings);
    const seen = new Map<string | undefined, Person | undefined>();
    for (const unit of siblings) {
      if (!seen.has(unit.about)) seen.set(unit.about, personIn(unit.about));
      const person = seen.get(unit.about);
      // "Peanuts make me ill" opens with a capital too.
      const isOwn = person?.relation === undefined && /\b(?:me|myself|user)\b/i.test(unit.text);
      owners.set(unit, protagonist ?? (isOwn ? undefined : person));
    }
  }
  return owners.get(memory);
}

/** The one person whom a message tells of: it opens with a name, goes on with "he" or "she", and has no "I" or "you". */
function protagonistOf(units: readonly Memory[]): Person | undefined {
  const [first, ...rest] = units;
  if (!first || first.decision.trust === "assistant" || SPEAKER.test(first.text)) return undefined;
  const words = wordsOf(first.text.slice(0, 200));
  const start = words.findIndex((word, at) => isNameLike(word) && (at > 0 || !isCommonWord(word.text)));
  const name = nameAt(words, start);
  const others = rest.filter(({ text }) => SPEAKER.test(text.replace(/["“][^"”]*["”]/g, "")));
  const isTold = rest.some(({ text }) => PRONOUN.test(text));
  const isAlone = rest.every(
    ({ about }) =>
      (personIn(about)?.name.length ?? 0) === 0 || rest.length > 3 || name.includes(personIn(about)?.name[0] ?? ""),
  );
  return name.length > 0 && isTold && isAlone && others.length <= rest.length / 4 ? { name, told: true } : undefined;
}

function personIn(about: string | undefined): Person | undefined {
  if (about === undefined || about === SELF) return undefined;
  const words = wordsOf(about);
  const relation = words.map(relationOf).find((found) => found !== undefined);
  const name = nameAt(words, words.findIndex(isNameLike));
  return relation === undefined && name.length === 0 ? undefined : { name, relation };
}

/** Whether a request speaks of this person: by name, in any case, or by a relation that is not given another name. */
export function refersTo(cast: Cast, person: Person): "name" | "relation" | undefined {
  const [given = "", family] = person.name;
  const isNamesake = cast.people.some(({ name }) => name[0] === given && family && name[1] && name[1] !== family);
  if (person.name.some((part) => cast.words.has(part)) && !isNamesake && !isRelative(cast, person)) return "name";
  const isSame = ({ name, relation }: Person): boolean =>
    relation !== undefined &&
    (relation === person.relation || relation === WIDER_RELATION[person.relation ?? ""]) &&
    (name.length === 0 || person.name.length === 0);
  return cast.people.some(isSame) ? "relation" : undefined;
}

/** Whether only the family name is shared, with someone who has another given name. */
function isRelative(cast: Cast, { name: [given = "", family] }: Person): boolean {
  return !cast.words.has(given) && cast.people.some(({ name }) => name.length > 1 && name.at(-1) === family);
}
