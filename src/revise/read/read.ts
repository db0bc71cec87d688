import { type TimePhrase, timePhrasesIn } from "../../domain/dates.ts";
import { type Clause, clausesOf } from "../../domain/language/clauses.ts";
import { CONDITIONS, COORDINATORS, isPerson } from "../../domain/language/grammar.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { isCapitalised, phraseOf, type Word, wordsOf } from "../../domain/language/words.ts";
import type { Candidate } from "../../domain/memory.ts";
import { SELF } from "../../domain/proposal.ts";
import { attributesOf, measuresOf, settingsOf } from "./attributes.ts";
import { claimsOf } from "./claims.ts";
import { foreignClaimsOf } from "./foreign.ts";
import { leaningOf } from "./leaning.ts";
import { lifeValuesOf } from "./life.ts";
import type { Claim, Manner, Owner, Statement, Value } from "./statement.ts";
import { contentOf } from "./topic.ts";
import { conceptsOf } from "./vocabulary.ts";

const CHANGE =
  /\b(?:now|nowadays|these days|anymore|any more|no longer|any longer|actually|again|instead|lately|recently|currently|going forward|as of|starting|henceforth|in future|correction|update|change my mind|turns? out|scratch that|after all|second thought|i be wrong|my mistake|used to)\b/;
const DOUBT =
  /\b(?:maybe|perhaps|probably|possibly|apparently|supposedly|not sure|i (?:think|guess|believe|suppose|reckon))\b/;
const ADDITION = /\b(?:also|as well|too(?! \w)|another|in addition|additionally|besides|sometimes|occasionally)\b/;
const PASSING =
  /\b(?:today|tonight|right now|this time|this once|for now|for the moment|this (?:morning|afternoon|evening|week|weekend))\b/;

/** An assistant's sentences that say something of the user. */
export const ADDRESSES_USER =
  /\b(?<!(?:if|when|whether|do|what|once|that|as|while|how|where|which) )you(?:['’]re| are| now| currently| still)?(?: (?:live|work|like|love|prefer|enjoy|hate|dislike|drive|own|based|living|working|allergic|vegetarian|vegan|moved)\b|(?<=re) an? )|\byour (?:\w+ ){1,2}is (?:\p{Lu}|[$€£\d]|on |at )/iu;

/** Reads what a unit claims. Only what is asserted counts, and for an instruction what is ordered. */
export function readStatement(candidate: Candidate): Statement {
  const text = candidate.evidence.channel === "assistant" ? inFirstPerson(candidate.text) : candidate.text;
  const words = wordsOf(text);
  const clauses = clausesOf(words);
  const times = candidate.dates.length > 0 ? timePhrasesIn(text, candidate.evidence) : [];
  const isDateless = ({ start }: Word): boolean => !times.some((time) => time.start <= start && start < time.end);
  const { claims, values } = foreignClaimsOf(candidate) ?? claimsIn(clauses, candidate, times, isDateless);
  return {
    claims,
    values,
    terms: conceptsOf(text),
    gist: gistOf(words.filter(isDateless), clauses),
    leaning: leaningOf(candidate, words, claims),
    past: clauses.some(({ tense }) => tense === "past"),
  };
}

function claimsIn(
  clauses: readonly Clause[],
  candidate: Candidate,
  times: readonly TimePhrase[],
  isDateless: (word: Word) => boolean,
): Pick<Statement, "claims" | "values"> {
  const claims: Claim[] = [];
  const values: Value[] = [];
  const orders = candidate.kind === "instruction";
  const conditions = clauses.filter(({ joint, mood }) => mood === "hypothesis" && CONDITIONS.has(joint ?? ""));
  const condition = conditions.flatMap(({ rest }) => rest.flatMap(contentOf));
  const caseless = !/\p{Lu}/u.test(candidate.text.slice(1).replace(/\bI\b/g, ""));
  for (const [i, said] of clauses.entries()) {
    const ordered =
      said.subject.type === "addressee" ? { ...said, subject: { type: "none" as const, words: [] } } : said;
    const clause = orders || said.subject.type !== "addressee" ? ordered : undefined;
    const permits = said.subject.type === "addressee" && said.modal === "can" && !said.inverted;
    const stands =
      said.mood === "assertion" || (orders && said.mood === "request") || (said.mood === "wish" && isNoted(said));
    const reminisces = said.tense === "former" && clauses[i + 1]?.joint === "when";
    if (!(clause || permits) || !stands || reminisces) continue;
    const read = clause ?? ordered;
    const manner = mannerOf(read, i, clauses, candidate);
    if (!manner) continue;
    const dateless = read.rest.filter(isDateless);
    const wants = said.mood === "wish" ? { ...read, verb: "like" } : read;
    const own = claimsOf(wants, manner, dateless);
    // A condition narrows a claim: "I take the bus if it rains" leaves "I walk" standing.
    claims.push(
      ...own.map((claim) =>
        condition.length > 0
          ? { ...claim, topic: { ...claim.topic, scope: [...claim.topic.scope, ...condition] } }
          : claim,
      ),
    );
    if (read.subject.type === "none" && !read.negated && own.every((claim) => claim.holds || claim.implied)) {
      const kept = own.filter(({ holds }) => holds).flatMap(({ topic }) => [...topic.core, ...topic.scope]);
      values.push(...settingsOf(manner, [...kept, ...condition]));
    }
    if (conditions.length > 0 || said.mood === "wish") continue;
    const personal = read.subject.type !== "thing" && read.subject.type !== "own";
    if (personal) values.push(...lifeValuesOf(read, manner, dateless, caseless));
    values.push(...attributesOf(read, manner, times), ...measuresOf(read, manner, times));
  }
  return { claims, values };
}

/** A note's "Wants quiet hotels" records a taste, where a speaker's "I want a quiet hotel" is a passing wish. */
function isNoted({ verb, subject }: Clause): boolean {
  return verb === "want" && subject.type === "self" && !subject.words.some(({ text }) => text === "i" || text === "we");
}

function mannerOf(clause: Clause, at: number, clauses: readonly Clause[], candidate: Candidate): Manner | undefined {
  const before = clauses[at - 1];
  const frame =
    before && before.rest.length <= 2
      ? `${phraseOf(before.subject.words)} ${before.negated ? "not " : ""}${before.verb} ${phraseOf(before.rest)}`
      : "";
  const wording = `${frame} ${phraseOf(clause.lead)} ${clause.adverbs.join(" ")} , ${phraseOf(clause.rest)}`;
  const owner = ownerOf(clause, candidate);
  if (
    !owner ||
    (clause.tense === "present" && PASSING.test(wording) && candidate.validTo === undefined && clause.verb !== "be")
  )
    return undefined;
  const framed = clause.joint === "that" && before !== undefined && before.rest.length === 0;
  return {
    clause: at,
    owner,
    changed:
      CHANGE.test(wording) ||
      clause.tense === "former" ||
      (before?.tense === "former" && clause.joint === "but") ||
      /^(?:no|sorry|oops|wait)\b/.test(phraseOf(clause.lead) || (clause.adverbs[0] ?? "")),
    hedged: DOUBT.test(wording),
    additive: ADDITION.test(wording),
    aside: clause.joint !== undefined && !COORDINATORS.has(clause.joint) && !framed,
  };
}

function ownerOf({ subject, rest }: Clause, { about, evidence }: Candidate): Owner | undefined {
  if (subject.type !== "other" || /^(?:me|my)$/.test(rest[0]?.text ?? "")) return {};
  const pronoun = /^(?:he|she|they|his|her|their)$/.test(subject.words[0]?.text ?? "");
  if (about === SELF && pronoun) return /\buser\b/i.test(evidence.content.slice(0, 200)) ? {} : undefined;
  if (phraseOf(subject.words) === evidence.name?.toLowerCase()) return {};
  const words = pronoun ? wordsOf(about ?? "") : subject.words;
  const name = words.find(
    (word) => isCapitalised(word) && !isPerson(word.text) && !/^(?:my|our|the|user)$/.test(word.text),
  )?.text;
  const [role] = conceptsOf(words.findLast(({ text }) => isPerson(text))?.text ?? "");
  return name || role ? { name, role } : undefined;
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
  /^(?:not|never|no|without|over|than|from|before|after|until|if|unless|only|or|off|out|under|against|he|she|they|it|his|her|their|you|them|this|that|there)$/;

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
