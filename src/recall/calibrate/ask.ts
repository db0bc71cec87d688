import { isEnglish } from "./model/wording.ts";

/** "You" is anyone at all in "what happens if you…". */
const SOMEBODY = /\b(?:i|me|my|we|our|user|he|she|his|her|they|their|(?<!\b(?:if|when) )you|your)\b/i;
const TASTE = /\b(?:prefer\w*|favou?rite|lik\w+|lov\w+|enjoy\w*|hat(?:e[sd]?)|fans?)\b/i;
const WHO = /\bwho\b/i;
const NAME = / \p{Lu}/u;
const POINTS_BACK = /\b(?:it|its|this|these|those|them|there|one|ones|that\?)(?!\w)/i;
const OF_ONESELF =
  /^(?!(?:how|why) (?:do|am)\b)(?:[\w'’]+ ){0,4}?(?:(?:is|are|\w+['’]s) my|(?:do|am) I(?! know))\b[^.?!,]{0,40}\??$/i;

/** The sentences that ask, without the story that leads up to them. */
export function askOf(text: string): string {
  const questions = text.split(/(?<=[.!?:])\s+/).filter((sentence) => sentence.endsWith("?"));
  return questions.length > 0 ? questions.join(" ") : text;
}

/** Whether it is a question about no taste, and about nobody except by name. */
export function isImpersonal(ask: string): boolean {
  // "Who sang with Queen?" is about the band, but a bare "who…?" may be after anyone in memory.
  const isOpen = WHO.test(ask) && !NAME.test(ask);
  return ask.endsWith("?") && isEnglish(ask) && !isOpen && !SOMEBODY.test(ask) && !TASTE.test(ask);
}

/** Whether a question would mean the same without the story before it. */
export function standsAlone(ask: string): boolean {
  return ask.endsWith("?") && isEnglish(ask) && !SOMEBODY.test(ask) && !POINTS_BACK.test(ask);
}

/** Whether it asks only for a fact about the user as things stand: "What car do I drive?" */
export function asksForDetail(text: string): boolean {
  return OF_ONESELF.test(text);
}
