import { knownVerb } from "../language/verbs.ts";

/** Which occurrence of a weekday or month is meant: a past one, the nearest, or a future one. */
export type Direction = -1 | 0 | 1;

const LOOKS_BACK = /\b(?:since|ago|did|was|were|had)\b/i;
const LOOKS_AHEAD =
  /\b(?:will|gonna|going to|plan(?:s|ning)?|upcoming|due|deadline|scheduled|booked|need to|have to|want to|can)\b|['’]ll\b/i;
const PRESENT = /^(?:m|am|is|are|re|ve|have|has|be|being|get|gets|getting)$/;
const MODAL = /^(?:d|would|can|could|should|must|might)$/;
const SUBJECT = /^(?:i|we|you|he|she|they)$/;
const DETERMINER = /^(?:an?|the|my|our|your|his|their)$/;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];

function sentenceAround(text: string, at: number): [before: string, after: string] {
  const sentences = text.slice(Math.max(0, at - 120), at).split(/[.!?] /);
  return [sentences.at(-1) ?? "", text.slice(at, at + 80).split(/[.!?] /)[0] ?? ""];
}

/** The tense of the verb that a time belongs to, as in "I adopted a puppy on March 5". It is 0 where that is in doubt. */
export function tenseAt(text: string, at: number): Direction {
  const [before, after] = sentenceAround(text, at);
  if (/\bsince (?:the )?$/i.test(before)) return -1;
  const lead = /\b(?:on|in)(?: [a-z]+day,?)?(?: the)? $/i.exec(before);
  if (!lead) return 0;
  const opens = lead.index === 0;
  const tenses = wordsOf(opens ? after : before.slice(0, lead.index)).flatMap(tenseOf);
  return tenses.at(opens ? 0 : -1) ?? 0;
}

/** What a word says of a time beside it: its tense, 0 if the time may belong to something else, or nothing. */
function tenseOf(word: string, at: number, words: readonly string[]): Direction[] {
  const [previous = "", earlier = ""] = words.slice(Math.max(0, at - 2), at).reverse();
  if (/^(?:will|ll|gonna)$/.test(word) || (word === "to" && previous === "going" && PRESENT.test(earlier))) return [1];
  if (/^(?:for|about)$/.test(word) || MODAL.test(word)) return [0];
  if (DETERMINER.test(previous) || [previous, earlier].some((one) => /^(?:did|didn|will|ll|gonna|going)$/.test(one)))
    return [];
  const form = knownVerb(word)?.form ?? (/^(?:didn|wasn|weren|[a-z]{2,}[^e]ed)$/.test(word) ? "past" : undefined);
  // In "is closed" and "have booked" the past form is a participle, not the past tense.
  if (form === "past") return [[previous, earlier].some((one) => PRESENT.test(one)) || LOOKS_AHEAD.test(word) ? 0 : -1];
  if (knownVerb(previous)?.form === "past") return [];
  const isOwnVerb = form === "base" ? previous === "to" || SUBJECT.test(previous) : form && at === words.length - 1;
  return isOwnVerb || PRESENT.test(word) ? [0] : [];
}

/** Where no verb settles it, the rest of the sentence may give a hint. */
export function directionAt(text: string, at: number): Direction {
  const tense = tenseAt(text, at);
  if (tense !== 0) return tense;
  const [before, after] = sentenceAround(text, at);
  if (/\b(?:moved|pushed|changed|postponed|extended|rescheduled|set)\b.{0,24} (?:to|for) (?:the )?$/i.test(before))
    return 1;
  if (/\b(?:until|till|by|through|starting)(?: the)? $/i.test(before) && !LOOKS_BACK.test(before)) return 1;
  const sentence = before + after;
  if (LOOKS_AHEAD.test(sentence) && !LOOKS_BACK.test(sentence)) return 1;
  const words = wordsOf(sentence);
  if (words.some((word) => knownVerb(word)?.form === "past")) return -1;
  return words.some((word) => /^(?:m|am|is|are|s|re|have)$/.test(word)) ? 1 : 0;
}
