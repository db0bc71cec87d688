import type { Memory } from "../../domain/memory.ts";
import { likeliest, softmax, sparseLogits } from "./model/linear.ts";
import { type Subject, subjectOf } from "./model/subject.ts";
import { STANCES, type Stance, shippedWeights } from "./model/weights.ts";
import { isEnglish, wordingOf } from "./model/wording.ts";

/** What calibration reads in a memory, whatever the request. */
export interface Profile extends Subject {
  readonly stance: Stance;
  /** Set for a wish about every reply: its form (length, language, units) or its manner (nicknames, emoji, jokes). */
  readonly replies?: "format" | "manner";
  /** Whether the dense classifiers could read its vector. */
  readonly native: boolean;
}

/** A rule that says when it holds is about that occasion, not about every reply. */
const OCCASION =
  /\b(?<!\bit )(?:when(?:ever)?|if|while)\s+(?:i|we|you|the user|user|\w+ing)\b(?!\s+(?:can|talk|chat|speak|write to|reply|answer|respond|are not sure|(?:do not|don['’]t) know))|\bfor (?:any|all|questions)\b/i;
const EVERY_REPLY = /\b(?:your|each|every) (?:\w+ )?(?:repl(?:y|ies)|answers?|responses?)\b/i;
/** A long sentence that opens so may have been typed as a story or a supposition, for the sake of its later clauses. */
const OPENS_WITH_STANCE =
  /^(?:I|(?:the )?user) (?:\w+ly )?(?:(?<liking>like|love|prefer)s? |believes? (?!(?:that )?(?:I|we|my|our)\b))[^?]*$/i;
const BYGONE =
  /\b(?:I once|used to|never been|as a (?:child|kid)|when I was|(?:I|we) (?:went to|visited|stayed (?:in|at)))\b/i;
/** How sure the classifier must be to go against the kind that the proposer gave. */
const SURE = 0.7;
/**
 * The chance of being about the replies themselves that makes a wish so. An instruction is addressed to the assistant
 * already. A taste that does not speak of replies needs far more, since a mistake would put it in every context.
 */
const ABOUT_REPLIES = { instruction: 0.4, spokenOf: 0.5, taste: 0.8 };
const SPEAKS_OF_REPLIES = /\b(?:your?|repl(?:y|ies)|answers?|responses?|explanations?|messages?|called|addressed)\b/i;
const HEALTH = ["medical", "medicines", "pregnancy", "access", "sight", "hearing"];

const profiles = new WeakMap<Memory, Profile>();
let positions: ReadonlyMap<string, number> | undefined;

/** `embedder` is the id of the model behind the memory's vector. */
export function profileOf(memory: Memory, embedder: string | undefined): Profile {
  const weights = shippedWeights();
  const known = profiles.get(memory);
  if (known && (!known.native || embedder === weights.embedder)) return known;
  const native = embedder === weights.embedder && memory.embedding !== undefined && isEnglish(memory.text);
  const { terms, topics } = subjectOf(weights, memory.text, native ? memory.embedding : undefined);
  const stance = stanceOf(memory);
  const [format = 0, manner = 0] = ["format", "manner"].map((name) => topics[weights.topics.indexOf(name)]);
  const isWish = memory.kind === "instruction" || stance === "firm" || stance === "soft";
  const isOnReplies = format + manner > barForReplies(memory) || EVERY_REPLY.test(memory.text);
  const isGeneral = isWish && isOnReplies && !OCCASION.test(memory.text);
  const replies = isGeneral ? (manner > format ? "manner" : "format") : undefined;
  const profile: Profile = { terms, topics, stance, replies, native };
  // A profile made while the embedder was away is not kept, so that it improves when the embedder is back.
  if (embedder !== undefined || memory.embedding === undefined) profiles.set(memory, profile);
  return profile;
}

/** Whether it states the user's mind. What an assistant or a document says is never guidance, and never in control. */
export function isFirstHand({ decision }: Memory): boolean {
  return decision.trust === "user" || decision.trust === "agent";
}

function barForReplies({ kind, text }: Memory): number {
  if (kind === "instruction") return ABOUT_REPLIES.instruction;
  return SPEAKS_OF_REPLIES.test(text) ? ABOUT_REPLIES.spokenOf : ABOUT_REPLIES.taste;
}

function stanceOf(memory: Memory): Stance {
  const { kind, mood, text } = memory;
  if (!isFirstHand(memory)) return "fact";
  if (kind === "constraint" || kind === "instruction") return "firm";
  const opening = kind === "episode" ? OPENS_WITH_STANCE.exec(text) : null;
  if (opening) return opening.groups?.liking ? "soft" : "belief";
  if (kind !== "preference" && mood !== "assertion") return "fact";
  const chances = softmax(sparseLogits(shippedWeights().stanceByWording, wordingOf(text)));
  const stance = likeliest(STANCES, chances);
  const isSure = Math.max(...chances) >= SURE;
  if (kind === "preference") return stance === "firm" || (stance === "belief" && isSure) ? stance : "soft";
  return isSure ? stance : "fact";
}

/** Whether ignoring it could do harm: an allergy, a diet, a condition, a disability. */
export function isVital(memory: Memory, profile: Profile): boolean {
  const { kind } = memory;
  if (kind === "constraint") return isOn(profile, "diet", "alcohol", ...HEALTH);
  return kind === "fact" && isOn(profile, ...HEALTH) && !isBygone(memory);
}

/** Whether it happened once, or never, and so says little of how things stand. */
export function isBygone({ text }: Memory): boolean {
  return BYGONE.test(text);
}

/** Whether a text is more likely than not on one of these topics. */
export function isOn(subject: Subject, ...names: string[]): boolean {
  return chanceOn(subject, ...names) > 0.5;
}

export function chanceOn({ topics }: Subject, ...names: string[]): number {
  positions ??= new Map(shippedWeights().topics.map((name, at) => [name, at]));
  let sum = 0;
  for (const name of names) sum += topics[positions.get(name) ?? -1] ?? 0;
  return sum;
}
