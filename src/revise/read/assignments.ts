import type { TimePhrase } from "../../domain/dates.ts";
import type { Clause } from "../../domain/language/clauses.ts";
import { isPerson, PREPOSITIONS } from "../../domain/language/grammar.ts";
import { stanceOf } from "../../domain/language/stance.ts";
import { isCapitalised, phraseOf, type Word } from "../../domain/language/words.ts";
import { asNames, isSingular } from "./attributes.ts";
import { type Change, changeIn } from "./changes.ts";
import { fillersIn } from "./fillers.ts";
import { holdsNow } from "./life.ts";
import type { Assignment, Manner } from "./statement.ts";
import { contentOf, withoutAsides } from "./topic.ts";
import { conceptSet, conceptsOf, conceptTable } from "./vocabulary.ts";

/** Words that come and go between two wordings of one arrangement. */
const LIGHT = conceptSet(`use take point weekly keep run go get give put write set
  happen place start sit stay live tool main primary current default different whole entire dose dosage version date
  time amount level class appointment session app daily hour hourly day every month monthly long`);
/** Words for one measure of a thing. */
const MEASURES = conceptTable({
  deadline: "deadline due",
  budget: "budget spend afford",
  price: "price cost pay fee charge rate",
});
/** "Our team uses Jira" says what "we use Jira" does. */
const COLLECTIVE = /^(?:the|our|my) (?:whole )?(?:team|company|firm|group)$/;
const WHEN = /^(?:(?:last|this) \w+|yesterday .*|on \w+day|in (?:\w+(?:uary|ber)|march|april|may|june|july|august))$/;
/** One person does these for one thing. */
const IN_CHARGE = /^(?:lead|manage|run|own|head|handle|chair|supervise|maintain)$/;

/** What a clause sets something to, whatever its grammar: the terms that say what is set, and the values. */
export function assignmentOf(clause: Clause, manner: Manner, times: readonly TimePhrase[]): Assignment | undefined {
  if (clause.negated || clause.tense === "former") return undefined;
  const change = changeIn(clause);
  const found =
    heldBy(clause, manner) ?? (change ? changed(change, clause, manner, times) : stated(clause, manner, times));
  return found && found.fillers.length > 0 && !stanceOf(clause) ? found : undefined;
}

export function telling(terms: readonly string[]): string[] {
  return terms.filter((term) => !LIGHT.has(term)).map((term) => MEASURES.get(term) ?? term);
}

function termsIn(words: readonly Word[]): string[] {
  return telling(words.flatMap(contentOf));
}

/** The head of a noun phrase, and whoever it belongs to. */
function headsOf(noun: readonly Word[]): string[] {
  const end = noun.findIndex(({ text }) => PREPOSITIONS.has(text));
  const owners = noun.filter((_, i) => noun[i + 1]?.text === "'s");
  return [...termsIn(owners), ...termsIn(end < 0 ? noun : noun.slice(0, end)).slice(-1)];
}

/** Who a clause is about, as terms, where that is not the speaker. */
function peopleIn({ subject }: Clause, { owner }: Manner): string[] {
  if (subject.type !== "other") return [];
  return [owner.name, owner.role].flatMap((who) => (who === undefined ? [] : conceptsOf(who)));
}

/** "The launch is on 5 May", "I keep my notes in Obsidian". */
function stated(clause: Clause, manner: Manner, times: readonly TimePhrase[]): Assignment | undefined {
  const { subject, verb } = clause;
  if (!holdsNow(clause) && clause.tense !== "future") return undefined;
  const rest = withoutAsides(clause.rest);
  const since = rest.findIndex(
    ({ text }, i) =>
      text === "starting" ||
      (text === "from" && rest[i + 1]?.text === "next") ||
      (text === "as" && rest[i + 1]?.text === "of"),
  );
  const { fillers, others } = fillersIn(since < 0 ? rest : rest.slice(0, since), times);
  if (fillers.length === 0) return undefined;
  const noun = subject.type === "self" || COLLECTIVE.test(phraseOf(subject.words)) ? [] : subject.words;
  // What "it" or "this" stands for is not known.
  if (noun.length > 0 && subject.type !== "other" && noun.flatMap(contentOf).length === 0) return undefined;
  const people = peopleIn(clause, manner);
  const renewed = [...noun, ...rest].some(({ text }) => text === "new" || text === "different");
  return {
    ...manner,
    owner: {},
    changed: manner.changed || (renewed && (verb === "be" || verb === "see")),
    verb,
    act: /^(?:see|host|build|handle)$/.test(verb) ? [] : telling(conceptsOf(verb)),
    terms: [...people, ...termsIn(noun), ...telling(others)],
    heads: [...people, ...headsOf(noun)],
    people,
    fillers,
  };
}

/** "They pushed the launch to June", "we moved to Linear for tickets". */
function changed(change: Change, clause: Clause, manner: Manner, times: readonly TimePhrase[]): Assignment | undefined {
  const { verb, target, swaps } = change;
  const thing =
    COLLECTIVE.test(phraseOf(change.thing)) || /^(?:my|our) accounts?$/.test(phraseOf(change.thing))
      ? []
      : change.thing;
  if (thing.length > 0 && thing.flatMap(contentOf).length === 0) return undefined;
  const end = target.findIndex(({ text }) => /^(?:for|as|after|in|with|from|last|this|yesterday|,)$/.test(text));
  const value = fillersIn(end < 0 ? target : target.slice(0, end), times);
  const purpose = /^(?:for|as)$/.test(target[end]?.text ?? "") ? target.slice(end) : [];
  const named = value.fillers.some(({ family }) => family === "name" || family === "option");
  if (named && !swaps) return undefined;
  // Whoever moved "the meeting" or "my dose" does not matter, but "his dose" is his.
  const theirs = thing === clause.subject.words || /^(?:his|her|their)$/.test(thing[0]?.text ?? "");
  const people = theirs ? peopleIn(clause, manner) : [];
  return {
    ...manner,
    owner: {},
    changed: true,
    verb,
    act: [],
    terms: [...people, ...termsIn([...thing, ...purpose]), ...(named ? [] : telling(value.others))],
    heads: [...people, ...headsOf(thing)],
    people,
    fillers: value.fillers.map((filler) => ({ ...filler, via: "to" })),
  };
}

/** "…as team lead in April" without the month. */
function untilTime(words: readonly Word[]): readonly Word[] {
  const at = words.findIndex(({ text }, i) => i > 2 && WHEN.test(`${text} ${words[i + 1]?.text}`));
  return at < 0 ? words : words.slice(0, at);
}

/** "Omar is the project lead", "Ravi took over the data team": the subject is the value. */
function heldBy(clause: Clause, manner: Manner): Assignment | undefined {
  const { subject, verb, tense } = clause;
  if (subject.words.length === 0 || !subject.words.every(isCapitalised) || subject.type === "self") return undefined;
  const rest = withoutAsides(clause.rest);
  const as = rest.findIndex(({ text }) => text === "as");
  const succeeds =
    tense !== "present" &&
    (`${verb} ${rest[0]?.text}` === "take over" || (/^(?:replace|succeed)$/.test(verb) && as > 0));
  const holds = (holdsNow(clause) && (verb === "be" || IN_CHARGE.test(verb))) || verb === "become";
  if (!succeeds && !holds) return undefined;
  const from = rest.findIndex(({ text }) => text === "from");
  const post = untilTime(rest).slice(succeeds ? Math.max(as, 0) + 1 : 0, from > as && from > 0 ? from : undefined);
  const heads = headsOf(post);
  const charged = /^(?:in charge of|responsible for|head of) /.test(phraseOf(post));
  // One has many friends, but one dentist.
  const many = post.some(({ text }) => isPerson(text)) && !heads.some(isSingular);
  const definite = /^(?:the|our|my)$/.test(post[0]?.text ?? "") && !many;
  if (!succeeds && !definite && !charged) return undefined;
  return {
    ...manner,
    owner: {},
    changed: manner.changed || succeeds || verb === "become" || post[1]?.text === "new",
    verb: "be",
    act: [],
    terms: termsIn(charged ? post.slice(post[0]?.text === "in" ? 3 : 2) : post),
    heads: charged ? [] : heads,
    people: [],
    fillers: fillersIn(asNames(subject.words), []).fillers.map((filler) => ({
      ...filler,
      holder: true,
    })),
  };
}
