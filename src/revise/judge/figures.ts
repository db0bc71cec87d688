import type { Filler, Outline, Statement } from "../read/statement.ts";
import { isSubset } from "../read/topic.ts";
import type { Verdict } from "./verdict.ts";

/** Longer sentences are alike for many reasons. */
const MOST_TERMS = 10;
/** Cosines from which two figures may be, and surely are, of one thing. A name says less, so it needs more. */
const NEAR = { maybe: 0.5, surely: 0.6, named: 0.7 };

/**
 * "I take two tablets a day", and then "It's three tablets a day now": where grammar finds no link, two sentences that
 * mean nearly the same and differ in one figure are still two versions of it.
 */
export function judgeFigures(older: Statement, newer: Statement, closeness: number | undefined): Verdict | undefined {
  if (closeness === undefined || closeness < NEAR.maybe || !older.lasting || older.past) return undefined;
  if (!newer.turns || older.terms.length > MOST_TERMS) return undefined;
  const [was, is] = [older.outline(), newer.outline()];
  const [before, after] = [termsOf(was), termsOf(is)];
  const dropped = was.fillers.filter(({ terms }) => !isSubset(terms, after));
  const [next, another] = is.fillers.filter(({ terms }) => !isSubset(terms, before));
  const rivals = dropped.filter(({ family }) => family === next?.family);
  const [rival] = rivals;
  if (!next || !rival || another || !isSubset(is.people, before) || !measureAlike(rival, next)) return undefined;
  const [covers, within] = [isSubset(was.terms, after), isSubset(is.terms, before)];
  // "I went swimming on Thursday instead" tells of one week.
  const once = newer.past && next.family === "day" && next.via !== "to" && next.via !== "until";
  if (!(covers || within) || once || (!isSubset(was.people, after) && !newer.corrects)) return undefined;
  if (next.family === "name" && closeness < NEAR.named && !newer.corrects) return undefined;
  const figure = next.family === "clock" || (next.family === "number" && next.kind !== undefined);
  const sure = figure && rivals.length === 1 && rival.kind === next.kind && closeness >= NEAR.surely;
  return sure
    ? { relation: "replaces", reason: "a changed number or date" }
    : { relation: "disputes", reason: "possibly a new value" };
}

function termsOf({ terms, fillers }: Outline): string[] {
  return [...terms, ...fillers.flatMap((filler) => filler.terms)];
}

/** A sum may be given with no currency, but 20 kg and a bare 5 are a weight and an age. */
function measureAlike(a: Filler, b: Filler): boolean {
  if (a.kind === b.kind) return true;
  return (a.kind === undefined || b.kind === undefined) && (a.family !== "number" || (a.kind ?? b.kind) === "money");
}
