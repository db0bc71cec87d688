import type { Clause } from "../../domain/language/clauses.ts";
import { CONDITIONS, isFunctionWord } from "../../domain/language/grammar.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { knownVerb } from "../../domain/language/verbs.ts";
import { isCapitalised, isPunctuation, type Word } from "../../domain/language/words.ts";

const PERSONS = { self: "person", other: "person", own: "own", addressee: "you", thing: "thing", none: "order" };
const MOST_CLAUSES = 4;

/** The clause that a sentence is put for: the first that is no condition and no mere frame such as "I think". */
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
export function featuresOf(words: readonly Word[], clauses: readonly Clause[]): Set<string> {
  const main = mainClause(clauses);
  const frame = main ? `${PERSONS[main.subject.type]} ${main.mood}` : "fragment";
  const features = new Set(["bias", frame]);
  for (const clause of clauses.slice(0, MOST_CLAUSES)) addClause(features, clause, clause === main ? "main" : "also");
  let previous = "^";
  for (const [i, word] of words.entries()) {
    if (isPunctuation(word) && word.text !== "?") continue;
    const sense = senseOf(word.text);
    const token = tokenOf(word, i);
    features.add(token).add(`${previous} ${sense ?? token}`);
    if (sense) features.add(`=${sense}`).add(`=${sense} ${frame}`);
    previous = sense ?? token;
  }
  return features;
}

function tokenOf(word: Word, position: number): string {
  if (/^[$€£¥]/.test(word.text)) return "$0";
  if (/^\d/.test(word.text)) return "0";
  if (word.text === "user") return "i";
  if (position > 0 && isCapitalised(word) && !isFunctionWord(word.text)) return "Name";
  return knownVerb(word.text)?.lemma ?? word.text;
}

function addClause(features: Set<string>, clause: Clause, role: string): void {
  const { verb, tense, negated, modal, mood, rest, joint } = clause;
  const who = `${role} ${CONDITIONS.has(joint ?? "") ? "if " : ""}${PERSONS[clause.subject.type]}`;
  const not = negated ? " not" : "";
  const time = `${tense}${clause.progressive ? "ing" : ""}`;
  const sense = senseOf(verb);
  const next = rest[0]?.text ?? ".";
  features
    .add(`${who} ${mood} ${time}`)
    .add(`${who} ${verb}`)
    .add(`${who} ${time} ${sense ?? verb}${not}`);
  features.add(`${who} ${verb} ${senseOf(next) ?? (isFunctionWord(next) ? next : "_")}`);
  if (sense) features.add(`${mood} ${PERSONS[clause.subject.type]} =${sense}`);
  if (modal || negated) features.add(`${who} ${modal ?? time}${not}`);
  for (const adverb of clause.adverbs) features.add(`${who} ${senseOf(adverb) ?? adverb} ${tense}`);
}
