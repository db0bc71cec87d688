import { type TimePhrase, timePhrasesIn } from "../../domain/dates.ts";
import { type Clause, clausesOf } from "../../domain/language/clauses.ts";
import { CONDITIONS } from "../../domain/language/grammar.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { phraseOf, type Word, wordsOf } from "../../domain/language/words.ts";
import type { Candidate } from "../../domain/memory.ts";
import { isStatement, type Kind } from "../../domain/proposal.ts";
import { assignmentOf } from "./assignments.ts";
import { attributesOf } from "./attributes.ts";
import { claimsOf } from "./claims.ts";
import { deniesOnlyAnAspect } from "./denials.ts";
import { displacedBy } from "./displaced.ts";
import { foreignClaimsOf } from "./foreign.ts";
import { inPlainWords } from "./idioms.ts";
import { leaningOf } from "./leaning.ts";
import { lifeValuesOf } from "./life.ts";
import { CORRECTION, mannerOf } from "./manner.ts";
import { measuresOf, settingsOf } from "./measures.ts";
import { outlineOnce, tellsOfTurn } from "./outline.ts";
import { presupposedBy } from "./presupposed.ts";
import { asDecision, asOrder, isAboutReplies, NOBODY, rephrased } from "./rephrase.ts";
import type { Assignment, Claim, Statement, Value } from "./statement.ts";
import { contentOf } from "./topic.ts";
import { conceptsOf } from "./vocabulary.ts";

/** An assistant's sentences that say something of the user. */
export const ADDRESSES_USER =
  /\b(?<!(?:if|when|whether|do|what|once|as|while|how|where|which) )you(?:['’]re| are| now| currently| still)?(?: (?:live|work|like|love|prefer|enjoy|hate|dislike|drive|own|based|living|working|allergic|vegetarian|vegan|moved)\b|(?<=re) an? )|\byour (?:\w+ ){1,2}is (?:now |on |at )?[$€£\d]|\byour (?:name|manager|boss|employer|favou?rite \w+|\w*day|flight|deadline) is /i;

/** Reads what a unit claims. Only what is asserted counts, and for an instruction what is ordered. */
export function readStatement(candidate: Candidate): Statement {
  if (candidate.evidence.channel === "assistant") return readAs(inFirstPerson(candidate.text), candidate);
  const plain = inPlainWords(candidate.text);
  const said = readAs(candidate.text, candidate);
  // The plain wording loses detail, so it must not make two statements repeats of each other.
  return plain === candidate.text ? said : { ...readAs(plain, { ...candidate, text: plain }), gist: said.gist };
}

function readAs(text: string, candidate: Candidate): Statement {
  const words = wordsOf(text);
  const clauses = clausesOf(words);
  const times = candidate.dates.length > 0 ? timePhrasesIn(text, candidate.evidence) : [];
  const isDateless = ({ start }: Word): boolean => !times.some((time) => time.start <= start && start < time.end);
  const foreign = foreignClaimsOf(candidate);
  const { claims, values, assignments } = foreign
    ? { ...foreign, assignments: [] }
    : findingsIn(clauses, candidate, times, isDateless);
  return {
    claims,
    values,
    assignments,
    terms: conceptsOf(text),
    // Only what claims something is ever compared with a paraphrase.
    gist:
      claims.length + values.length > 0 || isStatement(candidate.kind)
        ? gistOf(words.filter(isDateless), clauses)
        : text,
    leaning: leaningOf(candidate, words, claims),
    outline: outlineOnce(text, times),
    turns: candidate.mood === "assertion" && tellsOfTurn(text),
    lasting: isStatement(candidate.kind),
    corrects: CORRECTION.test(text),
    past: clauses.some(({ tense }) => tense === "past"),
  };
}

type Findings = Pick<Statement, "claims" | "values" | "assignments">;

/** The clause as it is to be judged, or nothing if it commits to nothing. */
function committed(clauses: readonly Clause[], at: number, kind: Kind): Clause | undefined {
  const clause = clauses[at] as Clause;
  const { mood, subject, tense, verb, modal } = clause;
  if (subject.type === "addressee") {
    const permits = modal === "can" || (clause.negated && (verb === "need" || modal === "must"));
    const orders =
      kind === "instruction"
        ? mood !== "hypothesis"
        : permits && !clause.inverted && (mood === "assertion" || mood === "request");
    return orders ? rephrased({ ...clause, subject: NOBODY }, undefined) : undefined;
  }
  const order = asOrder(clause, kind);
  if (order) return order;
  // A note's "Wants quiet hotels" records a taste, where a speaker's "I want a quiet hotel" is a passing wish.
  const noted =
    verb === "want" && subject.type === "self" && !subject.words.some(({ text }) => text === "i" || text === "we");
  if (mood === "wish" && noted) return { ...clause, verb: "like" };
  if (deniesOnlyAnAspect(clause, clauses[at + 1])) return undefined;
  // "…, am I?" turns what comes before it into a question.
  if (isTag(clauses[at + 1])) return undefined;
  // "I used to swim when I was small" says nothing of today.
  if (tense === "former" && clauses[at + 1]?.joint === "when") return undefined;
  // The object of "a drum I used to play" lies outside its clause.
  const before = clauses[at - 1];
  if (
    /^(?:that|which|who|where)$/.test(clause.joint ?? "") &&
    before &&
    before.rest.length > 1 &&
    before.verb !== "keep"
  )
    return undefined;
  if (mood === "request" && subject.type === "none" && !clauses[at + 1]) {
    const decision = asDecision(clause);
    if (decision) return decision;
  }
  if (mood !== "assertion" && !(mood === "request" && kind === "instruction")) return undefined;
  return rephrased(clause, before);
}

/** Much of any chat is "that's great" and "it was fun", which claim nothing of anything known. */
function isIdle({ subject, rest }: Clause): boolean {
  return (
    subject.words.length === 1 &&
    /^(?:it|that|this)$/.test(subject.words[0]?.text ?? "") &&
    !rest.some(({ text }) => text === "my" || text === "our")
  );
}

function isTag(clause: Clause | undefined): boolean {
  return (
    clause?.inverted === true &&
    /^(?:be|do|have)$/.test(clause.verb) &&
    /^(?:(?:i|we) )?\?$/.test(phraseOf(clause.rest))
  );
}

function findingsIn(
  clauses: readonly Clause[],
  candidate: Candidate,
  times: readonly TimePhrase[],
  isDateless: (word: Word) => boolean,
): Findings {
  const claims: Claim[] = [];
  const values: Value[] = [];
  const assignments: Assignment[] = [];
  const conditions = clauses.filter(({ joint, mood }) => mood === "hypothesis" && CONDITIONS.has(joint ?? ""));
  const condition = conditions.flatMap(({ subject, verb, rest }) => [
    ...[...subject.words, ...rest].flatMap(contentOf),
    ...conceptsOf(verb),
  ]);
  const caseless = !/\p{Lu}/u.test(candidate.text.slice(1).replace(/\bI\b/g, ""));
  for (const at of clauses.keys()) {
    const clause = isIdle(clauses[at] as Clause) ? undefined : committed(clauses, at, candidate.kind);
    const manner = clause && mannerOf(clause, at, clauses[at - 1], candidate);
    if (!clause || !manner) continue;
    const dateless = times.length > 0 ? clause.rest.filter(isDateless) : clause.rest;
    // A condition narrows a claim: "I take the bus if it rains" leaves "I walk" standing.
    const own = [...claimsOf(clause, manner, dateless), ...displacedBy(clause, manner)].map((claim) => ({
      ...claim,
      topic: { ...claim.topic, scope: [...claim.topic.scope, ...condition] },
    }));
    claims.push(...own);
    if (clause.subject.type === "none" || isAboutReplies(clause)) values.push(...settingsOf(manner, own));
    if (conditions.length > 0 || clause.mood === "wish") continue;
    const { type } = clause.subject;
    if ((type !== "thing" && type !== "own") || clause.rest[1]?.text === "first")
      values.push(...lifeValuesOf(clause, manner, dateless, caseless));
    values.push(...attributesOf(clause, manner, times), ...measuresOf(clause, manner, times));
    if (!clause.negated) values.push(...presupposedBy(clause, manner));
    const assignment = assignmentOf(clause, manner, times);
    if (assignment) assignments.push(assignment);
  }
  return { claims, values, assignments };
}

function inFirstPerson(passage: string): string {
  return passage
    .split(/(?<=[.!?])\s+|\n/)
    .filter((sentence) => ADDRESSES_USER.test(sentence))
    .join(" ")
    .replace(/\bI\b/g, "it")
    .replace(/\byou(?:['’]re| are)\b/gi, "I am")
    .replace(/\byour\b/gi, "my")
    .replace(/\byou\b/gi, "I");
}

const MEANINGFUL =
  /^(?:done|not|never|no|without|over|than|from|before|after|until|if|unless|only|or|off|out|under|against|he|she|they|it|his|her|their|you|them|this|that|there)$/;

/** The content of a sentence in order, with its tense and mood, and with one word for all the verbs of liking. */
function gistOf(words: readonly Word[], clauses: readonly Clause[]): string {
  const content = words.flatMap((word) => {
    const sense = senseOf(word.text);
    if (/^(?:like|love|enjoy|adore)s?$/.test(word.text) || sense === "disliking") return `=${sense}`;
    return MEANINGFUL.test(word.text) || /\d|^(?:old|new|big|one|always|usually|sometimes|rarely)$/.test(word.text)
      ? word.text
      : contentOf(word);
  });
  const grammar = clauses.map(({ mood, tense, modal, subject }) => `${subject.type} ${mood} ${tense} ${modal ?? ""}`);
  // Two terms cannot swap roles: "a walnut allergy" is "allergic to walnuts".
  return [...grammar, ...(content.length === 2 ? content.sort() : content)].join(" ");
}
