import type { Memory } from "../domain/memory.ts";
import type { Query } from "../domain/query.ts";
import { termsOf } from "../text/terms/terms.ts";

/** The query without the earlier times that it was asked. They would be its best matches, and hold no answer. */
export function withoutEchoes(query: Query): Query {
  const asked = new Set(termsOf(query.text));
  const isEcho = ({ mood, text }: Memory): boolean => {
    if (mood !== "question" || text.length > 2 * query.text.length) return false;
    const terms = new Set(termsOf(text));
    return terms.size === asked.size && [...terms].every((term) => asked.has(term));
  };
  return { ...query, admits: (memory) => query.admits(memory) && !isEcho(memory) };
}
