import { byTimeSaid } from "../../domain/evidence.ts";
import type { Candidate, Memory } from "../../domain/memory.ts";
import { fold } from "../../text/terms/terms.ts";
import type { Provenance } from "../trust/provenance.ts";
import { isKnown, isOwnWork, isWithheld } from "../trust/sources.ts";
import { contentOf } from "./wording.ts";

/** This many identical words in a row count as copied. Fewer can match by chance. */
const RUN = 7;
/** Characters on each side, so that a short sentence in a pasted passage is seen as a part of it. */
const MARGIN = 120;
const NOMINEES = 6;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}\p{M}]+/gu;

/** The earlier outside content that a user's text is, for the most part, a word-for-word copy of. */
export function pastedFrom(candidate: Candidate, provenance: Provenance): Memory[] {
  if (!provenance.hasWithheld) return [];
  const terms = contentOf(candidate.text);
  const copied = (index: Provenance["known"], test: (memory: Memory) => boolean): Memory[] =>
    index
      .nearest(terms, NOMINEES)
      .filter((memory) => test(memory) && byTimeSaid(memory.evidence, candidate.evidence) < 0)
      .filter((memory) => isCopy(candidate, memory));
  const sources = copied(provenance.withheld, isOutsideText);
  // The user's own sentence stays theirs, even if a tool has echoed it back.
  const isOwn = (memory: Memory): boolean => isKnown(memory) && memory.decision.trust === "user";
  return sources.length > 0 && copied(provenance.known, isOwn).length > 0 ? [] : sources;
}

/** An answer that merely followed outside content may be taken up by the user, and so may their own code or draft. */
function isOutsideText(memory: Memory): boolean {
  const { trust, rule } = memory.decision;
  return isWithheld(memory) && trust === "outside" && rule !== "follows-outside" && !isOwnWork(memory);
}

function isCopy(candidate: Candidate, source: Memory): boolean {
  const original = wordsAround(source);
  const runs = new Set(original.words.map((_, i) => original.words.slice(i, i + RUN).join(" ")));
  const { words, from, to } = wordsAround(candidate);
  const isCopied = words.map(() => false);
  for (let i = 0; i + RUN <= words.length; i++) {
    if (runs.has(words.slice(i, i + RUN).join(" "))) isCopied.fill(true, i, i + RUN);
  }
  const own = new Set(original.words.slice(original.from, original.to));
  const copied = words.filter((word, i) => i >= from && i < to && isCopied[i] && own.has(word));
  return (
    copied.length > 0 && copied.length >= 0.7 * Math.min(to - from, Math.max(RUN * 2, original.to - original.from))
  );
}

function wordsAround({ evidence, span, text }: Candidate): { words: string[]; from: number; to: number } {
  const wordsOf = (part: string): string[] => fold(part).match(WORD) ?? [];
  const before = wordsOf(evidence.content.slice(Math.max(0, span.start - MARGIN), span.start));
  const inside = wordsOf(text);
  const after = wordsOf(evidence.content.slice(span.end, span.end + MARGIN));
  return { words: [...before, ...inside, ...after], from: before.length, to: before.length + inside.length };
}
