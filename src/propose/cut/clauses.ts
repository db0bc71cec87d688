import type { Span } from "../../domain/proposal.ts";
import { trimmed } from "./size.ts";

/** Longer clauses are narrative, which reads and ranks better whole. */
const MOST_WORDS = 12;
const LONGEST_SENTENCE = 400;

const JOINT = /(?:[,;]| [-–—])? (?:and|but)(?: also)? |[,;] | [-–—] |，(?=我)/gi;

/** Words that make one clause depend on another: conditions, causes, reports and contrasts in time. */
const DEPENDENCE =
  /\b(?:if|unless|when|whenever|while|except|only|until|provided|as long as|in case|otherwise|because|since|although|though|so that|used to|instead|wish|hope|imagine|suppose|pretend|said|says|told|thinks?|thought|that|which|who)\b|["“]|如果|要是|除非|因为|虽然|时候|以前|只有/i;

const OPENING = `^(?:(?:hi|hey|hello|oh|ok|okay|well|so|also|actually|btw|fyi|by the way|now|these days)[,!]? )*`;
const OWN_STATEMENT = new RegExp(
  String.raw`${OPENING}(?:(?:i|we)(?:['’](?:m|re|ve) \S| \S+ \S)|(?:my|our) (?:\S+ ){1,3}?(?:is|are|was|has|have|\w+[^s\W]s) \S|我.{2})`,
  "i",
);
/** The second half of "I live in Porto and work at Norvik". */
const SHARED_SUBJECT =
  /^(?:(?:now|currently) )?(?:(?:live|work) (?:in|at|for|as) |(?:have|own|drive) (?:an?|two|three|\d+) |am \w|allergic to )/i;
const SIMPLE_PRESENT = new RegExp(`${OPENING}i(?:['’]m| am| live| work| have| own| drive| like| love)(?!.* to )`, "i");
const ASKING = /^(?:so )?(?:what|which|where|how|any|can you|could you|do you)\b.*\?$/i;
const REFERS_BACK = /\b(?:it|its|them|they|this|these|those|there|one|ones|him|her|he|she|too|either|both)\b/i;

/** Cuts a sentence where it joins statements that stand alone. The joining word belongs to neither. */
export function clausesIn(text: string, sentence: Span): Span[] {
  const body = text.slice(sentence.start, sentence.end);
  if (body.length > LONGEST_SENTENCE || DEPENDENCE.test(body)) return [sentence];
  const clauses: Span[] = [];
  let start = 0;
  for (const joint of body.matchAll(JOINT)) {
    const next = joint.index + joint[0].length;
    if (!standApart(body.slice(start, joint.index), body.slice(next))) continue;
    clauses.push(...trimmed(text, sentence.start + start, sentence.start + joint.index));
    start = next;
  }
  return [...clauses, ...trimmed(text, sentence.start + start, sentence.end)];
}

function standApart(left: string, right: string): boolean {
  const continued = SHARED_SUBJECT.test(left);
  if (!(continued || OWN_STATEMENT.test(left)) || left.split(" ").length > MOST_WORDS) return false;
  if (ASKING.test(right)) return true;
  if (REFERS_BACK.test(right)) return false;
  // A "we" usually includes someone from the clause before it.
  if (OWN_STATEMENT.test(right)) return !/^we\b/i.test(right);
  return SHARED_SUBJECT.test(right) && (continued || SIMPLE_PRESENT.test(left));
}
