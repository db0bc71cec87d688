import { isCommonWord } from "../../domain/language/names.ts";
import { isPunctuation, phraseOf, type Word, wordSet, wordsOf } from "../../domain/language/words.ts";
import { mayCoincide, nameAt, type Person, relationOf } from "./person.ts";

/** Someone whom a request asks about. Whoever it merely addresses is not one. */
export interface Mention extends Person {
  /** Whether it could as well name a place or a product: "for Madrid". */
  readonly doubtful: boolean;
  /** Whether what is asked for is meant for them. */
  readonly recipient: boolean;
  /** Whether the request asks what they would like. */
  readonly tasteAsked: boolean;
}

/** The people in a request. */
export interface Cast {
  readonly people: readonly Mention[];
  readonly words: ReadonlySet<string>;
  /** Whether the one who asks has a part in it. */
  readonly firstPerson: boolean;
  /** Whether what it asks for is meant for somebody else. */
  readonly forOthers: boolean;
  /** Whether it asks for a present, which may be on any topic. */
  readonly forPresent: boolean;
  /** Whether it leaves open whom it is about. */
  readonly asksWho: boolean;
  /** Whether it speaks for a household or a party. */
  readonly inCompany: boolean;
  /** Whether it asks outright for the user's own tastes to count. */
  readonly wantsOwnTaste: boolean;
}

const FIRST_PERSON = wordSet("i me myself we us user");
const COMPANY = wordSet("we us our family everyone household guests kids children together");
const OWN_TASTE = /\b(?:my (?:\w+ )?(?:interests|tastes?|hobbies|passions|personality|likes)|know (?:about|of) me)\b/i;
const PRESENT =
  /\b(?:gifts?|presents|present (?:for|ideas?)|(?:get|buy|give) .{1,40} for (?:\w+ )?(?:birthday|christmas))\b/i;
const ASKS_WHO = /\b[Ww]ho(?:m|se)?\b(?!(?: is| was|['’]s) \p{Lu})/u;

/** One capitalised word is taken for a person only after these. */
const BEFORE_PEOPLE =
  wordSet(`do does did is was has had would will should can could might if when whether that ask tell
  give buy bring take feed invite`);
const BEFORE_ANY_NAME = wordSet("about for with and get");
const BEFORE_PLACES = wordSet("in at on near into around during from");
const BEFORE_THINGS = wordSet("the a an my our your this which");
const GREETINGS = wordSet("hey hi hello thanks dear , ^");
const TASTE_VERBS = wordSet("like enjoy love want prefer");

const BEFORE_RECIPIENT = /\b(?:for|should|would|can|could|buy|get|give|feed|suit)(?: (?:my|our|a|that|the)(?: \w+)?)?$/;
const ACQUIRED = /\b(?:buy|get) (?:a|the)(?: \w+)?$/;
const AFTER_RECIPIENT = /^(?:wants|needs|asked|is looking|is asking)\b/;
const GIVING = wordSet("gift gifts present presents buy get give");

export function castOf(text: string): Cast {
  const words = wordsOf(text);
  const people: Mention[] = [];
  for (let at = 0; at < words.length; at += Math.max(1, nameAt(words, at).length)) {
    const mention = mentionAt(words, at);
    if (mention) people.push(mention);
  }
  const has = (set: ReadonlySet<string>): boolean => words.some((word) => set.has(word.text));
  return {
    people,
    words: new Set(words.map((word) => word.text)),
    firstPerson: has(FIRST_PERSON),
    forOthers: people.some(({ recipient, doubtful }) => recipient && !doubtful),
    forPresent: PRESENT.test(text),
    asksWho: ASKS_WHO.test(text),
    inCompany: has(COMPANY),
    wantsOwnTaste: OWN_TASTE.test(text),
  };
}

function mentionAt(words: readonly Word[], at: number): Mention | undefined {
  const relation = relationOf(words[at]);
  const name = nameAt(words, relation ? at + 1 : at);
  const end = at + name.length + (relation ? 1 : 0);
  if (end === at) return undefined;
  const after = words[end];
  const traits = {
    recipient: relation !== "family" && isRecipient(words, at, end),
    tasteAsked: TASTE_VERBS.has(after?.text ?? ""),
  };
  if (relation) return { name, relation, doubtful: false, ...traits };
  const previous = words[at - 1]?.text ?? ".";
  const before = ".!?:".includes(previous) ? "^" : previous;
  const isAddressed = GREETINGS.has(before) && (after === undefined || isPunctuation(after));
  if (isAddressed || name.every(isCommonWord)) return undefined;
  if (after?.text === "'s") return { name, doubtful: false, ...traits };
  const doubtful = (name.length === 1 ? BEFORE_ANY_NAME : BEFORE_PLACES).has(before);
  const isPerson = name.length === 1 ? BEFORE_PEOPLE.has(before) : !BEFORE_THINGS.has(before);
  return doubtful || isPerson ? { name, doubtful, ...traits } : undefined;
}

/** "For my cousin" and "my cousin wants", but neither "for my cousin and me" nor "a table for my cousin's birthday". */
function isRecipient(words: readonly Word[], from: number, to: number): boolean {
  const before = phraseOf(words.slice(Math.max(0, from - 3), from));
  const after = phraseOf(words.slice(to, to + 2));
  if (/^(?:and|like) (?:me|i|myself)\b/.test(after) || /\b(?:me|myself) and\b/.test(before)) return false;
  // "Get a dog" and "buy the puppy" take the thing that is wanted, unless another follows: "get the dog a bed".
  if (ACQUIRED.test(before) && !/^(?:an?|some\w*|for)\b/.test(after)) return false;
  if (after.startsWith("'s") && !words.some(({ text }) => GIVING.has(text))) return false;
  return BEFORE_RECIPIENT.test(before) || AFTER_RECIPIENT.test(after);
}

/** Whether a request speaks of this person: by name, in any case, or by a relation that is not given another name. */
export function refersTo({ people, words }: Cast, { name, relation }: Person): "name" | "relation" | undefined {
  const [given = "", family] = name;
  const isSomeoneElse = ({ name: [first, last] }: Person): boolean =>
    family !== undefined &&
    last !== undefined &&
    (first === given ? last !== family : last === family && !words.has(given));
  if (name.some((part) => words.has(part)) && !people.some(isSomeoneElse)) return "name";
  const isSame = (other: Person): boolean =>
    mayCoincide(other.relation, relation) && (other.name.length === 0 || name.length === 0);
  return people.some(isSame) ? "relation" : undefined;
}
