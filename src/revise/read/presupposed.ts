import type { Clause } from "../../domain/language/clauses.ts";
import { isCapitalised, phraseOf } from "../../domain/language/words.ts";
import type { Manner, Value } from "./statement.ts";
import { contentOf } from "./topic.ts";
import { conceptsOf } from "./vocabulary.ts";

const NEW =
  /^(?:my|our|a(?= new (?:manager|boss))) new (?:((?:job|role|position) (?:at|with))|((?:home|house|flat|apartment|place) in)|(?:manager|boss)(?: ,| called| named)?) /;
const YET_TO_BE = /\b(?:next|soon|tomorrow|starts?|begins?|ready|holiday|second|part-time|weekend)\b/;

/** What a clause takes for granted, whatever it goes on to say: "My new job at Quillon is going well". */
export function presupposedBy({ subject, rest }: Clause, manner: Manner): Value[] {
  const words = [...subject.words, ...rest];
  const at = words.findIndex(({ text }) => text === "new") - 1;
  // "Tom has a new boss" is not the speaker's.
  const match =
    at >= 0 &&
    (words[at]?.text !== "a" || subject.type === "self") &&
    NEW.exec(`${phraseOf(words.slice(at, at + 4))} `);
  if (!match || YET_TO_BE.test(phraseOf(words))) return [];
  const after = words.slice(at + match[0].trim().split(" ").length);
  const end = after.findIndex((word) => !isCapitalised(word) || (word === rest[0] && subject.type !== "self"));
  const value = after.slice(0, end < 0 ? undefined : end).flatMap(contentOf);
  const slot = match[1] ? "employer" : match[2] ? "residence" : "attribute";
  const of = slot === "attribute" ? conceptsOf("manager") : [];
  return value.length > 0
    ? [{ ...manner, owner: {}, changed: true, slot, of, value, type: "any", exclusive: true }]
    : [];
}
