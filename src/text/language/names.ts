import { isAdverb, isFunctionWord, isPerson } from "./grammar.ts";
import { senseOf } from "./lexicon.ts";
import { knownVerb } from "./verbs.ts";
import { wordSet } from "./words.ts";

const COMMON =
  wordSet(`life time nature music art family food coffee tea water money health sleep school people thing everything everyone everybody
  nothing nobody something someone somebody anything anyone one two three four five many most more less other others new old big small little long quick bad best sorry real true good great nice
  glad happy cool wow yay aw aww haha lol no nope congrats thanks step example note tip user assistant system last recent current final
  summer winter spring autumn morning evening night day week weekend month year yoga sport dinner lunch breakfast weather traffic progress
  home data error goal key option price total summary result problem question rent pizza chocolate cheese meat fish wine beer sugar
  monday tuesday wednesday thursday friday saturday sunday january february july august september october november december`);
const COMMON_ENDING = /.{3}(?:ing|tion|sion|ness|ment|ity|ogy|phy|ism|ful|less|able|ous|ive|ed)s?$/;
/** Verbs that are also given names. */
const ALSO_NAMES = wordSet("mark will drew rose chase grant sue");

/** Whether a word that has a capital for starting a sentence is an ordinary word, and so no name. */
export function isCommonWord(word: string): boolean {
  if (isFunctionWord(word) || isAdverb(word)) return true;
  if (ALSO_NAMES.has(word)) return false;
  const listed = COMMON.has(word) || COMMON.has(word.replace(/s$/, "")) || isPerson(word);
  return listed || knownVerb(word) !== undefined || senseOf(word) !== undefined || COMMON_ENDING.test(word);
}
