import { termsIn } from "../../text/terms/terms.ts";
import { byMerit, type Ranked } from "./fusion.ts";
import { isQuestion, type Match, type Matcher } from "./matcher.ts";

/** How many of the best messages a chain may start from, and how long it may get. */
const STARTS = 2;
const LONGEST_CHAIN = 5;
/** A term in more messages than this links nothing in particular. */
const COMMONEST_LINK = 12;
/** The least share of two messages' terms, by rarity, that makes a link; and the share that makes a sure one. */
const LEAST_OVERLAP = 0.2;
const SURE_OVERLAP = 0.5;
/** Starting a chain costs so much merit that one gets ahead only where little else answers the query. */
const FIRST_STEP_COST = 2.5;
const STEP_COST = 0.1;
/** In terms. Longer messages share words by chance. */
const LONGEST_FACT = 10;

interface Hop {
  readonly match: Match;
  readonly overlap: number;
}

/**
 * Follows chains of facts. From each of the best messages it looks for another that takes up the terms which that one
 * added to the query's, and ranks it just behind: "rain makes me bake", then "when I bake I call Mum".
 */
export function followChains(matcher: Matcher, ranked: readonly Ranked[], rank: (match: Match) => Ranked): Ranked[] {
  const found = new Map(ranked.map((entry) => [entry.match, entry]));
  const follow = (parent: Ranked, spent: readonly string[], length: number): void => {
    if (length === LONGEST_CHAIN || parent.match.length > LONGEST_FACT) return;
    const terms = termsOfMatch(parent.match);
    for (const { match, overlap } of hopsFrom(matcher, parent.match, terms, spent)) {
      const merit =
        parent.merit - (length === 1 ? FIRST_STEP_COST : STEP_COST) + Math.log(Math.min(1, overlap / SURE_OVERLAP));
      let child = found.get(match) ?? rank(match);
      if (merit > child.merit) child = { match, merit, signals: { ...child.signals, chain: overlap } };
      found.set(match, child);
      follow(child, [...spent, ...terms], length + 1);
    }
  };
  const asked = matcher.request.terms.map(({ term }) => term);
  for (const start of ranked.slice(0, STARTS)) follow(start, asked, 1);
  return [...found.values()].sort(byMerit);
}

function hopsFrom(matcher: Matcher, parent: Match, terms: readonly string[], spent: readonly string[]): Hop[] {
  const { index } = matcher;
  const fresh = terms.filter((term) => !spent.includes(term));
  const rarity = (some: readonly string[]): number => some.reduce((sum, term) => sum + index.idf(term), 0);
  const holders = (term: string): number[] => {
    const seqs: number[] = [];
    if (index.frequency(term) <= COMMONEST_LINK) index.forEachHolder(term, (seq) => seqs.push(seq));
    return seqs;
  };
  return [...new Set(fresh.flatMap(holders))]
    .filter((seq) => seq !== parent.best.evidence.seq && index.unitsAt(seq).length <= 2)
    .flatMap((seq) => matcher.match(seq) ?? [])
    .filter(({ length }) => length <= LONGEST_FACT)
    .filter(({ best }) => !isQuestion(best))
    .map((match) => {
      const others = termsOfMatch(match);
      const shared = fresh.filter((term) => others.includes(term));
      return { match, overlap: rarity(shared) / Math.sqrt(rarity(terms) * rarity(others)) };
    })
    .filter(({ overlap }) => overlap >= LEAST_OVERLAP)
    .sort((a, b) => b.overlap - a.overlap)
    .slice(0, 1);
}

function termsOfMatch({ units }: Match): string[] {
  return [...new Set(units.flatMap(termsIn))];
}
