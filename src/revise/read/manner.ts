import type { Clause } from "../../domain/language/clauses.ts";
import { COORDINATORS, isPerson } from "../../domain/language/grammar.ts";
import { isCapitalised, phraseOf, type Word, wordsOf } from "../../domain/language/words.ts";
import type { Candidate } from "../../domain/memory.ts";
import { SELF } from "../../domain/proposal.ts";
import type { Manner, Owner } from "./statement.ts";
import { contentOf } from "./topic.ts";
import { conceptsOf } from "./vocabulary.ts";

/** Words that take back what was said, as opposed to telling of a change in the world. */
export const CORRECTION =
  /\b(?:actually|correction|scratch that|my mistake|my bad|i (?:was|be) wrong|misspoke|i meant|typo|turns? out)\b|^\W*(?:no|sorry|oops|wait),/i;
const CHANGE =
  /\b(?:now|nowadays|these days|anymore|any more|no longer|any longer|again|instead|lately|going forward|as of|starting|henceforth|from here on|be , (?:done|through) with|in future|update|change my mind|after all|second thought|used to)\b|\bbe , back\b|, (?:down|up|back) to (?:\W?\d|(?:one|two|three|four|five|six)\b)/;
const DOUBT =
  /\b(?:maybe|perhaps|probably|possibly|apparently|supposedly|not sure|i (?:think|guess|believe|suppose|reckon|hear))\b/;
const ADDITION = /\b(?:also|as well|too(?! \w)|another|in addition|additionally|besides|sometimes|occasionally)\b/;
export const PASSING =
  /\b(?:today|tonight|right now|this time|this once|for now|for the moment|(?<!(?:as of|starting|from) )this (?:morning|afternoon|evening|week|weekend))\b/;

/** How a clause is put. Nothing for one about an unknown person or only about the moment. */
export function mannerOf(
  clause: Clause,
  at: number,
  before: Clause | undefined,
  candidate: Candidate,
): Manner | undefined {
  const frames = before !== undefined && (before.rest.length <= 2 || before.rest[1]?.text === "mind");
  const frame = frames ? `${phraseOf(before.subject.words)} ${before.verb} ${phraseOf(before.rest)}` : "";
  const wording = `${frame} ${phraseOf(clause.lead)} ${clause.adverbs.join(" ")} ${clause.verb} , ${phraseOf(clause.rest)}`;
  const owner = ownerOf(clause, candidate);
  const passing =
    clause.tense === "present" && clause.verb !== "be" && candidate.validTo === undefined && PASSING.test(wording);
  if (!owner || passing) return undefined;
  const contrasts = clause.tense === "former" || (before?.tense === "former" && clause.joint === "but");
  const reported = clause.joint === "that" && before?.rest.length === 0;
  return {
    clause: at,
    owner,
    changed: contrasts || CHANGE.test(wording) || CORRECTION.test(at === 0 ? candidate.text : wording),
    hedged: DOUBT.test(wording),
    additive: ADDITION.test(wording),
    aside: clause.joint !== undefined && !COORDINATORS.has(clause.joint) && !reported,
  };
}

function isOwnPerson([owner, noun]: readonly Word[]): boolean {
  return owner?.text === "my" && isPerson(noun?.text ?? "");
}

function ownerOf({ subject, verb, rest }: Clause, { about, evidence }: Candidate): Owner | undefined {
  // "Clara is my boss" and "Clara is not my boss" are both about Clara.
  if (subject.type === "other" && verb === "be" && isOwnPerson(rest) && subject.words.every(isCapitalised))
    return { name: subject.words.flatMap(contentOf).join(" ") };
  if (subject.type !== "other" || rest.slice(0, 2).some(({ text }) => text === "me") || rest[0]?.text === "my")
    return {};
  // Someone unknown is the same person only within one message.
  const pronoun = /^(?:he|she|they|his|her|their)$/.test(subject.words[0]?.text ?? "");
  if (about === SELF && pronoun) return /\buser\b/i.test(evidence.content.slice(0, 200)) ? {} : { name: evidence.id };
  if (phraseOf(subject.words) === evidence.name?.toLowerCase()) return {};
  const words = pronoun ? wordsOf(about ?? "") : subject.words;
  // "Maria's sister" is not Maria.
  const kin = words.findIndex(
    ({ text }, i) => text === "'s" && words.slice(i + 1, i + 3).some((next) => isPerson(next.text)),
  );
  if (kin > 0) return { role: words.flatMap(contentOf).join(" ") };
  const name = words.find(
    (word) => isCapitalised(word) && !isPerson(word.text) && !/^(?:my|our|the|user)$/.test(word.text),
  )?.text;
  const [role] = conceptsOf(words.findLast(({ text }) => isPerson(text))?.text ?? "");
  return name || role ? { name, role } : pronoun ? { name: evidence.id } : undefined;
}
