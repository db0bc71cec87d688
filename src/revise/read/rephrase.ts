import type { Clause } from "../../domain/language/clauses.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { knownVerb } from "../../domain/language/verbs.ts";
import { isPunctuation, phraseOf } from "../../domain/language/words.ts";
import type { Kind } from "../../domain/proposal.ts";
import { changeIn } from "./changes.ts";

export const NOBODY: Clause["subject"] = { type: "none", words: [] };
const SPEAKER: Clause["subject"] = { type: "self", words: [] };
/** Each of these ends where the verb that matters begins. A decision to stop or adjust something is as good as done. */
const DONE =
  /^(?:manage to|(?:end|wind) up|(?:decide|choose) to(?= (?:quit|stop|give|drop|cancel|cap|cut|raise|lower|extend|postpone)\b)|(?:be|get)(?= (?:switched|transferred|moved) (?:from|to|over)\b)) /;
const NOT_DONE = /^(?:(?:need|get|bother|have (?:the )?time|be able|be allowed) to|bother) /;
const ALLOWED = /^(?:feel free|be (?:allowed|able|free|welcome|cleared)) to /;

/** A clause with its roundabout parts made direct: "I managed to quit" as "I quit". */
export function rephrased(clause: Clause, before: Clause | undefined): Clause {
  return withAntecedent(withPlainVerb(withInnerVerb(withSpeakerFirst(clause))), before);
}

/** Whether the speaker says how they like to be answered: "I prefer short replies". */
export function isAboutReplies({ subject, verb, rest }: Clause): boolean {
  return (
    subject.type === "self" &&
    /^(?:like|want|prefer|need)$/.test(verb) &&
    rest.some(({ text }) => /^(?:answers|replies|responses|explanations)$/.test(text))
  );
}

/** "I want you to answer in French" and "I'd like longer answers" are orders, politely put. */
export function asOrder(clause: Clause, kind: Kind): Clause | undefined {
  const { subject, verb, rest, mood } = clause;
  if (subject.type !== "self" || !/^(?:like|want|need)$/.test(verb)) return undefined;
  const inner = kind === "instruction" && phraseOf(rest).startsWith("you to ") && knownVerb(rest[2]?.text);
  if (inner) return { ...clause, verb: inner.lemma, rest: rest.slice(3), mood: "request", subject: NOBODY };
  const wished =
    mood === "wish" && subject.words[0]?.text === "i" && (kind === "instruction" || isAboutReplies(clause));
  return wished ? { ...clause, verb: "give", mood: "request", subject: NOBODY } : undefined;
}

/** "Raise the limit to 150" and "let's meet on Mondays from now on" settle the matter, as "we raised it" does. */
export function asDecision(order: Clause): Clause | undefined {
  const joint = order.verb === "let" && order.rest[0]?.text === "us" ? knownVerb(order.rest[1]?.text) : undefined;
  const said = joint ? { ...order, verb: joint.lemma, rest: order.rest.slice(2) } : order;
  if (order.negated || order.rest.at(-1)?.text === "?") return undefined;
  if (joint && /\b(?:from now on|going forward)\b/.test(phraseOf(said.rest))) return { ...said, subject: SPEAKER };
  // "Let's go back to English" is an order about the conversation.
  if (joint && /^(?:go back|switch|switch back) to /.test(`${said.verb} ${phraseOf(said.rest)}`))
    return { ...said, verb: "switch", rest: said.rest.filter(({ text }) => text !== "back") };
  const done: Clause = { ...said, subject: SPEAKER, tense: "past" };
  // "Let's move to Berlin" is only a proposal.
  return /^(?:the|my|our)$/.test(changeIn(done)?.thing[0]?.text ?? "") ? done : undefined;
}

/** "My doctor switched me to insulin" as "I switched to insulin". */
function withSpeakerFirst(clause: Clause): Clause {
  const { verb, rest, tense } = clause;
  const moved = /^switch (?:me|us) (?:from|to|over|back)$/.test(`${verb} ${phraseOf(rest.slice(0, 2))}`);
  // Whoever "replaced Ventolin with Symbicort", it was the speaker's that went.
  const prescribed = verb === "replace" && /^(?:doctor|gp)$/.test(clause.subject.words.at(-1)?.text ?? "");
  if (prescribed && tense !== "present") return { ...clause, subject: SPEAKER };
  return moved && tense !== "present" ? { ...clause, subject: SPEAKER, rest: rest.slice(1) } : clause;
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
const PHRASAL: Readonly<Record<string, string>> = { "go for": "prefer", "stick with": "use" };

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
