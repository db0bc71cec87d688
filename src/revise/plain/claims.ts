import { type Clause, clausesOf } from "../../text/language/clauses.ts";
import { senseOf } from "../../text/language/lexicon.ts";
import { knownVerb } from "../../text/language/verbs.ts";
import { isCapitalised, phraseOf, type Word, wordsOf } from "../../text/language/words.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { foreignSlotIn } from "./slots.ts";

/** What a plain sentence says: that someone does or does not do something, or that something has a value. */
export interface Claim {
  /** Empty for the speaker. "We" may be a team, and so is someone else. */
  readonly owner: string;
  /** A verb such as "like", or something that has one value at a time, such as "@home". */
  readonly predicate: string;
  /** The terms of the object or the value. */
  readonly terms: readonly string[];
  /** Those of them that are names, dates or figures. */
  readonly values: readonly string[];
  readonly holds: boolean;
  /** It speaks of a change: "now", "no longer", "switched". */
  readonly isNews: boolean;
  /** It could well mean something else, as "I joined Quillon" may be a club. */
  readonly isDoubtful?: boolean;
  /** Its object is several things. */
  readonly isList?: boolean;
}

/** The predicate of "I gave up coffee", which does not say what was done with it. */
export const ANY = "*";

const NEWS = /\b(?:now|nowadays|anymore|any more|no longer|these days|going forward|instead|new|actually|correction)\b/;
/** With these, a sentence adds to, narrows or suspends what was said, and does not end it. */
const QUALIFIED =
  /\b(?:also|too|as well|another|second|just|only|all|if|when|unless|until|today|tonight|this|that|not (?:always|\w+ly)|for now|sometimes|as an?(?= child| kid)|because)\b|["“]/;
const PADDING = new Set(
  termsOf(
    "anymore longer nowadays days instead new actually really still always currently please go forward correction",
  ),
);
const CHANGE_VERBS =
  /^(?:go|rise|drop|change|move|switch|migrate|raise|increase|lower|cut|up|upp|push|reschedule|update)$/;
const ENDING_VERBS = /^(?:stop|quit|sell|cancel|leave|drop)$/;

/** Reads the first clause, and only if all that follows it is as plain. */
export function claimIn(text: string): Claim | undefined {
  const foreign = foreignSlotIn(text);
  if (foreign)
    return { owner: "", predicate: foreign.slot, ...valued(termsOf(foreign.value)), holds: true, isNews: true };
  const words = wordsOf(text.replace(/^(?:I see that|Since) (?=you )(.+?)(?:,.*)?$/i, "$1"));
  const [clause, ...others] = clausesOf(words);
  const phrase = phraseOf(words);
  if (!clause || others.length > 0 || QUALIFIED.test(phrase) || clause.tense === "former") return undefined;
  if (clause.mood !== "assertion" && !(clause.mood === "request" && /\b(?:always|never|now on|forward)\b/.test(phrase)))
    return undefined;
  const isPast = clause.tense === "past" || clause.tense === "perfect" || clause.verb === "quit";
  const claim = slotClaim(clause, isPast) ?? attributeClaim(clause, isPast) ?? verbClaim(clause, isPast);
  const manner = { holds: holds(clause), isNews: isPast || NEWS.test(phrase), isList: phrase.includes(" and ") };
  return claim && { owner: ownerOf(clause), ...manner, ...claim };
}

type Reading = Pick<Claim, "predicate" | "terms" | "values"> & Partial<Claim>;

function slotClaim(clause: Clause, isPast: boolean): Reading | undefined {
  const { verb, rest } = clause;
  const said = `${verb} ${phraseOf(rest)}`;
  const value = valued(namesIn(afterLast(rest, "to")));
  if (isPast && /^(?:quit|leave|lose) (?:my|his|her|their) job\b/.test(said))
    return { predicate: "@employer", ...valued([]), holds: clause.negated };
  if (value.terms.length === 0 || clause.subject.type === "thing" || /^\w+ \w+ .+ (?:for|on) \D/.test(said))
    return undefined;
  if ((isPast ? /^(?:move|relocate) (?:from \S+ )?to / : /^(?:live|be based) in /).test(said))
    return { predicate: "@home", ...value };
  if (!isPast && /^work (?:as an? .+ )?(?:at|for) /.test(said)) return { predicate: "@employer", ...value };
  if (isPast && /^join (?!the |an? )/.test(said)) return { predicate: "@employer", ...value, isDoubtful: true };
  if (isPast && /^(?:leave|quit) \S+(?: \.)?$/.test(said))
    return { predicate: "@employer", ...value, holds: clause.negated };
  return undefined;
}

/** "My rent is 950", "Rent went up to 1,100" and "Omar is the project lead". */
function attributeClaim({ subject, verb, rest }: Clause, isPast: boolean): Reading | undefined {
  const named = termsIn(subject.words);
  if (subject.type === "self" || named.length === 0 || /^(?:his|her|their)$/.test(subject.words[0]?.text ?? ""))
    return undefined;
  const attribute = (name: readonly string[], value: readonly Word[]): Reading => {
    const isFavourite = name.some((term) => term.startsWith("favorit"));
    return {
      owner: "",
      predicate: `@${name.join(" ")}`,
      terms: termsIn(value),
      values: isFavourite ? termsIn(value) : namesIn(value),
    };
  };
  const changed = afterLast(rest, "to");
  // "Bram went to Rome" gives Bram no value.
  const mayBeValue = subject.type !== "other" || /\d/.test(phraseOf(changed));
  if (CHANGE_VERBS.test(verb) && isPast && changed.length < rest.length && mayBeValue && rest[0]?.text !== "my")
    return attribute(named, changed);
  if (verb !== "be" || isPast) return undefined;
  const isRole = /^(?:the|my|our)$/.test(rest[0]?.text ?? "") && subject.words.every(isCapitalised);
  if (isRole) return { ...attribute(termsIn(rest), subject.words), values: named };
  const reading = attribute(named, rest);
  return reading.values.length > 0 ? { ...reading, isDoubtful: subject.words[0]?.text === "the" } : undefined;
}

function verbClaim(clause: Clause, isPast: boolean): Reading | undefined {
  const { verb, rest } = clause;
  const object = (words: readonly Word[]): Pick<Claim, "terms" | "values"> => ({
    terms: termsIn(words),
    values: namesIn(words),
  });
  if (
    isPast &&
    ((ENDING_VERBS.test(verb) && !rest.some(({ text }) => text === "at")) ||
      (verb === "give" && rest[0]?.text === "up"))
  ) {
    const activity = knownVerb(rest[verb === "give" ? 1 : 0]?.text);
    const isActivity = activity?.form === "ing";
    const words = isActivity ? rest.slice(verb === "give" ? 2 : 1) : rest;
    return { predicate: isActivity ? activity.lemma : ANY, ...object(words), holds: clause.negated };
  }
  if (isPast && verb === "die" && clause.subject.type !== "self")
    return { owner: "", predicate: "have", ...object(clause.subject.words), holds: clause.negated };
  if (isPast && /^(?:switch|migrate)$/.test(verb))
    return { predicate: "use", ...object(rest.filter((_, i) => rest[i - 1]?.text !== "from")) };
  if (isPast && CHANGE_VERBS.test(verb) && /^my .+ to \d/.test(phraseOf(rest)))
    return { owner: "", predicate: ANY, ...object(rest) };
  if (isPast) return undefined;
  if (verb === "have" && /^an? .+ allergy\b/.test(phraseOf(rest)))
    return { predicate: "be", terms: termsOf(phraseOf(rest).replace("allergy", "allergic")), values: [] };
  const sense = senseOf(verb);
  if (sense === "disliking" || verb === "stand")
    return { predicate: "like", ...object(rest), holds: verb === "stand" ? !clause.negated : clause.negated };
  return { predicate: sense === "liking" && verb !== "prefer" ? "like" : verb, ...object(rest) };
}

function holds({ negated, adverbs }: Clause): boolean {
  return !negated && !adverbs.includes("no longer");
}

function ownerOf({ subject: { type, words } }: Clause): string {
  const isSpeaker = (type === "self" && words[0]?.text !== "we") || type === "addressee" || type === "none";
  return isSpeaker ? "" : phraseOf(words);
}

function valued(values: readonly string[]): Pick<Claim, "terms" | "values"> {
  return { terms: values, values };
}

function afterLast(words: readonly Word[], word: string): readonly Word[] {
  return words.slice(words.findLastIndex(({ text }) => text === word) + 1);
}

function termsIn(words: readonly Word[]): string[] {
  return termsOf(phraseOf(words)).filter((term) => !PADDING.has(term));
}

function namesIn(words: readonly Word[]): string[] {
  return termsIn(words.filter((word) => isCapitalised(word) || /\d/.test(word.text)));
}
