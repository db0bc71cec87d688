import type { Comparison } from "../../domain/revision.ts";
import type { Comparer, StatementPair } from "../../ports/comparer.ts";
import { fold, termsOf } from "../../text/terms/terms.ts";
import { ANY, type Claim, claimIn } from "./claims.ts";

/**
 * Stands in while there is no model, for the plainest wordings only. Do not teach it more: what it leaves alone is
 * compared again once the model is there, and a miss of the model's is mended with training pairs.
 */
export const plainComparer: Comparer = {
  id: "plain@1",
  async compare(pairs) {
    const claims = new Map<string, Claim | undefined>();
    const read = (text: string): Claim | undefined => {
      if (!claims.has(text)) claims.set(text, claimIn(text));
      return claims.get(text);
    };
    return pairs.map((pair) => {
      if (isBareCorrection(pair)) return { ...REPLACES, elliptical: true };
      if (withoutDate(pair.earlier.text) === withoutDate(pair.later.text)) return REPEATS;
      const later = read(pair.later.text);
      const earlier = later && read(pair.earlier.text);
      return earlier && later && earlier.owner === later.owner ? compareClaims(earlier, later) : UNRELATED;
    });
  },
};

const UNRELATED: Comparison = { relation: "unrelated", probability: 0.5 };
const REPEATS: Comparison = { relation: "repeats", probability: 0.95 };
const REPLACES: Comparison = { relation: "replaces", probability: 0.95 };
const CONFLICTS: Comparison = { relation: "conflicts", probability: 0.8 };

const BARE_CORRECTION =
  /^(?:(?:actually|sorry|oops|no|wait|correction)[,:!—– -]{1,3}){0,2}(?:(?<=\W)it['’]?s|make (?:that|it)|i meant) (?:on |at )?(\S+)$/i;
const SORTS_OF_VALUE = [/\d/, /\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b/i];

function isBareCorrection({ earlier, later }: StatementPair): boolean {
  const value = BARE_CORRECTION.exec(later.text)?.[1];
  if (value === undefined || earlier.text.endsWith("?") || within(termsOf(value), termsOf(earlier.text))) return false;
  return SORTS_OF_VALUE.some((sort) => sort.test(value) && sort.test(earlier.text));
}

function withoutDate(text: string): string {
  return fold(text).replace(/(?: on \d[\d-]+)?[.!]?$/, "");
}

function compareClaims(earlier: Claim, later: Claim): Comparison {
  const [covers, isCovered] = [within(earlier.terms, later.terms), within(later.terms, earlier.terms)];
  if (earlier.predicate === "like" && /^(?:eat|drink)$/.test(later.predicate))
    return earlier.holds && !later.holds && covers && isCovered ? CONFLICTS : UNRELATED;
  const isAny = later.predicate === ANY && later.terms.length > 0 && !/^(?:@|like$|be$)/.test(earlier.predicate);
  if (earlier.predicate !== later.predicate && !isAny) return UNRELATED;
  if (earlier.holds === later.holds) {
    if (covers && isCovered) return earlier.isNews === later.isNews ? REPEATS : UNRELATED;
    return earlier.holds && !covers && !isCovered ? compareValues(earlier, later) : UNRELATED;
  }
  if (covers && isCovered) return REPLACES;
  if (!isCovered || later.holds) return UNRELATED;
  // Retiring "allergic to nuts and shellfish" for the nuts would lose the shellfish.
  return earlier.isList ? CONFLICTS : later.isNews ? REPLACES : UNRELATED;
}

/** Two claims that differ in a name or a figure, and in nothing else. */
function compareValues(earlier: Claim, later: Claim): Comparison {
  const frameOf = ({ terms, values }: Claim): string[] => terms.filter((term) => !values.includes(term));
  const isFigure = ({ values }: Claim): boolean => values.some((value) => /\d/.test(value));
  const [before, after] = [frameOf(earlier), frameOf(later)];
  if (earlier.values.length === 0 || later.values.length === 0 || isFigure(earlier) !== isFigure(later))
    return UNRELATED;
  if (!within(before, after) || !within(after, before)) return UNRELATED;
  if (earlier.predicate.startsWith("@")) return later.isDoubtful && !isPlainlyNew(later) ? CONFLICTS : REPLACES;
  const hasOneValue = before.length > 0 || isFigure(later) || /^(?:answer|reply|respond|call)$/.test(later.predicate);
  return later.isNews && hasOneValue && !/^(?:like|have)$/.test(later.predicate) ? REPLACES : UNRELATED;
}

function isPlainlyNew({ isNews, predicate }: Claim): boolean {
  return isNews && predicate !== "@employer";
}

function within(part: readonly string[], whole: readonly string[]): boolean {
  return part.every((term) => whole.includes(term));
}
