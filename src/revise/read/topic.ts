import { isAdverb, isFunctionWord, PREPOSITIONS } from "../../domain/language/grammar.ts";
import { knownVerb } from "../../domain/language/verbs.ts";
import { isCapitalised, isPunctuation, phraseOf, type Word, wordSet, wordTable } from "../../domain/language/words.ts";
import { conceptsOf, isFood } from "./vocabulary.ts";

/** What a claim is about: "drinking green tea at work". */
export interface Topic {
  /** How the thing is used, where that is the usual way with such things: "drink". */
  readonly use?: string;
  /** An activity that is itself the point: "smoke", "run". */
  readonly activity?: string;
  /** The preposition that leads to the core: "at" in "work at Norvik". */
  readonly via?: string;
  /** The first noun phrase, with its head last: "green", "tea". */
  readonly core: readonly string[];
  /** What narrows it down: "work". */
  readonly scope: readonly string[];
}

const USES = wordTable({
  any: "be do have go take use get own keep practise practice engage participate attend make need want follow include add put give provide",
  eat: "eat consume touch",
  drink: "drink",
  play: "play",
  watch: "watch",
  read: "read",
  listen: "listen",
  wear: "wear",
  ride: "ride",
  learn: "learn study",
});

const VAGUE =
  wordSet(`thing things stuff kind kinds sort type lot lots bit much many anything something everything anymore new
  altogether whatsoever diet user one ones person anyone way really membership subscription habit lesson lessons`);
const KEPT_ADVERBS = wordSet(
  "remotely locally privately publicly independently digitally formally casually briefly concisely",
);
const HOW_OFTEN =
  /^(?:every|each|daily|weekly|monthly|nightly|twice|once|most|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|weekends?|weekdays?)$/;
const REASON = /^for (?:(?:its|their)\b|(?:my|the) (?:health|sake)$|\w+ reasons$|health\W*$)/;
const SET_ASIDE = new Set(
  "these days,for good,for now,at all,any more,any longer,in general,at last,after all,right now,as well,for years,for ages,on out,now on,going forward,in future".split(
    ",",
  ),
);
const AFTERTHOUGHT = wordSet("because since due thanks so but although though ; ( — – . ! ? -");
/** The words that an aside can open with. Any other is kept without a look at the next. */
const OPENS_ASIDE = new Set(["all", ...[...SET_ASIDE].map((phrase) => phrase.split(" ")[0])]);

const MOST_REMEMBERED = 20_000;
/** Every reader asks for the terms of the same few words, so they are worked out once. */
const remembered = new Map<string, readonly string[]>();

export function contentOf(word: Word): readonly string[] {
  const { text } = word;
  // "Milly" is no adverb.
  if (word.start > 0 && text.endsWith("ly") && isCapitalised(word)) return conceptsOf(text);
  let terms = remembered.get(text);
  if (!terms) {
    const empty =
      isPunctuation(word) || isFunctionWord(text) || VAGUE.has(text) || (isAdverb(text) && !KEPT_ADVERBS.has(text));
    terms = empty ? [] : conceptsOf(text);
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    // A longer word is kept as a slice of its message, and would keep all of it alive.
    if (text.length <= 12) remembered.set(text, terms);
  }
  return terms;
}

/** The words up to where a reason or an afterthought begins, less phrases that say nothing of the topic. */
export function withoutAsides(words: readonly Word[]): Word[] {
  const kept: Word[] = [];
  for (let i = 0; i < words.length; i++) {
    const word = words[i] as Word;
    if (AFTERTHOUGHT.has(word.text) && kept.length > 0) break;
    const phrase = OPENS_ASIDE.has(word.text) ? phraseOf(words.slice(i, i + 3)) : undefined;
    if (phrase && REASON.test(phrase)) break;
    if (phrase === "all the time") i += 2;
    else if (phrase && SET_ASIDE.has(`${word.text} ${words[i + 1]?.text}`)) i++;
    else kept.push(word);
  }
  return kept;
}

/** The topics of a verb and what follows it. A list gives one for each of its members. */
export function topicsOf(verb: string | undefined, following: readonly Word[]): Topic[] {
  let words = withoutAsides(following);
  if (verb === undefined || USES.get(verb) === "any") {
    const at = words[0]?.text === "to" ? 1 : 0;
    const inner = knownVerb(words[at]?.text);
    if (inner?.form === (at ? "base" : "ing") && (at === 0 || verb !== "go"))
      return topicsOf(inner.lemma, words.slice(at + 1));
  }
  // In "allergic to nuts and eggs" the adjective does the work of a verb.
  const [adjective] = verb === "be" && words[0] && PREPOSITIONS.has(words[1]?.text ?? "") ? contentOf(words[0]) : [];
  const governed = adjective ? topicsOf("have", words.slice(2)) : [];
  if (governed.length > 0) return governed.map((topic) => ({ ...topic, activity: adjective }));
  // Running a bakery is not running.
  const manages = verb === "run" && /^(?:an?|the|my|our)$/.test(words[0]?.text ?? "");
  // Nor is smoking fish smoking.
  const cures = verb === "smoke" && words.slice(0, 3).some((word) => contentOf(word).some(isFood));
  const use = verb && USES.get(verb);
  const [activity] = verb && !use ? conceptsOf(manages ? "manage" : cures ? "cure" : verb) : [];
  const members: string[][] = [[]];
  let at = 0;
  for (; at < words.length && !endsPhrase(words, at, members.at(-1) ?? []); at++) {
    const word = words[at] as Word;
    if (/^(?:,|and|or|nor)$/.test(word.text)) members.push([]);
    else members.at(-1)?.push(...contentOf(word));
  }
  const via = PREPOSITIONS.has(words[0]?.text ?? "") ? words[0]?.text : undefined;
  words = words.slice(at);
  const scope = words.flatMap(contentOf);
  const cores = members.filter((core) => core.length > 0);
  const usage = use && use !== "any" ? use : undefined;
  if (cores.length > 0) return cores.map((core) => ({ use: usage, activity, via, core, scope }));
  // "I don't drink" and "I love reading" have their verb for a topic.
  const bare = activity ?? (usage && conceptsOf(usage === "drink" ? "alcohol" : usage)[0]);
  const refersBack = following.some(
    ({ text }, i) =>
      i < 2 &&
      following[i + 1]?.text !== "days" &&
      /^(?:it|them|that|this|those|these|there|you|him|her|so)$/.test(text),
  );
  if (!bare && scope.length > 2) return [{ core: scope.slice(0, 2), scope: scope.slice(2) }];
  return bare && !refersBack ? [{ activity: bare, core: [], scope }] : [];
}

function endsPhrase(words: readonly Word[], at: number, open: readonly string[]): boolean {
  const { text } = words[at] as Word;
  if (
    HOW_OFTEN.test(text) ||
    words[at + 1]?.text === "times" ||
    /^(?:that|which|who|where|when|while|if|unless|what|how|named|called)$/.test(text)
  )
    return true;
  if (text === ",")
    return (
      knownVerb(words[at + 1]?.text)?.form === "ing" ||
      isAdverb(words[at + 1]?.text ?? "") ||
      /^(?:no|not)$/.test(words[at + 1]?.text ?? "")
    );
  if (PREPOSITIONS.has(text))
    return (
      open.length > 0 &&
      !(text === "of" && /^(?:cups?|glass(?:es)?|packs?|bottles?|pair|member|fan)$/.test(words[at - 1]?.text ?? ""))
    );
  return open.length > 0 && (text === "a" || text === "an");
}

export function termsIn({ activity, core, scope }: Topic): string[] {
  return [...(activity ? [activity] : []), ...core, ...scope];
}

export function isSubset(part: readonly string[], whole: readonly string[]): boolean {
  return part.every((term) => whole.includes(term));
}

export function isSameSet(a: readonly string[], b: readonly string[]): boolean {
  return isSubset(a, b) && isSubset(b, a);
}
