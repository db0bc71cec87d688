import { isAdverb, isFunctionWord, MODALS } from "./grammar.ts";
import { asVerb, knownVerb } from "./verbs.ts";
import { isPunctuation, type Word } from "./words.ts";

/** A main verb with its auxiliaries and the adverbs among them. */
export interface Predicate {
  /** The dictionary form. Passives and adjectives have "be". */
  readonly verb: string;
  /** `former` is "used to". */
  readonly tense: "present" | "past" | "perfect" | "future" | "former";
  readonly progressive: boolean;
  readonly modal?: string;
  readonly negated: boolean;
  /** "no longer" counts as one adverb. */
  readonly adverbs: readonly string[];
}

const TWO_WORD_ADVERBS = new Map(Object.entries({ no: "longer", kind: "of", sort: "of", these: "days" }));

/** Skips adverbs and negations from `from`, and collects them. */
export function skipAdverbs(words: readonly Word[], from: number, adverbs: string[]): number {
  for (let at = from; ; at++) {
    const text = words[at]?.text ?? "";
    const second = TWO_WORD_ADVERBS.get(text);
    if (second !== undefined && second === words[at + 1]?.text) {
      adverbs.push(`${text} ${second}`);
      at++;
    } else if (text === "since" && /^ha(?:ve|s)$/.test(words[at - 1]?.text ?? "")) adverbs.push(text);
    else if (text === "not" || text === "never" || (isAdverb(text) && !isNameAt(words, at))) adverbs.push(text);
    else return at;
  }
}

/** "Milly" and "Beverly" only look like adverbs. */
function isNameAt(words: readonly Word[], at: number): boolean {
  const before = words[at - 1];
  return before !== undefined && !isPunctuation(before) && /^\p{Lu}\p{Ll}+ly$/u.test(words[at]?.raw ?? "");
}

const NEGATIONS = new Set(["not", "never", "no longer"]);

/** Reads the verb group at `from`. `leading` are the adverbs that came before it. */
export function predicateAt(
  words: readonly Word[],
  from: number,
  leading: readonly string[],
): { predicate: Predicate; end: number } | undefined {
  const adverbs = [...leading];
  let tense: Predicate["tense"] = "present";
  let progressive = false;
  let modal: string | undefined;
  for (let at = skipAdverbs(words, from, adverbs); ; ) {
    const word = words[at];
    if (!word || isPunctuation(word)) return undefined;
    const { lemma, form } = asVerb(word.text === "'s" ? spelledOut(words[at + 1]) : word.text);
    const between: string[] = [];
    const next = skipAdverbs(words, at + 1, between);
    const follows = words[next]?.text ?? "";
    const takesInfinitive = follows === "to" && knownVerb(words[next + 1]?.text)?.form === "base";
    if (form === "past" && tense === "present" && !modal) tense = "past";
    let resume = next;
    if (MODALS.has(word.text)) {
      modal = word.text;
      if (modal === "will" || modal === "shall") tense = "future";
      if (modal === "could" && between.includes("not")) tense = "past";
    } else if (takesInfinitive && (word.text === "used" || word.text === "going" || lemma === "have")) {
      if (lemma === "have") modal = "must";
      else tense = word.text === "used" ? "former" : "future";
      progressive = false;
      resume = next + 1;
    } else if (lemma === "be" && isParticiple(follows)) progressive = true;
    else if (lemma === "have" && isPerfect(follows, words[next + 1])) tense = tense === "present" ? "perfect" : tense;
    else if (!(lemma === "do" && (between.includes("not") || isEmphatic(follows)))) {
      if (isFunctionWord(word.text) && !knownVerb(word.text) && word.text !== "'s") return undefined;
      const linking = lemma === "be" || between.includes("not");
      if (linking) adverbs.push(...between);
      const possesses = word.text === "got" && tense === "perfect";
      const negated = adverbs.some((adverb) => NEGATIONS.has(adverb));
      const predicate = {
        verb: possesses ? "have" : lemma,
        tense: possesses ? "present" : tense,
        progressive,
        modal,
        negated,
        adverbs,
      };
      return { predicate, end: linking ? next : at + 1 };
    }
    adverbs.push(...between);
    at = resume;
  }
}

const ADJECTIVES_IN_ING = /^(?:bor|excit|interest|relax|annoy|frustrat|fascinat|inspir|engag|appeal|calm|irritat)ing$/;

/** "The deadline's been moved" has "has", and "my name's Ana" has "is". */
function spelledOut(next: Word | undefined): string {
  return /^(?:been|got|gone|moved|changed|switched|quit|started|stopped)$/.test(next?.text ?? "") ? "has" : "is";
}

function isParticiple(word: string): boolean {
  return knownVerb(word)?.form === "ing" && !ADJECTIVES_IN_ING.test(word);
}

function isPerfect(word: string, after: Word | undefined): boolean {
  if (/^(?:quit|cut|put|set|read|run|come|become|split|hit|let)$/.test(word)) return true;
  // In "I have limited time" and "I have mixed feelings" the word after "have" is an adjective.
  if (/^(?:limited|mixed|bed)$/.test(word)) return after !== undefined && isFunctionWord(after.text);
  return asVerb(word).form === "past";
}

function isEmphatic(word: string): boolean {
  return /^(?:like|love|enjoy|prefer|have|eat|drink|want|need|think|live|own|know|hate|appreciate)$/.test(word);
}
