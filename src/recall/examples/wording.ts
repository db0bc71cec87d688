import { fold } from "../../text/terms/terms.ts";

/** A Chinese or Japanese character, a word, or a mark that ends a sentence. */
const TOKEN = /[\p{sc=Han}\p{sc=Hiragana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}])[\p{L}\p{M}\p{N}'’]){1,40}|[?？.!。:]/gu;
const SENTENCE_END = /^[?？.!。:]$/;
const LONGEST_TEXT = 1200;
const NAME = "<name>";

/**
 * How a text is put, as opposed to what it is about: its words and pairs of words, function words included. Names and
 * numbers are reduced to their shape, and `^` is the start of a sentence.
 */
export function phrasingOf(text: string): Set<string> {
  const features = new Set<string>();
  let previous = "^";
  const spelt = text.slice(0, LONGEST_TEXT).replace(/n['’]t\b|(?<=\bcan)not\b/gi, " not");
  for (const token of spelt.match(TOKEN) ?? []) {
    if (SENTENCE_END.test(token)) {
      if (token === "?" || token === "？") features.add("?");
      previous = "^";
      continue;
    }
    const word = shapeOf(token, previous === "^");
    if (word === NAME && previous === NAME) continue;
    features.add(word).add(`${previous} ${word}`);
    if (word.length > 4 && word.endsWith("ed")) features.add("-ed");
    previous = word;
  }
  return features;
}

function shapeOf(token: string, opensSentence: boolean): string {
  if (/^\d/.test(token)) return "0";
  const isName = !opensSentence && /^\p{Lu}\p{Ll}/u.test(token) && !token.startsWith("User");
  return isName ? NAME : fold(token).replaceAll("'", "");
}
