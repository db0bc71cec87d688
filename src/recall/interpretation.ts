import { isFirstHand, type Memory } from "../domain/memory.ts";
import { isStatement } from "../domain/proposal.ts";
import type { Query } from "../domain/query.ts";
import { Memo } from "../ports/lookup.ts";
import { lastQuestionIn } from "../text/question.ts";
import { termsIn, termsOf } from "../text/terms/terms.ts";
import type { Embedding } from "../vectors/embedding.ts";
import { mixed } from "../vectors/vector.ts";
import { type Traits, traitsOf, type Understanding, usableVector } from "./examples/understanding.ts";
import type { SearchIndex } from "./rank/search-index.ts";

/** The assistant's words that a reply answers. */
export interface AnsweredQuestion {
  readonly memory: Memory;
  readonly text: string;
}

/** A memory with what it needs in order to be understood. */
export interface Interpretation {
  readonly question?: AnsweredQuestion;
  /** The speaker's own words that it points back to. */
  readonly antecedent?: Memory;
  /** These are read from the memory and the above together. */
  readonly traits: Traits;
  readonly terms: readonly string[];
  readonly embedding?: Embedding;
}

/** The chances of leaning on what came before from which a memory is read with it. After a question it is likely anyway. */
const LEANS = { onQuestion: 0.12, onOwnWords: 0.45 };
/** A longer message says what it means by itself. */
const LONGEST_REPLY = 200;
const MOST_STEPS_BACK = 3;

const alone = new WeakMap<Understanding, WeakMap<Memory, Interpretation>>();

/** A memory as it reads with nothing before it. */
export function interpretAlone(memory: Memory, understanding: Understanding): Interpretation {
  const known = alone.get(understanding) ?? new WeakMap<Memory, Interpretation>();
  alone.set(understanding, known);
  const interpretation = known.get(memory) ?? {
    traits: traitsOf(understanding, memory),
    terms: termsIn(memory),
    embedding: usableVector(understanding, memory),
  };
  known.set(memory, interpretation);
  return interpretation;
}

/**
 * Reads memories in their conversation. Nothing of this is stored, so a question that was erased, is held by the gate or is
 * hidden from the caller has no part in its reply.
 */
export class Interpreter {
  readonly #index: SearchIndex;
  readonly #understanding: Understanding;
  readonly #admits: Query["admits"];
  readonly #known: Memo<Memory, Interpretation>;

  constructor(index: SearchIndex, understanding: Understanding, admits: Query["admits"]) {
    this.#index = index;
    this.#understanding = understanding;
    this.#admits = admits;
    this.#known = new Memo(index.lookup);
  }

  of(memory: Memory): Interpretation {
    return this.#known.get(memory, () => this.#read(memory));
  }

  /** It costs little for a memory that follows no question. */
  questionOf(memory: Memory): AnsweredQuestion | undefined {
    return this.#questionBefore(memory) && this.of(memory).question;
  }

  /** The memories of its message that come straight after it and qualify it. */
  qualifiersOf(memory: Memory): Memory[] {
    const siblings = this.#index.siblings(memory);
    const after = siblings.slice(siblings.indexOf(memory) + 1).slice(0, MOST_STEPS_BACK);
    const end = after.findIndex((next) => !this.#admits(next) || !this.#leansOnOwnWords(next));
    return end < 0 ? after : after.slice(0, end);
  }

  /** The latest saying of a rule that came with exceptions, if any did. */
  qualifiedSaying(sayings: readonly Memory[]): Memory | undefined {
    return sayings.findLast((saying) => this.qualifiersOf(saying).length > 0);
  }

  #leansOnOwnWords(memory: Memory): boolean {
    return isFirstHand(memory) && interpretAlone(memory, this.#understanding).traits.leans > LEANS.onOwnWords;
  }

  #read(memory: Memory): Interpretation {
    const own = interpretAlone(memory, this.#understanding);
    if (!isFirstHand(memory) || own.traits.leans <= LEANS.onQuestion) return own;
    const before = this.#index.siblings(memory).filter(({ span }) => span.start < memory.span.start);
    const question = before.length === 0 ? this.#questionBefore(memory) : undefined;
    const antecedent = question || !this.#leansOnOwnWords(memory) ? undefined : this.#antecedentOf(memory, before);
    const context = question ?? (antecedent && { memory: antecedent, text: antecedent.text });
    if (!context) return own;
    const other = usableVector(this.#understanding, context.memory);
    const embedding = own.embedding && other ? mixed(own.embedding, other) : own.embedding;
    const traits = traitsOf(this.#understanding, { text: memory.text, question: context.text, embedding });
    return { question, antecedent, traits, terms: [...own.terms, ...termsOf(context.text)], embedding };
  }

  #questionBefore(reply: Memory): AnsweredQuestion | undefined {
    if (reply.evidence.channel !== "user" || reply.evidence.content.length > LONGEST_REPLY) return undefined;
    if (!this.#index.followsQuestion(reply.evidence.seq)) return undefined;
    const memory = this.#index.neighbour(reply, -1).findLast(({ text }) => lastQuestionIn(text) !== undefined);
    const isAsked = memory?.decision.trust === "assistant" && memory.evidence.seq === reply.evidence.seq - 1;
    const text = memory && isAsked && this.#admits(memory) ? lastQuestionIn(memory.text) : undefined;
    return memory && text ? { memory, text } : undefined;
  }

  /** The nearest of the speaker's words that stand by themselves: in the same message, or else in their turn before it. */
  #antecedentOf(memory: Memory, before: readonly Memory[]): Memory | undefined {
    const isOwn = (other: Memory): boolean => isFirstHand(other) && other.evidence.name === memory.evidence.name;
    const earlier = before.length > 0 ? before : [-2, -1].flatMap((turn) => this.#index.neighbour(memory, turn));
    const near = earlier.filter(isOwn).slice(-MOST_STEPS_BACK);
    const antecedent = near.findLast((other) => !this.#leansOnOwnWords(other)) ?? near[0];
    return antecedent && this.#admits(antecedent) ? antecedent : undefined;
  }
}

/** Among thousands of remarks some look like a wish by chance, so both classifiers have to agree, or one be very sure. */
const WISH = { ofInstruction: 0.5, ofOtherStatement: 0.9 };

/** Whether a memory is a wish about the form or the tone of every reply. */
export function isWishOnReplies(memory: Memory, { traits, question }: Interpretation): boolean {
  if (!isFirstHand(memory) || !(isStatement(memory.kind) || question)) return false;
  return (
    traits.format + traits.manner >
    (memory.kind === "instruction" || question ? WISH.ofInstruction : WISH.ofOtherStatement)
  );
}
