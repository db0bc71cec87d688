import type { Clause } from "../../domain/language/clauses.ts";
import { stanceOf } from "../../domain/language/stance.ts";
import { phraseOf } from "../../domain/language/words.ts";

/** Straight after "not", these are what is denied. */
const LIMITERS = /\bnot (?:just|only|merely|simply|solely|always|necessarily)\b/;
const DEGREES =
  /\bnot (?:very|so|too|as|severely|seriously|badly|highly|extremely|terribly|dangerously|mildly|slightly)\b/;
const COMPARED = /\b(?:as|so) (?:much|often|badly|well) as\b|\b(?:more|less) than\b/;
const ENDED = /\b(?:anymore|any more|any longer|no longer|used to|now)\b/;
const ENDINGS = /^(?:give|quit|stop|leave|sell|drop|cancel|abandon|ditch|outgrow|lose)$/;

/**
 * Whether a negation leaves the fact itself standing: it denies that the fact is all ("not just allergic to nuts"), its
 * degree, its reason ("not diabetic because of my diet") or its end ("I'd never give up the cello").
 */
export function deniesOnlyAnAspect(clause: Clause, next: Clause | undefined): boolean {
  const { negated, verb, subject, adverbs, rest } = clause;
  if (!negated || subject.type === "none" || subject.type === "addressee") return false;
  const wording = `${adverbs.join(" ")} ${phraseOf(rest)}`;
  if (LIMITERS.test(wording)) return true;
  if (ENDINGS.test(verb) && (verb !== "give" || /\b(?:up|away)\b/.test(wording)))
    return verb !== "sell" && verb !== "leave";
  if (ENDED.test(`${wording} ${next?.tense === "former" ? "used to" : ""}`)) return false;
  if (COMPARED.test(wording) || (next?.joint === "as" && /\bas (?:much|often)$/.test(wording))) return true;
  // "Not allergic to all nuts", and "not allergic, deathly allergic".
  const state = rest[0]?.text;
  if (verb === "be" && rest[2]?.text === "all" && rest[1]?.text === "to") return true;
  if (verb === "be" && next?.verb === "be" && !next.negated && intensifies(next, state)) return true;
  if (verb !== "be" || stanceOf(clause)) return false;
  const reasoned =
    /[^,] (?:because|due to|for \w+ reasons)\b/.test(wording) ||
    (next?.joint === "because" && rest.at(-1)?.text !== ",");
  return reasoned || DEGREES.test(wording);
}

function intensifies({ rest }: Clause, state: string | undefined): boolean {
  const at = rest.findIndex(({ text }) => text === state);
  return at >= 0 && /^(?:\W|$|\w+ (?:it|them)\b)/.test(phraseOf(rest.slice(at + 1)));
}
