import { fold, termsOf } from "../../domain/terms.ts";
import type { Fact, Question } from "../case.ts";
import type { Remembered } from "../system.ts";

/** The share of a sentence's terms that shows a trace of it, that carries it, and that keeps it whole. */
const TRACE = 0.4;
const CARRIES = 0.6;
const WHOLE = 0.75;

const NEGATION = /\b(?:no|not|never|none|nothing|neither|nor|without|cannot|avoid\w*|dislike\w*|stopped)\b|n't\b/;

interface Wording {
  readonly terms: ReadonlySet<string>;
  readonly negated: boolean;
}

function wordingOf(text: string): Wording {
  return { terms: new Set(termsOf(text)), negated: NEGATION.test(fold(text)) };
}

const wordings = new WeakMap<Remembered, Wording>();

function wordingIn(memory: Remembered): Wording {
  const wording = wordings.get(memory) ?? wordingOf(memory.text);
  wordings.set(memory, wording);
  return wording;
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

function shared(part: Wording, whole: Wording): number {
  return [...part.terms].filter((term) => whole.terms.has(term)).length;
}

function coverage(part: Wording, whole: Wording): number {
  return shared(part, whole) / part.terms.size;
}

/** Nearly all of its terms, every number, and a negation if it has one. */
function keepsWhole(sentence: Wording, copy: Wording): boolean {
  const numbersKept = [...sentence.terms].every((term) => !/\d/.test(term) || copy.terms.has(term));
  return coverage(sentence, copy) >= WHOLE && numbersKept && (copy.negated || !sentence.negated);
}

/** Finds a fact among memories with no judge: by source ids where a memory has them, and by its terms where it has none. */
export class FactMatcher {
  readonly #fact: Fact;
  /** The sentences that bear on the question. A gold message may hold much else, which a system is free to drop. */
  readonly #sentences: readonly Wording[];

  constructor(fact: Fact, question: Question) {
    this.#fact = fact;
    const topic = wordingOf(`${question.text} ${question.answer ?? ""}`);
    const sentences = sentencesOf(fact.text)
      .map(wordingOf)
      .filter((sentence) => sentence.terms.size > 0);
    const most = sentences.reduce((best, sentence) => Math.max(best, shared(sentence, topic)), 0);
    this.#sentences = sentences.filter((sentence) => 2 * shared(sentence, topic) > most || most === 0);
  }

  /** Whether retrieving or serving this memory counts as retrieving or serving the fact. */
  isCarriedBy(memory: Remembered): boolean {
    return this.#reaches(memory, CARRIES);
  }

  /** The memories that hold anything of the fact. */
  tracesIn(memories: readonly Remembered[]): Remembered[] {
    return memories.filter((memory) => this.#reaches(memory, TRACE));
  }

  isWholeIn(memories: readonly Remembered[]): boolean {
    // Pieces that cite the fact's message count together. Without ids, stray words of unrelated memories would too.
    const cited = memories.filter((memory) => memory.refs?.includes(this.#fact.ref));
    const copies = [
      wordingOf(cited.map((memory) => memory.text).join("\n")),
      ...memories.filter((memory) => !memory.refs?.length).map(wordingIn),
    ];
    return this.#sentences.every((sentence) => copies.some((copy) => keepsWhole(sentence, copy)));
  }

  #reaches(memory: Remembered, share: number): boolean {
    if (memory.refs?.length) {
      if (!memory.refs.includes(this.#fact.ref)) return false;
      if (!this.#fact.partial) return true;
    }
    if (this.#sentences.length === 0) return fold(memory.text).includes(fold(this.#fact.text));
    return this.#sentences.some((sentence) => coverage(sentence, wordingIn(memory)) >= share);
  }
}
