import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { cosine } from "../../vectors/embedding.ts";
import type { Hit } from "../hit.ts";
import { type Ranked, toScore } from "./fusion.ts";
import type { Match, Matcher } from "./matcher.ts";

const MOST_UNITS = 6;
/** A unit is a hit when it has this share of the relevance of its message's best. */
const LEAST_SHARE = 0.6;

/** The units that a message was found for. Each has the message's signals and raw ones of its own. */
export function hitsOf(matcher: Matcher, query: Query, { match, signals, merit }: Ranked): Hit[] {
  const score = toScore(merit);
  const shared = { ...signals, messageCoverage: matcher.coverage(match.terms), ...entitySignal(matcher, match) };
  const shareOf = (unit: Memory): number =>
    unit === match.best ? 1 : matcher.relevance(unit) / (match.relevance || Infinity);
  return match.units
    .filter((unit) => shareOf(unit) >= LEAST_SHARE)
    .sort((a, b) => shareOf(b) - shareOf(a))
    .slice(0, MOST_UNITS)
    .map((memory) => {
      const own: Record<string, number> = { coverage: matcher.coverage(matcher.termsIn(memory)) };
      if (query.embedding && query.embedding.length === memory.embedding?.length) {
        own.cosine = cosine(query.embedding, memory.embedding);
        own.similarity = matcher.similarity(memory);
      }
      return { memory, score: score * shareOf(memory), signals: Object.assign(own, shared) };
    });
}

/** The share of the query's names that the message holds or is spoken by. */
function entitySignal({ request }: Matcher, { terms, speaker }: Match): { entity?: number } {
  if (request.names.size === 0) return {};
  const held = request.terms.filter((_, bit) => terms & (1 << bit)).map(({ term }) => term);
  const found = [...request.names].filter((name) => held.includes(name) || speaker?.terms.includes(name));
  return { entity: found.length / request.names.size };
}
