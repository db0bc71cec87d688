import type { Span } from "../../domain/proposal.ts";
import { trimmed } from "./size.ts";

// Intl.Segmenter is not used: it cuts after "Dr.", never before a lower-case letter, and differs between Node versions.
const BOUNDARY = /[.!?…]{1,8}["'”’»)\]*_]{0,4};?(?=\s)|;(?= \p{Lu}\p{Ll})|[。！？；।؟۔]{1,8}[”’」』）]{0,4}|\n/gu;

const ABBREVIATION =
  /(?:^|[\s(])(?:Mr|Mrs|Ms|Mx|Dr|Dra|Prof|Sr|Sra|Jr|St|Mt|Ft|Mme|Rev|Capt|Lt|Sgt|Gen|vs|cf|approx|ca|bzw|[Ee]\.g|[Ii]\.e|[A-HJ-Z]|(?:[A-Z]\.){1,3}[A-Z])$/;
/** These end a sentence only when a capital follows. */
const SOMETIMES_FINAL =
  /(?:^|[\s(\d])(?:etc|inc|ltd|co|corp|dept|ave|rd|apt|no|nr|vol|fig|pp|est|min|hrs?|oz|lbs?|tb?sp|incl|ph\.d|(?:[a-z]\.){1,3}[a-z]|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
const LIST_NUMBER = /(?:^|\n|: )[\s#*]*\d{1,3}$/;

export function sentencesIn(text: string, span: Span): Span[] {
  const body = text.slice(span.start, span.end);
  const sentences: Span[] = [];
  let start = 0;
  for (const match of body.matchAll(BOUNDARY)) {
    const end = match.index + match[0].length;
    const before = body.slice(Math.max(start, match.index - 16), match.index);
    if (!endsSentence(match[0], before, body.slice(end, end + 16))) continue;
    sentences.push(...trimmed(text, span.start + start, span.start + end));
    start = end;
  }
  sentences.push(...trimmed(text, span.start + start, span.end));
  return sentences;
}

function endsSentence(mark: string, before: string, after: string): boolean {
  if (mark === "\n") return !isWrapped(before, after);
  if (/^\s+(?:unless|except|only (?:if|when)|provided that|as long as)\b/i.test(after)) return false;
  const continues = /^\s+[\p{Ll}\d]/u.test(after);
  if (mark !== ".") return !(continues && /\.\.|…|[!?]["'”’»)]/.test(mark));
  if (ABBREVIATION.test(before) || LIST_NUMBER.test(before)) return false;
  return !(continues && SOMETIMES_FINAL.test(before));
}

/** Whether a line break falls in the middle of a sentence, as in mail wrapped at 72 columns. */
function isWrapped(before: string, after: string): boolean {
  const unfinished = /(?:,|\b(?:the|a|an|and|or|but|of|to|in|on|at|for|with|from|if|unless|is|are|my|not)) ?\r?$/;
  if (/^ *\p{Ll}{2}/u.test(after) && !/^ *(?:my|we) /.test(after)) return /[\p{L}\d,] ?\r?$/u.test(before);
  return /^ *[\p{L}\d]/u.test(after) && unfinished.test(before) && !/,\s*$/.test(before);
}
