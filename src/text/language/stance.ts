import type { Clause } from "./clauses.ts";
import { isFunctionWord } from "./grammar.ts";
import { type Sense, senseOf } from "./lexicon.ts";
import { phraseOf, type Word } from "./words.ts";

/** A liking or a dislike, however it is put. */
export interface Stance {
  readonly likes: boolean;
  readonly object: readonly Word[];
  /** It ranks its object above others, as "prefer" does and "like" does not. */
  readonly ranks: boolean;
}

/** Set phrases, matched against a verb and what follows it, with whether they express a liking. */
const IDIOMS: readonly (readonly [RegExp, boolean])[] = [
  [/^(?:be|get) (?:back )?(?:into|big on|all about|(?:mad|crazy|nuts|wild) (?:about|for)|more of an?) /, true],
  [
    /^(?:grow|come|learn|start|begin)(?: a?round)? to (?:(?:really )?(?:love|like|enjoy|appreciate|prefer) |(?=\w+s\b))|^(?:come a?round (?:to|on)|warm (?:up )?to|fall in love with|care (?:much |a lot )?(?:for|about)|lean towards?|swear by|live for|opt for) /,
    true,
  ],
  [
    /^(?:have|develop|acquire) an? (?:\w+ )?(?:soft spot|weakness|taste|thing|liking|love|appreciation) (?:for|of) /,
    true,
  ],
  [/^have an? (?:\w+ )?(?:desire|urge|longing) (?:to|for) /, true],
  [/^(?:start|begin) (?:liking|loving|enjoying|preferring) /, true],
  [
    /^(?:go (?:right |completely |totally )?off|be (?:over|done with|through with)|fall out of love with|lose (?:\w+ )?(?:interest|taste|passion|love) (?:in|for)|stay (?:\w+ )?away from|steer clear of|sour on|tire of) /,
    false,
  ],
  [
    /^(?:(?:grow|come|start|begin) to (?:hate|dislike|dread|resent)|stop (?:liking|loving|enjoying)|start (?:hating|disliking)) /,
    false,
  ],
];
const LINKING = /^(?:be|become|get|grow|feel|seem|have|develop|remain|taste|sound)$/;
const LIKES: Partial<Record<Sense, boolean>> = {
  fondness: true,
  praise: true,
  pleasing: true,
  aversion: false,
  blame: false,
  displeasing: false,
};

export function stanceOf(clause: Clause): Stance | undefined {
  const { type } = clause.subject;
  if (type === "none" || type === "addressee") return undefined;
  const named = type === "other" && /^(?:me|my)$/.test(clause.rest[0]?.text ?? "");
  const stance = type === "thing" || type === "own" || named ? stanceOnSubject(clause) : stanceOnObject(clause);
  return stance && { ...stance, likes: stance.likes !== clause.negated };
}

/** "I love figs", "I'm tired of figs", "I find figs dull". */
function stanceOnObject({ verb, rest, modal, adverbs, negated }: Clause): Stance | undefined {
  const sense = senseOf(verb);
  const ranks = /^(?:prefer|favou?r|prioriti[sz]e)$/.test(verb) || (modal === "would" && adverbs.includes("rather"));
  const phrase = `${verb} ${phraseOf(rest.slice(0, 6))}`;
  const reversal =
    sense === "liking" ? /^\S+ (?:not to|to not|to (?:\w+ly )?(?:avoid|skip)|avoiding|not) /.exec(phrase) : null;
  if (reversal) return { likes: false, object: after(reversal[0], rest), ranks: false };
  if (sense === "liking" || ranks) return { likes: true, object: rest, ranks };
  if (sense === "disliking" || sense === "shunning") return { likes: false, object: rest, ranks };
  if (negated && verb === "mind") return { likes: false, object: rest, ranks };
  if (negated && /^(?:stand|bear|stomach|abide)$/.test(verb)) return { likes: true, object: rest, ranks };
  if (negated && phrase.startsWith("get enough of")) return { likes: false, object: rest.slice(2), ranks };
  for (const [idiom, likes] of IDIOMS) {
    const match = idiom.exec(phrase);
    if (match) return { likes, object: after(match[0], rest), ranks: /prefer|lean|opt|more of/.test(match[0]) };
  }
  if (verb === "feel" && isVerdict(rest[0]?.text ?? "") && rest.length > 2)
    return { likes: senseOf(rest[0]?.text ?? "") === "praise", object: rest.slice(1), ranks };
  if (senseOf(verb) === "fondness" || /^(?:motivate|interest|draw|fascinate)$/.test(verb))
    return { likes: true, object: rest, ranks };
  if (verb === "find" || verb === "consider") return verdictIn(rest);
  return LINKING.test(verb) ? feelingIn(rest) : undefined;
}

/** The words that follow a match which began with the verb. */
function after(match: string, rest: readonly Word[]): readonly Word[] {
  return rest.slice(match.trim().split(" ").length - 1);
}

/** "…a big fan of figs", "…no interest in figs", "…a keen cyclist". */
function feelingIn(rest: readonly Word[]): Stance | undefined {
  const at = rest.slice(0, 4).findIndex(({ text }) => senseOf(text) === "fondness" || senseOf(text) === "aversion");
  if (at < 0) return undefined;
  const fond = senseOf(rest[at]?.text ?? "") === "fondness";
  const governs = /^(?:of|in|on|to|for|about|with|by|up|against|around)$/.test(rest[at + 1]?.text ?? "");
  if (!fond && !governs) return undefined;
  const lacking = rest.slice(0, at).some(({ text }) => /^(?:no|little|zero|less)$/.test(text));
  const object = governs ? rest.slice(at + 2) : rest.filter((_, i) => i !== at);
  return { likes: fond !== lacking, object, ranks: rest[at]?.text === "preference" };
}

/** "…figs too sweet", "…long lectures boring". */
function verdictIn(rest: readonly Word[]): Stance | undefined {
  const at = rest.findIndex(({ text }, i) => i > 0 && (text === "too" || text === "overly" || isVerdict(text)));
  if (at < 0 || /^(?:an?|out|myself)$/.test(rest[0]?.text ?? "")) return undefined;
  const likes = senseOf(rest[at]?.text ?? "") === "praise" && !/^(?:less|not)$/.test(rest[at - 1]?.text ?? "");
  const postponed = rest[0]?.text === "it" && rest[at + 1]?.text === "to";
  return { likes, object: postponed ? rest.slice(at + 1) : rest.slice(0, at), ranks: false };
}

function isVerdict(word: string): boolean {
  return senseOf(word) === "praise" || senseOf(word) === "blame";
}

/** "Figs are my favourite", "figs bore me", "figs aren't my thing", "my favourite fruit is figs". */
function stanceOnSubject({ verb, rest, subject, tense }: Clause): Stance | undefined {
  if (tense === "past") return undefined;
  if (verb === "be" && subject.type === "own") {
    const fond = subject.words.some(({ text }) => senseOf(text) === "fondness");
    return fond
      ? { likes: !subject.words.some(({ text }) => text === "least"), object: rest, ranks: false }
      : undefined;
  }
  const phrase = phraseOf(rest.slice(0, 6));
  const on = (likes: boolean | undefined): Stance | undefined =>
    likes === undefined ? undefined : { likes, object: subject.words, ranks: false };
  if (/^(?:be|become|get|feel)$/.test(verb)) {
    if (
      /^(?:one of )?(?:my|our) (?:(?!least)\S+ )?(?:favorites?|go-to|thing|jam|cup of tea|pick|choice|passion|guilty pleasure)\b|^(?:for me|what i (?:reach|go|like|love|crave))\b/.test(
        phrase,
      )
    )
      return on(true);
    const verdict = rest.slice(0, 3).find(({ text }) => isVerdict(text));
    const general = subject.words.length > 0 && !subject.words.some(({ text }) => isFunctionWord(text));
    return verdict && general && (subject.type === "thing" || /\bme\b/.test(phrase))
      ? on(senseOf(verdict.text) === "praise")
      : undefined;
  }
  if (!/^(?:to |with |on )?me\b/.test(phrase)) return undefined;
  if (/^me (?:crazy|nuts|mad|cold|off)\b/.test(phrase)) return on(false);
  if (/^(?:grow|interest|help|let|allow)$/.test(verb)) return on(true);
  const effect = [verb, ...rest.slice(1, 5).map(({ text }) => text)]
    .map(senseOf)
    .find((sense) => sense && sense in LIKES);
  return on(effect && LIKES[effect]);
}
