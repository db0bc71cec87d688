import { fold, termsOf } from "../../text/terms/terms.ts";
import type { Fact, Question } from "../case.ts";
import type { Remembered } from "../system.ts";

/**
 * The share of a sentence's terms that a memory needs in order to count as a trace of it, as carrying it, and as a
 * whole copy.
 */
const TRACE = 0.4;
const CARRIES = 0.6;
const WHOLE = 0.75;
const SUBSTANTIAL_TERMS = 4;

const NEGATION = /\b(?:no|not|never|none|nothing|neither|nor|without|cannot|avoid\w*|dislike\w*|stopped)\b|n't\b/;

interface Wording {
  readonly terms: ReadonlySet<string>;
  readonly negated: boolean;
}

function wordingOf(text: string): Wording {
  return { terms: new Set(termsOf(text)), negated: NEGATION.test(fold(text)) };
}

const passages = new WeakMap<Remembered, readonly Wording[]>();

/**
 * Each pair of neighbouring sentences. A long memory is matched by these, since as a whole it has most words of any
 * sentence on its topic.
 */
function passagesIn(memory: Remembered): readonly Wording[] {
  let found = passages.get(memory);
  if (!found) {
    const sentences = sentencesOf(memory.text);
    const starts = sentences.length > 1 ? sentences.slice(0, -1) : sentences;
    found = starts.map((sentence, i) => wordingOf(`${sentence} ${sentences[i + 1] ?? ""}`));
    passages.set(memory, found);
  }
  return found;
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

/** "Thanks, Ana!" shares a name with many a question. A short sentence counts only if it gives part of the answer. */
function withoutSmallTalk(sentences: readonly Wording[], { text, answer = "" }: Question): Wording[] {
  const asked = new Set(termsOf(text));
  const news = termsOf(answer).filter((term) => !asked.has(term));
  const longest = sentences.reduce((most, { terms }) => Math.max(most, terms.size), 1);
  return sentences.filter(
    ({ terms }) => terms.size >= Math.min(longest, SUBSTANTIAL_TERMS) || news.some((term) => terms.has(term)),
  );
}

/** Finds a fact among memories with no judge: by source ids where a memory has them, and by its terms where it has none. */
export class FactMatcher {
  readonly #fact: Fact;
  /** The sentences that bear on the question, the closest first. A system is free to drop the rest of a message. */
  readonly #sentences: readonly Wording[];

  constructor(fact: Fact, question: Question) {
    this.#fact = fact;
    const topic = wordingOf(`${question.text} ${question.answer ?? ""}`);
    const sentences = withoutSmallTalk(sentencesOf(fact.text).map(wordingOf), question);
    const most = sentences.reduce((best, sentence) => Math.max(best, shared(sentence, topic)), 0);
    this.#sentences = sentences
      .filter((sentence) => 2 * shared(sentence, topic) > most || most === 0)
      .sort((a, b) => shared(b, topic) - shared(a, topic) || b.terms.size - a.terms.size);
  }

  /** Whether retrieving or serving this memory counts as retrieving or serving the fact. */
  isCarriedBy(memory: Remembered): boolean {
    return this.#reaches(memory, this.#sentences.slice(0, 1), CARRIES);
  }

  /** The memories that hold anything of the fact. */
  tracesIn(memories: readonly Remembered[]): Remembered[] {
    return memories.filter((memory) => this.#reaches(memory, this.#sentences, TRACE));
  }

  isWholeIn(memories: readonly Remembered[]): boolean {
    // Memories that cite the fact's message are joined. Those without ids are not, or words of unrelated memories would
    // add up to a match.
    const cited = memories.filter((memory) => memory.refs?.includes(this.#fact.ref));
    const copies = [
      wordingOf(cited.map((memory) => memory.text).join("\n")),
      ...memories.filter((memory) => !memory.refs?.length).flatMap(passagesIn),
    ];
    return this.#sentences.every((sentence) => copies.some((copy) => keepsWhole(sentence, copy)));
  }

  #reaches(memory: Remembered, sentences: readonly Wording[], share: number): boolean {
    if (memory.refs?.length) {
      if (!memory.refs.includes(this.#fact.ref)) return false;
      if (!this.#fact.partial) return true;
    }
    if (sentences.length === 0) return fold(memory.text).includes(fold(this.#fact.text));
    return sentences.some((sentence) => passagesIn(memory).some((passage) => coverage(sentence, passage) >= share));
  }
}
