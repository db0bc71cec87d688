import { isCommonWord } from "../../text/language/names.ts";
import { isPunctuation, type Word, wordSet, wordsOf } from "../../text/language/words.ts";
import { mayCoincide, nameAt, type Person, relationOf } from "./person.ts";

/** Someone whom a request asks about. Whoever it merely addresses is not one. */
export interface Mention extends Person {
  /** Whether it could as well name a place or a product: "for Madrid". */
  readonly doubtful: boolean;
  /** Whether the request asks what they would like. */
  readonly tasteAsked: boolean;
}

/** The people in a request. */
export interface Mentions {
  readonly people: readonly Mention[];
  readonly words: ReadonlySet<string>;
  /** Whether the one who asks has a part in it. */
  readonly firstPerson: boolean;
  /** Whether it leaves open whom it is about. */
  readonly asksWho: boolean;
}

const FIRST_PERSON = wordSet("i me myself we us user");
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

export function mentionsIn(text: string): Mentions {
  const words = wordsOf(text);
  const people: Mention[] = [];
  for (let at = 0; at < words.length; at += Math.max(1, nameAt(words, at).length)) {
    const mention = mentionAt(words, at);
    if (mention) people.push(mention);
  }
  return {
    people,
    words: new Set(words.map((word) => word.text)),
    firstPerson: words.some((word) => FIRST_PERSON.has(word.text)),
    asksWho: ASKS_WHO.test(text),
  };
}

function mentionAt(words: readonly Word[], at: number): Mention | undefined {
  const relation = relationOf(words[at]);
  const name = nameAt(words, relation ? at + 1 : at);
  const end = at + name.length + (relation ? 1 : 0);
  if (end === at) return undefined;
  const after = words[end];
  const tasteAsked = TASTE_VERBS.has(after?.text ?? "");
  if (relation) return { name, relation, doubtful: false, tasteAsked };
  const previous = words[at - 1]?.text ?? ".";
  const before = ".!?:".includes(previous) ? "^" : previous;
  const isAddressed = GREETINGS.has(before) && (after === undefined || isPunctuation(after));
  if (isAddressed || name.every(isCommonWord)) return undefined;
  if (after?.text === "'s") return { name, doubtful: false, tasteAsked };
  const doubtful = (name.length === 1 ? BEFORE_ANY_NAME : BEFORE_PLACES).has(before);
  const isPerson = name.length === 1 ? BEFORE_PEOPLE.has(before) : !BEFORE_THINGS.has(before);
  return doubtful || isPerson ? { name, doubtful, tasteAsked } : undefined;
}

/** Whether a request speaks of this person: by name, in any case, or by a relation that is not given another name. */
export function refersTo({ people, words }: Mentions, { name, relation }: Person): "name" | "relation" | undefined {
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
