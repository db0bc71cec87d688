import type { Clause } from "../../domain/language/clauses.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { knownVerb } from "../../domain/language/verbs.ts";
import { isPunctuation, phraseOf } from "../../domain/language/words.ts";

/** Each of these ends where the verb that matters begins. Of decisions, only one to stop is as good as done. */
const DONE =
  /^(?:manage to|(?:end|wind) up|(?:decide|choose) to(?= (?:quit|stop|give|drop|cancel)\b)|(?:be|get)(?= (?:switched|transferred|moved) (?:from|to|over)\b)) /;
const NOT_DONE = /^(?:(?:need|get|bother|have (?:the )?time|be able|be allowed) to|bother) /;
const ALLOWED = /^(?:feel free|be (?:allowed|able|free|welcome|cleared)) to /;

/** A clause with its roundabout parts made direct: "I managed to quit" as "I quit". */
export function rephrased(clause: Clause, before: Clause | undefined): Clause {
  return withAntecedent(withPlainVerb(withInnerVerb(clause)), before);
}

function withInnerVerb(clause: Clause): Clause {
  const { verb, rest, tense, negated } = clause;
  const wrapper = negated ? NOT_DONE : tense === "present" ? ALLOWED : DONE;
  const match = wrapper.exec(`${verb} ${phraseOf(rest.slice(0, 4))} `);
  const at = match ? match[0].trim().split(" ").length - 1 : -1;
  const inner = knownVerb(rest[at]?.text)?.lemma;
  return inner ? { ...clause, verb: inner, rest: rest.slice(at + 1) } : clause;
}

/** Verbs with a particle that say what a single verb does. */
const PHRASAL: Readonly<Record<string, string>> = { "get up": "wake", "go for": "prefer", "stick with": "use" };

function withPlainVerb(clause: Clause): Clause {
  const { verb, rest, tense, negated, subject } = clause;
  if (
    verb === "need" &&
    negated &&
    subject.type === "self" &&
    /\b(?:any ?more|longer|now)\b/.test(`${clause.adverbs} ${phraseOf(rest)}`)
  )
    return { ...clause, verb: "use" };
  const plain = PHRASAL[`${verb} ${rest[0]?.text}`];
  // One goes for a run, and for the aisle seat.
  if (!plain || tense === "past" || (plain === "prefer" && rest[1]?.text !== "the")) return clause;
  return { ...clause, verb: plain, rest: rest.slice(1) };
}

/** In "I've changed my mind about figs, I love them" the figs are loved. */
function withAntecedent(clause: Clause, before: Clause | undefined): Clause {
  if (!before || !/^(?:it|them)$/.test(clause.rest[0]?.text ?? "") || !/liking/.test(senseOf(clause.verb) ?? ""))
    return clause;
  const about = before.rest.findIndex(({ text }) => text === "about");
  const known = about >= 0 || before.tense === "former" || /liking/.test(senseOf(before.verb) ?? "");
  return known
    ? {
        ...clause,
        rest: [...before.rest.slice(about + 1).filter((word) => !isPunctuation(word)), ...clause.rest.slice(1)],
      }
    : clause;
}
