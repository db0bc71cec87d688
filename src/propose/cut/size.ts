import type { Span } from "../../domain/proposal.ts";

/** Sentence models read 256 tokens, and the estimate can be a third too low. */
const MOST_TOKENS = 150;

/** No real word is longer, so the rest of such a run is a hash or an encoding, which tokenizes badly. */
const LONGEST_WORD = 14;

/** An English vocabulary spells other languages out nearly letter by letter. */
const ENGLISH = /\b(?:the|and|you|your|for|with|that|this|have|of)\b/i;

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
}

/** What a character adds to a WordPiece count, as the `run`th of its word. */
function costOf(code: number, run: number, english: boolean): number {
  if (code <= 32) return 0.02;
  if (code >= 0xac00 && code <= 0xd7af) return 3;
  if (run === 1 || run > LONGEST_WORD || code > 127) return 1;
  if (code >= 97 && code <= 122) return english ? (run > 6 ? 0.15 : 0) : 0.5;
  return isLetter(code) ? 0.7 : 1;
}

/** Walks a span until `budget` estimated tokens are spent. */
function measure(text: string, { start, end }: Span, budget: number): { tokens: number; end: number } {
  const english = ENGLISH.test(text.slice(Math.max(0, start - 400), start + 400));
  let tokens = 0;
  let run = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    run = isLetter(code) || code > 127 || (code >= 48 && code <= 57) ? run + 1 : 0;
    tokens += costOf(code, run, english);
    if (tokens > budget) return { tokens, end: i };
  }
  return { tokens, end };
}

export function estimateTokens(text: string, span: Span): number {
  return measure(text, span, Infinity).tokens;
}

/** The span without the white space at its ends, or nothing if that is all it holds. */
export function trimmed(text: string, start: number, end: number): Span[] {
  const slice = text.slice(start, end);
  const length = slice.trim().length;
  const from = end - slice.trimStart().length;
  return length === 0 ? [] : [{ start: from, end: from + length }];
}

const BREAKS = [/[\n;；]/g, /[,:](?=\s)|[，、]/g, /\s/g, /[^\p{L}\p{N}\p{M}\u200d]/gu];

/** Cuts an overlong span at the best breaks that it offers. */
export function withinModelLimit(text: string, span: Span): Span[] {
  const pieces: Span[] = [];
  for (let start = span.start; start < span.end; ) {
    const limit = measure(text, { start, end: span.end }, MOST_TOKENS).end;
    const end = limit === span.end ? limit : breakBefore(text, start, limit);
    pieces.push(...trimmed(text, start, end));
    start = end;
  }
  return pieces;
}

function breakBefore(text: string, start: number, limit: number): number {
  const splitsPair = (text.charCodeAt(limit) & 0xfc00) === 0xdc00;
  const end = splitsPair ? limit - 1 : limit;
  const middle = (start + end) >> 1;
  const secondHalf = text.slice(middle, end);
  for (const pattern of BREAKS) {
    const last = [...secondHalf.matchAll(pattern)].at(-1);
    if (last && last.index > 0) return middle + last.index + last[0].length;
  }
  return end;
}
