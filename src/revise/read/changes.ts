import type { Clause } from "../../domain/language/clauses.ts";
import { asVerb } from "../../domain/language/verbs.ts";
import { isCapitalised, type Word, wordSet } from "../../domain/language/words.ts";
import { withoutAsides } from "./topic.ts";

/** A clause that tells of something going from one value to another: "they moved the demo from May to June". */
export interface Change {
  readonly verb: string;
  /** What changed. Empty where the subject itself made the move, as in "we switched to Linear". */
  readonly thing: readonly Word[];
  /** The new value, and what follows it. */
  readonly target: readonly Word[];
  /** Whether the verb can put one named thing in the place of another, and not only alter an amount or a time. */
  readonly swaps: boolean;
}

const SWAPS =
  wordSet(`change move switch swap shift migrate transfer transition relocate upgrade downgrade update rename
  port convert rewrite rebuild revert reassign reset set`);
const ADJUSTS =
  wordSet(`push postpone reschedule rebook extend shorten delay bring raise increase lower reduce decrease cut
  drop cap put bump up boost slash trim revise adjust stretch double triple halve taper rise go grow jump fall`);
/** These have no past form of their own. */
const TIMELESS = wordSet("cut set reset put");
const MAY_BE_TOLD = new Set([...TIMELESS, "be", "get", "switch"]);
/** "We completed the migration to…" */
const MOVES = /^(?:migration|switch|upgrade|transition)$/;
const LINKS = wordSet("to until onto into");
const PARTICLES = wordSet("over back up down forward out across");

export function changeIn(clause: Clause): Change | undefined {
  const { subject, tense, negated, modal } = clause;
  if (negated || tense === "former") return undefined;
  if (tense === "present" && modal !== "can" && !MAY_BE_TOLD.has(clause.verb)) return undefined;
  const words = withoutAsides(clause.rest);
  const participle = asVerb(words[0]?.text ?? "");
  const passive = /^(?:be|get)$/.test(clause.verb) && (participle.form === "past" || TIMELESS.has(participle.lemma));
  const noun = /^(?:complete|finish|make|do)$/.test(clause.verb) && MOVES.test(words[1]?.text ?? "");
  const finished = clause.verb === "finish" && participle.form === "ing";
  const verb = passive || finished ? participle.lemma : noun ? "switch" : clause.verb;
  const rest = withoutParticles(words.slice(noun ? 2 : Number(passive || finished)));
  const listed = SWAPS.has(verb) || ADJUSTS.has(verb);
  const told =
    tense !== "present" ||
    (subject.type === "none" && verb === "switch") ||
    (listed && (passive || modal === "can" || TIMELESS.has(verb)));
  const link = linkIn(verb, rest);
  if (!told || link < 0) return undefined;
  const from = rest.findIndex(({ text }) => text === "from");
  const object = rest.slice(0, from >= 0 && from < link ? from : link);
  const personal = subject.type === "self" || subject.type === "none";
  // Whatever a budget or a date did "to" a figure, be it slip or balloon, it changed.
  if (!listed && (personal || object.length > 0 || verb === "be")) return undefined;
  const goesOver = verb === "go" && /^(?:back|over)$/.test(words[0]?.text ?? "");
  if (verb === "go" && personal && !goesOver) return undefined;
  const moved = object.filter(({ text }) => !/^(?:me|us|everything|everyone)$/.test(text));
  return {
    verb,
    thing: object.length > 0 || personal ? moved : subject.words,
    target: rest.slice(isCapitalised(rest[link] as Word) ? link : link + 1),
    swaps: SWAPS.has(verb) || goesOver,
  };
}

/** "Pushed it back to June" as "pushed it to June". */
function withoutParticles(words: readonly Word[]): Word[] {
  return words.filter(({ text }, i) => !(PARTICLES.has(text) && /^(?:to|until|from)$/.test(words[i + 1]?.text ?? "")));
}

/** Where the new value is brought in. */
function linkIn(verb: string, rest: readonly Word[]): number {
  const to = rest.findIndex(({ text }) => LINKS.has(text));
  if (to >= 0) return to;
  if (verb === "rename") return rest.findLastIndex(isCapitalised);
  const other = { reschedule: "for", rebook: "for", rewrite: "in", rebuild: "in", cap: "at", set: "at" }[verb];
  return rest.findLastIndex(({ text }) => text === other);
}
