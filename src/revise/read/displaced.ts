import type { Clause } from "../../domain/language/clauses.ts";
import { phraseOf } from "../../domain/language/words.ts";
import type { Claim, Manner } from "./statement.ts";
import { topicsOf } from "./topic.ts";

const MAKES_WAY = /^(?:to replace|(?:a|the) replacement for|in place of|(?:so|means|,) no more) /;

/** What a clause names in passing as gone: "I bought a Kia to replace the Corolla", "…, so no more renting". */
export function displacedBy({ rest, negated, subject }: Clause, manner: Manner): Claim[] {
  if (negated || subject.type === "none") return [];
  const at = rest.findIndex(({ text }) => /^(?:replace|replacement|place|no)$/.test(text)) - 1;
  const match = at >= 0 && MAKES_WAY.exec(`${phraseOf(rest.slice(at, at + 3))} `);
  if (!match) return [];
  return topicsOf(undefined, rest.slice(at + match[0].trim().split(" ").length)).map((topic) => ({
    ...manner,
    changed: true,
    relation: "habit",
    holds: false,
    parting: "possession",
    verb: "replace",
    topic,
  }));
}
