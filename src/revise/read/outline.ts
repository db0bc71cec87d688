import type { TimePhrase } from "../../domain/dates.ts";
import { isPerson } from "../../domain/language/grammar.ts";
import { isCommonWord } from "../../domain/language/names.ts";
import { knownVerb } from "../../domain/language/verbs.ts";
import { phraseOf, wordsOf } from "../../domain/language/words.ts";
import { telling } from "./assignments.ts";
import { fillersIn } from "./fillers.ts";
import { CORRECTION } from "./manner.ts";
import type { Outline } from "./statement.ts";
import { conceptsOf } from "./vocabulary.ts";

/** Longer sentences are alike for many reasons. */
const LONGEST = 100;
const TURNS =
  /\b(?:now|nowadays|these days|lately|going forward|instead|switched|changed|moved|raised|lowered|increased|reduced|pushed|extended|postponed|rescheduled|grown|(?:up|down|back) to|us until|me until)\b/g;
const NO_TURN =
  /\b(?:also|too|as well|another|still|sometimes|not|\w+n['’]t|never|today|tonight|tomorrow|yesterday|last night|this (?:morning|week|weekend|time)|right now|now and|if|might|may(?! \d)|would|could|should|maybe|nearly|almost|used to|when|said|says|is out|available)\b/;

export function tellsOfTurn(text: string): boolean {
  if (text.length > LONGEST) return false;
  const phrase = text.toLowerCase();
  return (phrase.search(TURNS) >= 0 || CORRECTION.test(text)) && !NO_TURN.test(phrase);
}

export function outlineOnce(text: string, times: readonly TimePhrase[]): () => Outline {
  let outline: Outline | undefined;
  return () => {
    outline ??= outlineOf(text, times);
    return outline;
  };
}

function outlineOf(text: string, times: readonly TimePhrase[]): Outline {
  const words = wordsOf(text);
  const phrase = phraseOf(words);
  const signals = conceptsOf(`${phrase.match(TURNS) ?? ""} ${CORRECTION.exec(text) ?? ""}`);
  const { fillers, others } = fillersIn(words, times);
  const [first] = words;
  const named = first && !isCommonWord(first.text) && (knownVerb(words[1]?.text) || words[1]?.text === "'s");
  const people = words.filter((word) => isPerson(word.text) || (named && word === first));
  return {
    terms: telling(others).filter((term) => !signals.includes(term)),
    fillers,
    people: people.flatMap((word) => conceptsOf(word.text)),
  };
}
