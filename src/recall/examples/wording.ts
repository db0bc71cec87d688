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

/** Frequent function words of other languages in the Latin script that are not also English words. */
const FOREIGN_WORDS = new Set(
  `el los las una que por para con es soy estoy tengo mi mis qué cómo dónde puedo debo le les une des est je suis j'ai mon
  ma mes pour avec quoi quel quelle où ce der das ein eine ich bin ist nicht und mein meine mir für mit wie wo soll habe
  il che sono ho mio mia cosa per non di della dove eu sou não uma meu minha tenho onde de la en ik een het niet mijn wat
  jag är och inte vad jestem nie się mam co bir ve ben için saya aku yang tidak apa`.split(/\s+/),
);
const ENGLISH_WORDS = new Set(
  "the i i'm my is are and to of for with what how you should can it that this have user".split(" "),
);

/** Whether the default embedder, which knows only English, can be trusted with a text. In doubt, it can. */
export function isEnglish(text: string): boolean {
  const sample = text.slice(0, 400).toLowerCase();
  const otherScripts = sample.match(/(?!\p{sc=Latin})\p{L}/gu)?.length ?? 0;
  if (otherScripts > (sample.match(/[a-z]/g)?.length ?? 0) / 3) return false;
  let balance = 0;
  for (const word of sample.match(/[\p{L}']+/gu) ?? []) {
    if (ENGLISH_WORDS.has(word)) balance += 2;
    else if (FOREIGN_WORDS.has(word)) balance -= 1;
  }
  return balance >= 0;
}
