import type { Mood } from "../../domain/proposal.ts";
import { AUXILIARIES, CONDITIONS, COORDINATORS, MODALS, QUESTION_WORDS, SUBORDINATORS } from "./grammar.ts";
import { moodOf } from "./mood.ts";
import { type Predicate, predicateAt, skipAdverbs } from "./predicate.ts";
import { type ClauseSubject, subjectAt, unsaidSubjectAt } from "./subject.ts";
import { knownVerb } from "./verbs.ts";
import { isPunctuation, type Word, wordSet } from "./words.ts";

export interface Clause extends Predicate {
  /** The conjunction that opens it. A clause set inside another has "that", said or not. */
  readonly joint?: string;
  readonly subject: ClauseSubject;
  /** Its auxiliary comes before its subject. */
  readonly inverted: boolean;
  /** What comes before the subject of a sentence's first clause: "Since March,". */
  readonly lead: readonly Word[];
  /** What follows the verb, up to the next clause. */
  readonly rest: Word[];
  mood: Mood;
}

const LONGEST_LEAD = 24;

const NOMINATIVES = wordSet("i we he she they");
const ASKED = wordSet("i we you he she they it there that this these those my our the anyone");
const REPORTS = wordSet(
  "think believe guess know say wish hope imagine suppose pretend realize realise hear mean remember note feel",
);

/**
 * A shallow parse of English. The start of an English clause is laid out almost wholly by closed classes of words, so
 * this needs no tagger. Text in another language gives few clauses or none.
 */
export function clausesOf(words: readonly Word[]): Clause[] {
  const clauses: Clause[] = [];
  let sentenceStart = 0;
  let open: Clause | undefined;
  for (let at = 0; at < words.length; ) {
    const from = at;
    const found = clauseAt(words, at, open, sentenceStart);
    if (found) {
      open = found.clause;
      clauses.push(open);
      at = found.end;
      if (at === words.length) break;
      // A clause such as "Allergic to nuts" opens with no subject and no verb.
      if (at > from) continue;
    }
    const word = words[at++] as Word;
    open?.rest.push(word);
    if (word.text === "." || word.text === "!" || word.text === "?") [open, sentenceStart] = [undefined, at];
  }
  for (const [i, clause] of clauses.entries()) clause.mood = moodOf(clause, clauses[i - 1], clauses);
  return clauses;
}

function isConjunction(word: string): boolean {
  return COORDINATORS.has(word) || CONDITIONS.has(word) || SUBORDINATORS.has(word);
}

function clauseAt(
  words: readonly Word[],
  from: number,
  open: Clause | undefined,
  sentenceStart: number,
): { clause: Clause; end: number } | undefined {
  const { text } = words[from] as Word;
  const before = words[from - 1];
  const fresh = before === undefined || isPunctuation(before);
  const reported = open !== undefined && open.rest.length === 0 && REPORTS.has(open.verb);
  const conjoined = isConjunction(text) && !(fresh && (text === "that" || isAsking(words, from)));
  const timed = !open && endsOpeningPhrase(words, from);
  if (!fresh && !conjoined && !reported && !timed && !NOMINATIVES.has(text)) return undefined;

  const lead = open ? [] : words.slice(Math.max(sentenceStart, from - LONGEST_LEAD), from);
  const joint = conjoined ? text : fresh || !open ? undefined : "that";
  const adverbs: string[] = [];
  const start = skipAdverbs(words, conjoined ? from + 1 : from, adverbs);
  const asked = joint === undefined || COORDINATORS.has(joint) ? questionAt(words, start) : undefined;
  if (asked) return { clause: toClause(asked.predicate, asked.subject, true, joint, lead), end: asked.end };

  const unsaid = reported ? undefined : unsaidSubject(words, start, joint, open, adverbs);
  const subject = unsaid ?? subjectAt(words, start);
  // After "and" or a comma, a bare noun is far more often the next item of a list than a subject.
  if (!subject || (open && !unsaid && !reported && !standsOut(subject, words, start))) return undefined;
  const bareAdjective = unsaid && !knownVerb(words[start]?.text) && !MODALS.has(words[start]?.text ?? "");
  const found = bareAdjective
    ? {
        predicate: { ...COPULA, adverbs, negated: adverbs.some((word) => word.startsWith("no") && word !== "now") },
        end: start,
      }
    : predicateAt(words, start + subject.words.length * Number(!unsaid), adverbs);
  return found && { clause: toClause(found.predicate, subject, false, joint, lead), end: found.end };
}

/** Spelt out, because spreading an object here took a tenth of the time of reading a message. */
function toClause(
  predicate: Predicate,
  subject: ClauseSubject,
  inverted: boolean,
  joint: string | undefined,
  lead: readonly Word[],
): Clause {
  const { verb, tense, progressive, modal, negated, adverbs } = predicate;
  return {
    verb,
    tense,
    progressive,
    modal,
    negated,
    adverbs,
    joint,
    subject,
    inverted,
    lead,
    rest: [],
    mood: "assertion",
  };
}

/** People leave out the comma in "From now on keep it short" and "Last week my rent went up". */
function endsOpeningPhrase(words: readonly Word[], at: number): boolean {
  const second = words[at - 1]?.text ?? "";
  const text = words[at]?.text;
  if (second === "forward" || second === "future" || (second === "on" && words[at - 2]?.text === "now")) return true;
  if (text === "my" && /^(?:since|after)$/.test(words[at - 3]?.text ?? "") && words[at - 2]?.text === "the")
    return true;
  return (text === "my" || text === "the") && /^(?:now|days?|week|month|year|today|yesterday)$/.test(second);
}

const COPULA: Predicate = { verb: "be", tense: "present", progressive: false, negated: false, adverbs: [] };

function standsOut({ type, words: said }: ClauseSubject, words: readonly Word[], start: number): boolean {
  const verb = words[start + said.length]?.text ?? "";
  return (type !== "thing" && (type !== "other" || said.length < 4)) || said.length === 1 || AUXILIARIES.has(verb);
}

function unsaidSubject(
  words: readonly Word[],
  at: number,
  joint: string | undefined,
  open: Clause | undefined,
  adverbs: readonly string[],
): ClauseSubject | undefined {
  if (joint !== undefined && !COORDINATORS.has(joint)) return undefined;
  const unsaid = unsaidSubjectAt(words, at);
  if (!unsaid || !open) return unsaid;
  const word = words[at]?.text ?? "";
  const afterBreak = /^[;:—–-]$/.test(words[at - adverbs.length - 1]?.text ?? "");
  const afterCondition = CONDITIONS.has(open.joint ?? "") && joint === undefined;
  if (afterCondition || adverbs.includes("please")) return unsaid;
  // In "I like to cook and bake" the second verb continues the object. In "I sold the car and bought a bike" it starts
  // a clause.
  const infinitive = open.rest[0]?.text === "to" && knownVerb(open.rest[1]?.text)?.form === "base";
  const verb = knownVerb(word);
  const finite = verb?.form === "past" ? open.tense !== "present" : SHARED_VERBS.has(verb?.lemma ?? word);
  const clear =
    afterBreak || joint === "so" || adverbs.length > 0 || (finite && !(infinitive && verb?.form === "base"));
  if (!clear && !(joint && !infinitive && /^(?:the|an?|my|me)$/.test(words[at + 1]?.text ?? ""))) return undefined;
  const order = unsaid.type === "none" && (joint === undefined || joint === "so");
  return order || open.subject.type === "thing" ? unsaid : open.subject;
}

/** After "and" or a comma, these are verbs and not the next noun of a list. */
const SHARED_VERBS =
  wordSet(`prefer like love enjoy hate dislike avoid find want need believe appreciate value seek live
  work have be do can will would refuse consider think feel own`);

function isAsking(words: readonly Word[], at: number): boolean {
  return QUESTION_WORDS.has(words[at]?.text ?? "") && questionAt(words, at) !== undefined;
}

/** Reads "can you help" and "what kind of car should I buy", whose auxiliary comes first. */
function questionAt(
  words: readonly Word[],
  from: number,
): { predicate: Predicate; subject: ClauseSubject; end: number } | undefined {
  const asksWhat = QUESTION_WORDS.has(words[from]?.text ?? "");
  for (let at = from; at <= from + (asksWhat ? 5 : 0); at++) {
    const text = words[at]?.text ?? ",";
    if (text === "," || NOMINATIVES.has(text) || text === "you") return undefined;
    if (!AUXILIARIES.has(text) && !MODALS.has(text)) continue;
    const start = words[at + 1]?.text === "not" ? at + 2 : at + 1;
    const asked = words[start];
    const marked = words.at(-1)?.text === "?";
    const inverts = marked ? ASKED.has(asked?.text ?? "") : /^(?:i|we|you)$/.test(asked?.text ?? "");
    if (
      !asked ||
      !(
        inverts ||
        (asksWhat && (marked || at === from + 1) && !/^(?:when|where)$/.test(words[from]?.text ?? "")) ||
        (asksWhat && at === from + 1)
      )
    )
      return undefined;
    const subject = subjectAt(words, start) ?? { type: "thing", words: [] };
    const found =
      MODALS.has(text) || /^(?:do|does|did)$/.test(text)
        ? predicateAt(words, start + subject.words.length, [])
        : undefined;
    const modal = MODALS.has(text) ? text : undefined;
    return { predicate: { ...(found?.predicate ?? COPULA), modal }, subject, end: found?.end ?? start };
  }
  return undefined;
}
