import type { Mood } from "../../domain/proposal.ts";
import type { Clause } from "./clauses.ts";
import { CONDITIONS, COORDINATORS } from "./grammar.ts";
import { knownVerb } from "./verbs.ts";
import { phraseOf, wordSet, wordTable } from "./words.ts";

const VERB_MOODS = wordTable({
  wish: "wish hope dream aspire",
  plan: "plan intend aim promise",
  hypothesis: "imagine suppose pretend assume",
  question: "wonder",
});
/** In the progressive ("I'm moving") these verbs describe a change that is not complete, so it is not yet a fact. */
const CHANGES = wordSet(`move relocate leave quit switch change join sell buy get start stop give become marry retire
  transfer cancel look apply try consider think debate prepare head fly`);
const SUPPOSING =
  /\b(?:hypothetically|in theory|in (?:my|the|this|a) (?:dream|story|novel|game|role-?play|scenario)|what if|let us (?:say|suppose|pretend|imagine|assume)|for example|for instance|in an ideal world|one day|someday|ideally)\b/;
const FROM_NOW = /\b(?:from now on|going forward)\b/;
const JOKING = /\b(?:just kidding|jk|just joking|yeah right)\b/;
const LATER =
  /\b(?:tomorrow|soon|next (?:week|month|year|spring|summer|autumn|fall|winter|\w+day)|in (?:an?|\d+|two|three|six|a few|a couple of) (?:days?|weeks?|months?|years?))\b/;
const UNDECIDED =
  /^(?:about to|supposed to|due to|set to|tempted to|ready to|keen to|eager to|likely to|on the fence|unsure|sure (?:if|whether))\b/;

/** The mood of a clause, such as assertion, wish or plan, given the clause before it and all those of its text. */
export function moodOf(clause: Clause, before: Clause | undefined, all: readonly Clause[]): Mood {
  const { subject, joint, rest, modal } = clause;
  if (clause.inverted) return subject.type === "addressee" && modal && !isOpinion(clause) ? "request" : "question";
  if (subject.type === "none")
    return VERB_MOODS.get(clause.verb) === "hypothesis" || clause.verb === "say" ? "hypothesis" : "request";
  if (joint && CONDITIONS.has(joint) && !(joint === "when" && clause.tense === "past")) return "hypothesis";
  if (
    SUPPOSING.test(phraseOf(clause.lead)) ||
    clause.adverbs.some((adverb) => /^(?:hypothetically|ideally)$/.test(adverb))
  )
    return "hypothesis";
  if (before && !endsSentence(before) && inherits(clause, before))
    return before.mood === "assertion" || before.mood === "request" ? "hypothesis" : before.mood;
  if (rest.at(-1)?.text === "?" && !all.some(({ inverted }) => inverted)) return "question";
  return ownMood(clause);
}

function endsSentence({ rest }: Clause): boolean {
  return /^[.!?]$/.test(rest.at(-1)?.text ?? "");
}

function isOpinion({ verb }: Clause): boolean {
  return verb === "say" || verb === "think";
}

/** A clause that is wished, supposed, asked or reported is not asserted, and nor is one joined to it by "and". */
function inherits({ joint, subject }: Clause, before: Clause): boolean {
  if (
    joint === "that" &&
    (SUPPOSING.test(`${before.verb} ${phraseOf(before.rest)}`) ||
      (before.verb === "be" && before.negated && /^(?:true|the case|like|as if|)$/.test(phraseOf(before.rest))))
  )
    return true;
  if (joint === "that" && before.rest.length <= 2) {
    const hearsay =
      /^(?:say|think|believe|tell|claim|assume)$/.test(before.verb) &&
      (before.negated || (before.subject.type !== "self" && !isFinding(before)));
    return hearsay || (before.mood !== "assertion" && before.mood !== "request");
  }
  const continues = joint !== undefined && COORDINATORS.has(joint) && joint !== "but" && joint !== "so";
  return (
    before.mood !== "assertion" &&
    before.mood !== "request" &&
    continues &&
    (subject === before.subject || before.mood === "hypothesis")
  );
}

/** What a doctor or a test says is more than hearsay. */
function isFinding({ subject, verb }: Clause): boolean {
  return verb === "say" && /^(?:doctor|gp|allergist|specialist|tests?)$/.test(subject.words.at(-1)?.text ?? "");
}

function ownMood(clause: Clause): Mood {
  const { verb, modal, rest, negated, tense, progressive, subject, adverbs } = clause;
  const phrase = phraseOf(rest);
  const infinitive = rest[0]?.text === "to" && knownVerb(rest[1]?.text) !== undefined;
  if (JOKING.test(phrase)) return "hypothesis";
  if (subject.type === "addressee" && (modal === "should" || modal === "must")) return "request";
  if (/^(?:want|need|like)$/.test(verb) && phrase.startsWith("you to ")) return "request";
  if (modal === "would") {
    if (verb === "prefer" || adverbs.includes("rather") || negated) return "assertion";
    return /^(?:like|love|enjoy)$/.test(verb) ? "wish" : "hypothesis";
  }
  if (modal === "might" || modal === "may" || (modal === "could" && !negated)) return "hypothesis";
  if (modal === "should") return "wish";
  if (tense === "future" && (adverbs.includes("now") || FROM_NOW.test(`${phraseOf(clause.lead)} ${phrase}`)))
    return "assertion";
  // "I won't eat veal" is a refusal, not a forecast.
  if (tense === "future") return negated && !progressive && modal === "will" && verb !== "be" ? "assertion" : "plan";
  if (negated) return "assertion";
  // "I only want…" and "I need to avoid…" state a rule.
  const rules = adverbs.includes("only") || (verb === "need" && /^to (?:avoid|stay|keep|limit|watch)\b/.test(phrase));
  if (!rules && (verb === "want" || (verb === "need" && infinitive))) return "wish";
  const named = VERB_MOODS.get(verb);
  if (named && subject.type !== "thing") return named;
  if (verb === "be" && UNDECIDED.test(phrase)) return "plan";
  if (adverbs.includes("almost") || adverbs.includes("nearly"))
    return tense === "present" && verb !== "quit" ? "assertion" : "hypothesis";
  if (/^(?:think|consider|try)$/.test(verb) && tense !== "present" && /^(?:about|of|to|\w+ing)\b/.test(phrase))
    return "plan";
  if (subject.type === "self" || subject.type === "other") {
    // "I've been getting up early" describes a habit, not a plan.
    const habit = tense === "perfect" && /^(?:get|buy|fly)$/.test(verb);
    if (progressive && CHANGES.has(verb) && !habit) return "plan";
    if (tense === "present" && LATER.test(`${phraseOf(clause.lead)} ${adverbs.join(" ")} ${phrase}`) && verb !== "have")
      return "plan";
  }
  return "assertion";
}
