import {
  AUXILIARIES,
  DETERMINERS,
  isAdverb,
  isFunctionWord,
  isPerson,
  MODALS,
  POSSESSIVES,
  PREPOSITIONS,
} from "./grammar.ts";
import { knownVerb } from "./verbs.ts";
import { isCapitalised, isPunctuation, type Word, wordSet, wordTable } from "./words.ts";

export interface ClauseSubject {
  /** `own` is something of the speaker's ("my car"), and `none` is the subject of an imperative. */
  readonly type: "self" | "own" | "addressee" | "other" | "thing" | "none";
  /** Empty when it goes unsaid. */
  readonly words: readonly Word[];
}

const PRONOUNS = wordTable<ClauseSubject["type"]>({
  self: "i we",
  addressee: "you",
  other: "he she they",
  thing: "it there here",
  own: "",
  none: "",
});
/** After a noun these describe it: "projects related to law are rewarding". */
const DESCRIBING = /^(?:related|based|dedicated|devoted|tailored)$/;
const LONGEST_SUBJECT = 9;
const INSIDE_SUBJECT = wordSet("of for at in on with to and 's");

/** Verbs that open a note about someone, as in "Prefers aisle seats", and are seldom plural nouns or orders. */
const NOTE_VERBS =
  wordSet(`prefer like love enjoy hate dislike avoid adore appreciate believe want need live own seek value
  find feel have be do speak eat refuse think`);
const NEVER_ORDERS = wordSet("like love hate dislike adore enjoy live own");
const NOTE_ADJECTIVES =
  wordSet(`allergic intolerant vegetarian vegan diabetic afraid scared fond keen passionate interested
  married single pregnant fluent able unable willing unwilling`);

function isAuxiliary(word: Word | undefined): boolean {
  return word !== undefined && (AUXILIARIES.has(word.text) || MODALS.has(word.text));
}

/** The subject that begins at `from`. It ends where its verb group begins. */
export function subjectAt(words: readonly Word[], from: number): ClauseSubject | undefined {
  const first = words[from];
  if (!first || isPunctuation(first)) return undefined;
  const pronoun = PRONOUNS.get(first.text);
  if (pronoun) return { type: pronoun, words: [first] };
  const user = first.text === "the" ? from + 1 : from;
  if (words[user]?.text === "user" && startsVerb(words, user + 1, from)) {
    return { type: "self", words: words.slice(from, user + 1) };
  }
  if (isFunctionWord(first.text) && !DETERMINERS.has(first.text) && !POSSESSIVES.has(first.text)) return undefined;
  for (let end = from + 1; end <= from + LONGEST_SUBJECT && end < words.length; end++) {
    const word = words[end] as Word;
    if (startsVerb(words, end, from)) return nounSubject(words.slice(from, end), words[end + 1]);
    if (word.text === "i" && words[end - 1]?.text === "and") return { type: "self", words: words.slice(from, end + 1) };
    // "Since the reorg my manager is…" has two noun phrases.
    if (word.text === "my" && !isFunctionWord(words[end - 1]?.text ?? "")) return undefined;
    if (word.text === "," && isApposition(words, end)) end += words[end + 2]?.text === "," ? 2 : 0;
    else if (isPunctuation(word) || !fitsInSubject(word.text)) return undefined;
  }
  return undefined;
}

/** "My sister, Chloe, is…" */
function isApposition(words: readonly Word[], comma: number): boolean {
  const name = words[comma + 1];
  return name !== undefined && isCapitalised(name) && isPerson(words[comma - 1]?.text ?? "");
}

function fitsInSubject(word: string): boolean {
  return !isFunctionWord(word) || INSIDE_SUBJECT.has(word) || DETERMINERS.has(word) || POSSESSIVES.has(word);
}

/** Whether the noun phrase from `from` gives way to its verb group at `at`. */
function startsVerb(words: readonly Word[], at: number, from: number): boolean {
  const [before = "", text = "", after] = [words[at - 1]?.text, words[at]?.text, words[at + 1]];
  const demonstrative = at === from + 1 && /^th(?:is|at|ese|ose)$/.test(before);
  if (isFunctionWord(before) && !demonstrative) return false;
  if (isAuxiliary(words[at])) return true;
  if (text === "'s") return after !== undefined && opensPredicate(after, before);
  if (text === "no") return after?.text === "longer";
  if (text === "never" || isAdverb(text))
    return isAuxiliary(after) || after?.text === "no" || startsVerb(words, at + 1, from);
  if (DESCRIBING.test(text)) return false;
  const verb = knownVerb(text);
  // The verb list is incomplete, but only a verb fits in "the launch slipped to" and "my doctor upped my".
  if (!verb && /^[a-z]{2,}[^e]ed$/.test(words[at]?.raw ?? ""))
    return /^(?:to|from|my|our|the|me|us)$/.test(after?.text ?? "");
  if (!verb || verb.form === "ing" || isCapitalised(words[at] as Word) || isAuxiliary(after)) return false;
  const next = knownVerb(after?.text)?.form;
  if (verb.form === "past" || text === "quit") return true;
  if (/^(?:put|cut|set)$/.test(text) && /^(?:the|my|our|me|us)$/.test(after?.text ?? "")) return true;
  if (verb.form === "s") return !(next === "past" && !NOTE_VERBS.has(verb.lemma)) && after?.text !== "of";
  return /[^s']s$|^(?:people|children)$/.test(before) && next !== "s" && next !== "past";
}

/** Tells "My name's Ana" and "Bram's a nurse" from "Bram's car". */
function opensPredicate(word: Word, before: string): boolean {
  const { text } = word;
  return (
    before === "name" ||
    isFunctionWord(text) ||
    isAdverb(text) ||
    NOTE_ADJECTIVES.has(text) ||
    /^(?:got|gone|been|moved|moving|living|changed|switched|quit|started|stopped)$/.test(text)
  );
}

function nounSubject(words: readonly Word[], predicate: Word | undefined): ClauseSubject {
  const [first] = words as [Word];
  const phraseEnd = words.findIndex(({ text }) => text !== "'s" && INSIDE_SUBJECT.has(text));
  const head = phraseEnd < 0 ? words : words.slice(0, phraseEnd);
  const owned = ownerLength(words) > 0;
  if (owned) return { type: head.some((word, i) => isPerson(word.text) && isHeadAt(head, i)) ? "other" : "own", words };
  if (/^(?:his|her|their)$/.test(first.text)) return { type: "other", words };
  const name = words.slice(
    0,
    Math.max(
      0,
      words.findIndex(({ text }) => text === "'s"),
    ) || words.length,
  );
  const named = name.every(isCapitalised) && !isFunctionWord(first.text) && !/ing$/.test(first.text);
  return { type: named && predicate?.text !== "my" && predicate?.text !== "me" ? "other" : "thing", words };
}

/** In "my dog Rex" and "my dog's bowl" the dog is who is meant, and in "my dog food" it is not. */
function isHeadAt(words: readonly Word[], at: number): boolean {
  const next = words[at + 1];
  return next === undefined || next.text === "'s" || next.text === "," || isCapitalised(next);
}

/** How many words at the start say that the speaker owns what follows: "my", "the user's". */
export function ownerLength(words: readonly Word[]): number {
  const first = words[0]?.text;
  if (first === "my" || first === "our") return 1;
  const user = first === "the" ? 1 : 0;
  return words[user]?.text === "user" && words[user + 1]?.text === "'s" ? user + 2 : 0;
}

/** The implied subject of a clause that opens with its verb: the speaker in a note, and none in an imperative. */
export function unsaidSubjectAt(words: readonly Word[], at: number): ClauseSubject | undefined {
  const [word, next] = [words[at], words[at + 1]];
  if (!word) return undefined;
  const self: ClauseSubject = { type: "self", words: [] };
  if (NOTE_ADJECTIVES.has(word.text))
    return next && (PREPOSITIONS.has(next.text) || isPunctuation(next)) ? self : undefined;
  if (MODALS.has(word.text)) return next?.text === "not" || knownVerb(next?.text) ? self : undefined;
  const verb = knownVerb(word.text);
  if (!verb || verb.form === "ing" || (isAuxiliary(next) && !AUXILIARIES.has(word.text))) return undefined;
  if (verb.form === "past" || NOTE_VERBS.has(verb.lemma)) {
    const order =
      verb.form === "base" && !NEVER_ORDERS.has(verb.lemma) && !/^(?:have|want|need|prefer)$/.test(verb.lemma);
    return order ? { type: "none", words: [] } : self;
  }
  // "Walks help me think" and "Dance classes bore me" open with a noun.
  if (next && !isFunctionWord(next.text) && hasVerbAfterNoun(words, at)) return undefined;
  const statesSelf = verb.form === "s" || /^(?:work (?:at|for|as|in)|drive an?)$/.test(`${word.text} ${next?.text}`);
  return statesSelf || NEVER_ORDERS.has(verb.lemma) ? self : { type: "none", words: [] };
}

function hasVerbAfterNoun(words: readonly Word[], at: number): boolean {
  const subject = subjectAt(words, at);
  if (!subject || subject.words.some(({ text }) => isFunctionWord(text))) return false;
  const end = at + subject.words.length;
  const changed =
    subject.words.length === 1 &&
    /^(?:went|rose|fell|got|dropped|increased|changed|moved|starts|costs)$/.test(words[end]?.text ?? "");
  return changed || isAuxiliary(words[end]) || /^(?:me|my)$/.test(words[end + 1]?.text ?? "");
}
