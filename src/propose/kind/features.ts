import type { Clause } from "../../text/language/clauses.ts";
import { CONDITIONS, isFunctionWord } from "../../text/language/grammar.ts";
import { senseOf } from "../../text/language/lexicon.ts";
import { stanceObjectOf } from "../../text/language/stance.ts";
import { knownVerb } from "../../text/language/verbs.ts";
import { isCapitalised, isPunctuation, phraseOf, type Word } from "../../text/language/words.ts";

const PERSONS = { self: "person", other: "person", own: "own", addressee: "you", thing: "thing", none: "order" };
const MOST_CLAUSES = 4;
const PIECE = 5;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** A sentence's main clause: the first that is neither a condition nor a frame such as "I think". */
export function mainClause(clauses: readonly Clause[]): Clause | undefined {
  const standing = clauses.filter(
    ({ joint, rest }, i) =>
      !CONDITIONS.has(joint ?? "") && !(rest.length <= 1 && clauses[i + 1] && isFrame(clauses[i] as Clause)),
  );
  return standing[0] ?? clauses[0];
}

function isFrame({ verb, subject }: Clause): boolean {
  return (
    (subject.type === "self" || subject.type === "none") &&
    /^(?:think|guess|know|mean|remember|note|mention|say|realize|realise)$/.test(verb)
  );
}

/** What the kind classifier sees of a sentence: its grammar, its word classes and its words. */
export function featuresOf(words: readonly Word[], clauses: readonly Clause[]): string[] {
  const main = mainClause(clauses);
  const frame = main ? `${PERSONS[main.subject.type]} ${main.mood}` : "fragment";
  const features = ["bias", frame];
  for (const clause of clauses.slice(0, MOST_CLAUSES)) addClause(features, clause, clause === main ? "main" : "also");
  for (const cue of cuesOf(words, clauses, main)) features.push(`!${cue}`, `!${cue} ${frame}`);
  let previous = "^";
  for (const [i, word] of words.entries()) {
    if (isPunctuation(word) && word.text !== "?") continue;
    const sense = senseOf(word.text);
    const token = tokenOf(word, i);
    features.push(token, `${previous} ${sense ?? token}`);
    if (sense) features.push(`=${sense}`, `=${sense} ${frame}`);
    previous = sense ?? token;
    features.push(...piecesOf(word.text));
  }
  return features;
}

/** Character n-grams, which survive typos and endings, and stand in for words in scripts without spaces. */
function piecesOf(word: string): string[] {
  const letters = [...`<${word}>`];
  const sizes = UNSPACED.test(word) ? [1, 2, 3] : [PIECE];
  return sizes.flatMap((size) => letters.slice(size - 1).map((_, at) => `#${letters.slice(at, at + size).join("")}`));
}

const STANDING =
  /\b(?:from (?:now|here|today|this point) on|going forward|in (?:the )?future|henceforth|by default|as a rule|(?:every|each|any) time|whenever|for the rest of|until (?:i say|further)|all (?:future|your)|your (?:answers|replies|responses)|when (?:i|you|we) \w+|if i (?:ask|say)|not ever|stop \w+ing)\b/;
const BOUND =
  /\b(?:under|below|over|above|(?:more|less|longer|later|earlier) than|at (?:most|least)|up to|within) \W?\d/;
const POINTS = /^(?:it|that|this|these|those|them|you|your|how|what|the|[.!,])$/;

/** Features that span several words. Each is the same whatever the wording, so it can be learned from few examples. */
function cuesOf(words: readonly Word[], clauses: readonly Clause[], main: Clause | undefined): string[] {
  const phrase = phraseOf(words);
  const cues = [STANDING.test(phrase) && "standing", BOUND.test(phrase) && "bound"];
  for (const clause of clauses.slice(0, MOST_CLAUSES)) {
    const { mood, subject, tense, verb, negated, rest, modal, adverbs } = clause;
    const personal = subject.type === "self" || subject.type === "other" || subject.type === "own";
    const points = POINTS.test(rest[0]?.text ?? ".");
    if (mood === "request") {
      cues.push(adverbs.some((adverb) => adverb === "always" || adverb === "never") && "standing");
      cues.push(
        rest.slice(0, 3).some(({ text }) => /^(?:an?|this|that|these|the|some|\d+)$/.test(text))
          ? "order for one"
          : "order for any",
      );
    }
    if (mood !== "assertion" || (clause !== main && !personal)) continue;
    const stanceObject = stanceObjectOf(clause);
    const habitual = clauses[clauses.indexOf(clause) + 1]?.joint === "when";
    if (stanceObject)
      cues.push(
        `${senseOf(verb) === "shunning" ? "shuns" : "taste"} ${(POINTS.test(stanceObject[0]?.text ?? ".") && !habitual && stanceObject[2]?.text !== "of") || tense === "past" ? "passing" : "lasting"}`,
      );
    if (!personal) continue;
    const ended = adverbs.includes("no longer") || /\bany ?more\b/.test(phrase);
    const condition = [...subject.words, ...rest].some(({ text }) =>
      /^(?:ailment|diet|fear)$/.test(senseOf(text) ?? ""),
    );
    cues.push(
      condition && tense !== "past" && (negated && verb === "be" ? "condition denied" : "condition"),
      ended && "ended",
    );
    if (verb === "need" && !negated)
      cues.push(/^to (?:avoid|stay|keep|limit|watch)\b/.test(phraseOf(rest)) ? "shuns lasting" : "needs");
    if (tense === "past") cues.push(/^(?:changing|ending)$/.test(senseOf(verb) ?? "") ? "turned" : "happened");
    else if (!stanceObject && !MENTAL.test(verb) && !points && (negated || adverbs.includes("only")))
      cues.push(`rules out ${modal ?? (/^(?:be|have|own|live|speak)$/.test(verb) ? "state" : tense)}`);
    else if (MENTAL.test(verb)) cues.push("mental");
  }
  return cues.filter((cue) => cue !== false);
}

const MENTAL =
  /^(?:know|think|understand|remember|believe|wait|figure|find|see|agree|imagine|thank|mean|guess|get|seem|decide|tell|say|forget|hope|feel|bet)$/;

function tokenOf(word: Word, position: number): string {
  if (!(word.text >= "a" && word.text < "{"))
    return /^[$€£¥]/.test(word.text) ? "$0" : /^\d/.test(word.text) ? "0" : word.text;
  if (word.text === "user") return "i";
  if (position > 0 && isCapitalised(word) && !isFunctionWord(word.text)) return "Name";
  return knownVerb(word.text)?.lemma ?? word.text;
}

function addClause(features: string[], clause: Clause, role: string): void {
  const { verb, tense, negated, modal, mood, rest, joint } = clause;
  const who = `${role} ${CONDITIONS.has(joint ?? "") ? "if " : ""}${PERSONS[clause.subject.type]}`;
  const not = negated ? " not" : "";
  const time = `${tense}${clause.progressive ? "ing" : ""}`;
  const sense = senseOf(verb);
  const next = rest[0]?.text ?? ".";
  features.push(`${who} ${mood} ${time}`, `${who} ${verb}`, `${who} ${time} ${sense ?? verb}${not}`);
  features.push(`${who} ${verb} ${senseOf(next) ?? (isFunctionWord(next) ? next : "_")}`);
  if (sense) features.push(`${mood} ${PERSONS[clause.subject.type]} =${sense}`);
  if (modal || negated) features.push(`${who} ${modal ?? time}${not}`);
  for (const adverb of clause.adverbs) features.push(`${who} ${senseOf(adverb) ?? adverb} ${tense}`);
}
