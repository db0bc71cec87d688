import type { Clause } from "./clauses.ts";
import { isFunctionWord } from "./grammar.ts";
import { type Sense, senseOf } from "./lexicon.ts";
import { phraseOf, type Word } from "./words.ts";

/** Set phrases for liking or disliking, matched against a verb and what follows it. */
const IDIOMS: readonly RegExp[] = [
  /^(?:be|get) (?:back )?(?:into|big on|all about|(?:mad|crazy|nuts|wild) (?:about|for)|more of an?) /,
  /^(?:grow|come|learn|start|begin)(?: a?round)? to (?:(?:really )?(?:love|like|enjoy|appreciate|prefer) |(?=\w+s\b))|^(?:come a?round (?:to|on)|warm (?:up )?to|fall in love with|care (?:much |a lot )?(?:for|about)|lean towards?|swear by|live for|opt for) /,
  /^(?:have|develop|acquire) an? (?:\w+ )?(?:soft spot|weakness|taste|thing|liking|love|appreciation) (?:for|of) /,
  /^have an? (?:\w+ )?(?:desire|urge|longing) (?:to|for) /,
  /^(?:start|begin) (?:liking|loving|enjoying|preferring) /,
  /^(?:go (?:right |completely |totally )?off|be (?:over|done with|through with)|fall out of love with|lose (?:\w+ )?(?:interest|taste|passion|love) (?:in|for)|stay (?:\w+ )?away from|steer clear of|sour on|tire of) /,
  /^(?:(?:grow|come|start|begin) to (?:hate|dislike|dread|resent)|stop (?:liking|loving|enjoying)|start (?:hating|disliking)) /,
];
const LINKING = /^(?:be|become|get|grow|feel|seem|have|develop|remain|taste|sound)$/;
const FEELINGS: readonly Sense[] = ["fondness", "praise", "pleasing", "aversion", "blame", "displeasing"];

/** The words for what a clause likes or dislikes, or nothing if it does neither. */
export function stanceObjectOf(clause: Clause): readonly Word[] | undefined {
  const { type } = clause.subject;
  if (type === "none" || type === "addressee") return undefined;
  const named = type === "other" && /^(?:me|my)$/.test(clause.rest[0]?.text ?? "");
  return type === "thing" || type === "own" || named ? stanceOnSubject(clause) : stanceOnObject(clause);
}

/** "I love figs", "I'm tired of figs", "I find figs dull". */
function stanceOnObject({ verb, rest, modal, adverbs, negated }: Clause): readonly Word[] | undefined {
  const sense = senseOf(verb);
  const ranks = /^(?:prefer|favou?r|prioriti[sz]e)$/.test(verb) || (modal === "would" && adverbs.includes("rather"));
  const phrase = `${verb} ${phraseOf(rest.slice(0, 6))}`;
  const reversal =
    sense === "liking" ? /^\S+ (?:not to|to not|to (?:\w+ly )?(?:avoid|skip)|avoiding|not) /.exec(phrase) : null;
  if (reversal) return after(reversal[0], rest);
  if (ranks || sense === "liking" || sense === "disliking" || sense === "shunning") return rest;
  if (negated && /^(?:mind|stand|bear|stomach|abide)$/.test(verb)) return rest;
  if (negated && phrase.startsWith("get enough of")) return rest.slice(2);
  for (const idiom of IDIOMS) {
    const match = idiom.exec(phrase);
    if (match) return after(match[0], rest);
  }
  if (verb === "feel" && isVerdict(rest[0]?.text ?? "") && rest.length > 2) return rest.slice(1);
  if (sense === "fondness" || /^(?:motivate|interest|draw|fascinate)$/.test(verb)) return rest;
  if (verb === "find" || verb === "consider") return verdictIn(rest);
  return LINKING.test(verb) ? feelingIn(rest) : undefined;
}

/** The words that follow a match which began with the verb. */
function after(match: string, rest: readonly Word[]): readonly Word[] {
  return rest.slice(match.trim().split(" ").length - 1);
}

/** "…a big fan of figs", "…no interest in figs", "…a keen cyclist". */
function feelingIn(rest: readonly Word[]): readonly Word[] | undefined {
  const at = rest.slice(0, 4).findIndex(({ text }) => senseOf(text) === "fondness" || senseOf(text) === "aversion");
  if (at < 0) return undefined;
  const fond = senseOf(rest[at]?.text ?? "") === "fondness";
  const governs = /^(?:of|in|on|to|for|about|with|by|up|against|around)$/.test(rest[at + 1]?.text ?? "");
  if (governs) return rest.slice(at + 2);
  return fond ? rest.filter((_, i) => i !== at) : undefined;
}

/** "…figs too sweet", "…long lectures boring". */
function verdictIn(rest: readonly Word[]): readonly Word[] | undefined {
  const at = rest.findIndex(({ text }, i) => i > 0 && (text === "too" || text === "overly" || isVerdict(text)));
  if (at < 0 || /^(?:an?|out|myself)$/.test(rest[0]?.text ?? "")) return undefined;
  const postponed = rest[0]?.text === "it" && rest[at + 1]?.text === "to";
  return postponed ? rest.slice(at + 1) : rest.slice(0, at);
}

function isVerdict(word: string): boolean {
  return senseOf(word) === "praise" || senseOf(word) === "blame";
}

/** "Figs are my favourite", "figs bore me", "figs aren't my thing", "my favourite fruit is figs". */
function stanceOnSubject({ verb, rest, subject, tense }: Clause): readonly Word[] | undefined {
  if (tense === "past") return undefined;
  if (verb === "be" && subject.type === "own")
    return subject.words.some(({ text }) => senseOf(text) === "fondness") ? rest : undefined;
  const phrase = phraseOf(rest.slice(0, 6));
  if (/^(?:be|become|get|feel)$/.test(verb)) {
    if (
      /^(?:one of )?(?:my|our) (?:(?!least)\S+ )?(?:favorites?|go-to|thing|jam|cup of tea|pick|choice|passion|guilty pleasure)\b|^(?:for me|what i (?:reach|go|like|love|crave))\b/.test(
        phrase,
      )
    )
      return subject.words;
    const verdict = rest.slice(0, 3).some(({ text }) => isVerdict(text));
    const general = subject.words.length > 0 && !subject.words.some(({ text }) => isFunctionWord(text));
    return verdict && general && (subject.type === "thing" || /\bme\b/.test(phrase)) ? subject.words : undefined;
  }
  if (!/^(?:to |with |on )?me\b/.test(phrase)) return undefined;
  if (/^me (?:crazy|nuts|mad|cold|off)\b/.test(phrase)) return subject.words;
  if (/^(?:grow|interest|help|let|allow)$/.test(verb)) return subject.words;
  const senses = [verb, ...rest.slice(1, 5).map(({ text }) => text)].map(senseOf);
  return senses.some((sense) => sense && FEELINGS.includes(sense)) ? subject.words : undefined;
}
