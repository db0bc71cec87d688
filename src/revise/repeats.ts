import type { Candidate } from "../domain/memory.ts";
import { isStatement } from "../domain/proposal.ts";
import { toDay } from "../domain/time.ts";
import { clausesOf } from "../text/language/clauses.ts";
import { wordsOf } from "../text/language/words.ts";
import { termsOf } from "../text/terms/terms.ts";

const POINTS_BACK = /\b(?:it|that|this|them|those|these|there|one)\b/i;
/** A passage this long means the same wherever it stands. */
const SELF_CONTAINED = 120;

function sameDates(a: Candidate, b: Candidate): boolean {
  return (
    a.validTo === b.validTo &&
    a.dates.length === b.dates.length &&
    a.dates.every(({ from, to }, i) => from === b.dates[i]?.from && to === b.dates[i]?.to)
  );
}

function sameDay({ evidence: a }: Candidate, { evidence: b }: Candidate): boolean {
  return toDay(a.at, a.utcOffset) === toDay(b.at, b.utcOffset);
}

/** Whether the same words say the same thing. "It was great" and "I ran today" do not. */
export function repeatsExactly(a: Candidate, b: Candidate): boolean {
  if (a.about !== b.about || a.evidence.origin !== b.evidence.origin || !sameDates(a, b)) return false;
  const sameMessage = a.evidence.content === b.evidence.content;
  if (a.kind === "reference" || a.evidence.channel === "assistant")
    return a.text.length >= (sameMessage ? 1 : SELF_CONTAINED);
  if (isStatement(a.kind) && !POINTS_BACK.test(a.text)) return true;
  if (!sameMessage) return false;
  const alone = a.text.length >= a.evidence.content.trim().length;
  return !alone || (termsOf(a.text).length > 1 && (!isPast(a) || a.dates.length > 0 || sameDay(a, b)));
}

/** Whether two wordings of one thing may be merged. A date that only one of them gives is kept when they are. */
export function mayMerge(a: Candidate, b: Candidate): boolean {
  if (a.about !== b.about || a.text === b.text || POINTS_BACK.test(a.text) || POINTS_BACK.test(b.text)) return false;
  if (sameDates(a, b))
    return isStatement(a.kind) || isStatement(b.kind) || (isPast(a) && (a.dates.length > 0 || sameDay(a, b)));
  // "I ran the Lund race" names its event, where "I went running" could be any day's.
  const undated = [a, b].find(({ dates }) => dates.length === 0);
  return (
    undated !== undefined &&
    undated.entities.length > 0 &&
    isPast(a) &&
    a.validTo === b.validTo &&
    (isStatement(a.kind) || /\bthe\b/i.test(undated.text))
  );
}

function isPast({ text }: Candidate): boolean {
  return clausesOf(wordsOf(text))[0]?.tense === "past";
}
