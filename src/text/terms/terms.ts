import { stem } from "porter2";
import { IRREGULAR_FORMS, STOP_WORDS } from "./english.ts";

const BEYOND_ASCII = /[\u0080-\uffff]/;
/** Accents and Arabic and Hebrew vowel points, and invisible joiners. Marks that spell Thai or Hindi words stay. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]|[\u00ad\u0640\u200c\u2060\ufeff]|\u200d|\ufe0f/g;
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  "’": "'",
  "‐": "-",
};
const VARIANT_LETTERS = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

/** Text with case, accents and width taken out, for comparing. Its length may differ from the original's. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(VARIANT_LETTERS, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

/** Scripts that are matched by pairs of characters, since their word breaks depend on context. */
const PAIRED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー";
/** Scripts without spaces that need a dictionary to find words. */
const UNSPACED = "\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const LETTER = `(?:(?![${PAIRED}${UNSPACED}])[\\p{L}\\p{N}\\p{M}])`;
const JOINERS = /[-_./@:']/;
const tokenPattern = (letter: string): string => `${letter}{1,64}(?:${JOINERS.source}${letter}{1,64}){0,15}`;
const ASCII_TOKEN = new RegExp(tokenPattern("[a-z0-9]"), "g");
const ANY_TOKEN = new RegExp(`[${PAIRED}]{1,256}|[${UNSPACED}]{1,256}|${tokenPattern(LETTER)}`, "gu");
const THOUSANDS_SEPARATOR = /,(?<=\d,)(?=\d{3}\b)/g;
const IS_PAIRED = new RegExp(`^[${PAIRED}]`, "u");
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");

const LONGEST_CACHED_TOKEN = 12;
const MOST_CACHED_TOKENS = 50_000;
const cache = new Map<string, readonly string[]>();

/**
 * The terms that a text is searched by, in order: folded, stemmed and without stop words. An identifier such as
 * `INV-2041` gives its parts and then itself, so that the exact one outranks its look-alikes.
 */
export function termsOf(text: string): string[] {
  const folded = fold(text).replace(THOUSANDS_SEPARATOR, "");
  const terms: string[] = [];
  for (const token of folded.match(BEYOND_ASCII.test(folded) ? ANY_TOKEN : ASCII_TOKEN) ?? []) {
    let found = cache.get(token);
    if (!found) {
      found = termsOfToken(token);
      if (cache.size >= MOST_CACHED_TOKENS) cache.clear();
      // V8 keeps a longer substring as a slice, which would keep its whole message alive.
      if (token.length <= LONGEST_CACHED_TOKEN) cache.set(token, found);
    }
    for (const term of found) terms.push(term);
  }
  return terms;
}

const termsByHolder = new WeakMap<object, readonly string[]>();

/** The terms of a memory, which are worked out once. */
export function termsIn(holder: { readonly text: string }): readonly string[] {
  const terms = termsByHolder.get(holder) ?? termsOf(holder.text);
  termsByHolder.set(holder, terms);
  return terms;
}

const DECIMAL_OR_CLOCK = /^\d+(?:[.:]\d+)+$/;
const IDENTIFIER_MARK = /[\d_@.]/;
/** As in "e-mail" and "re-read", which are as often written closed. */
const SHORT_PREFIX = /^[a-z]{1,2}-[a-z]+$/;

function termsOfToken(token: string): string[] {
  if (IS_PAIRED.test(token)) return characterPairs(token);
  if (IS_UNSPACED.test(token)) return dictionaryWords(token);
  const bare = token.replace(/'(?:s|m|d|re|ve|ll)$/, "").replace(/n't$/, "nt");
  const parts = bare.split(JOINERS);
  const words = parts.filter((part) => !STOP_WORDS.has(part)).map(stemOf);
  if (parts.length === 1) return words;
  if (DECIMAL_OR_CLOCK.test(bare)) return [...words, bare];
  if (IDENTIFIER_MARK.test(bare)) return [...words, parts.join("")];
  return SHORT_PREFIX.test(bare) ? [...words, stemOf(parts.join(""))] : words;
}

const CYRILLIC_ENDING = /(?<=[а-я]{3})(?:[аяыи]ми|[ое]го|[ое]му|[аяыи]х|[аяоеыи]м|[ое]в|ть|[аеиоуыэюяь]{1,2})$/;
const GREEK_ENDING = /(?<=[α-ω]{3})(?:ου[σν]?|ων|οι|[αεηιουω]σ?)$/;

function stemOf(word: string): string {
  if (/^[a-z]+$/.test(word)) return stem(IRREGULAR_FORMS.get(word) ?? word);
  return word.replace(CYRILLIC_ENDING, "").replace(GREEK_ENDING, "");
}

const HAN = /\p{sc=Han}/u;
const HAN_STOP_WORDS = new Set("的了是我你他她它们在和也都就吗呢吧啊有这那个么什很请");

function characterPairs(run: string): string[] {
  const characters = [...run];
  return characters.flatMap((character, i) => {
    const next = characters[i + 1];
    const alone = (HAN.test(character) || characters.length === 1) && !HAN_STOP_WORDS.has(character);
    const paired = next !== undefined && !(HAN_STOP_WORDS.has(character) && HAN_STOP_WORDS.has(next));
    return [...(alone ? [character] : []), ...(paired ? [character + next] : [])];
  });
}

let segmenter: Intl.Segmenter | undefined;

function dictionaryWords(run: string): string[] {
  segmenter ??= new Intl.Segmenter("th", { granularity: "word" });
  return [...segmenter.segment(run)].filter((word) => word.isWordLike).map((word) => word.segment);
}
