import type { Clause } from "../../domain/language/clauses.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import type { Word } from "../../domain/language/words.ts";
import { LABELS, type Label, probabilities, type Weights } from "./classifier.ts";
import { featuresOf, mainClause } from "./features.ts";

const SPEAKER = /^(?:i|me|my|we|us|our|user)$/;
const LISTENER = /^(?:you|your|assistant|assistants|ai|agent|agents|chatbot|model|please|addressed|called|referred)$/;

/** Besides a denial or a word of illness, diet or fear, a constraint has one of these. */
const LIMITING =
  /^(?:no|nothing|only|needs?|requires?|off|out|under|below|spend|most|bad|badly|hard|condition|opposed|unwilling|against|away|rule|observe|fast|sick|ill|pain|hospital|kill|swells?|swollen|throat|stomach|triggers?|reacts?|reaction|agree|bloated|heartburn|palpitations|pressure|[$€£]\d.*)$/;

/** The likeliest kind among those that the grammar of a sentence allows. */
export function kindOf(
  words: readonly Word[],
  clauses: readonly Clause[],
  weights?: Weights,
): { kind: Label; confidence: number } {
  const allowed = allowedKinds(words, clauses);
  if (allowed.length === 1) return { kind: "episode", confidence: 1 };
  const chances = probabilities(featuresOf(words, clauses), weights);
  const chanceOf = (kind: Label): number => chances[LABELS.indexOf(kind)] ?? 0;
  const kind = allowed.reduce((best, other) => (chanceOf(other) > chanceOf(best) ? other : best));
  return { kind, confidence: chanceOf(kind) / allowed.reduce((sum, other) => sum + chanceOf(other), 0) };
}

function allowedKinds(words: readonly Word[], clauses: readonly Clause[]): Label[] {
  const main = mainClause(clauses);
  const says = (pattern: RegExp): boolean => words.some(({ text }) => pattern.test(text));
  const senses = (pattern: RegExp): boolean => words.some(({ text }) => pattern.test(senseOf(text) ?? ""));
  if (!main) {
    const felt = senses(/liking|fondness|aversion|praise|blame|pleasing/) || says(/^(?:over|no|me)$/);
    const limited = senses(/ailment|diet|fear|limit|shunning/) || says(LIMITING);
    return LABELS.filter(
      (kind) =>
        kind === "episode" || (!says(/^\?$/) && (kind !== "preference" || felt) && (kind !== "constraint" || limited)),
    );
  }
  const ordered = clauses.some(({ mood }) => mood === "request");
  const stated =
    clauses.some(
      ({ mood, verb, subject }) => mood === "assertion" || (verb === "want" && subject.words[0]?.text !== "i"),
    ) ||
    (main.subject.type === "none" && main.mood === "request") ||
    main.modal === "could";
  const personal = says(SPEAKER) || clauses.some(({ subject }) => subject.type === "self" || subject.type === "other");
  const limits =
    senses(/ailment|diet|fear|limit|shunning/) ||
    says(LIMITING) ||
    clauses.some(({ modal, negated }) => negated || modal === "must");
  const kinds: Label[] = ["episode"];
  if (stated) kinds.push("fact");
  if (stated && personal) kinds.push("preference");
  if (stated && limits && (personal || !senses(/ailment|diet|fear/) || says(/^(?:no|not)$/))) kinds.push("constraint");
  if (ordered || says(LISTENER) || (senses(/reply/) && main.subject.type !== "other")) kinds.push("instruction");
  if (main.mood !== "question" && (ordered || senses(/sequence/) || says(/^(?:to|by|how)$/))) kinds.push("procedure");
  return kinds;
}
