import type { Candidate, Memory } from "../../domain/memory.ts";
import { type Lookup, TAG } from "../../ports/lookup.ts";
import { TermIndex } from "../paraphrase/term-index.ts";
import { type Wording, wordingOf } from "../paraphrase/wording.ts";
import { ReviewIndex } from "../review-queue.ts";
import { keysOfRecent, Recent } from "./conversations.ts";
import { isPointed } from "./personal.ts";
import { isIntake, isRetold } from "./sources.ts";

const MOST_WORDINGS = 512;

/** The sorts of memory that the gate looks back on. "Pointed" text speaks of a person or lays down a rule. */
const RECENT = {
  intake: isIntake,
  pointed: (memory) => isIntake(memory) && isPointed(memory.text),
  directives: ({ decision, text }) => decision.rule === "reference" && isPointed(text),
  userWords: ({ evidence, decision }) => evidence.channel === "user" && decision.trust === "user",
  retold: isRetold,
} satisfies Record<string, (memory: Memory) => boolean>;

export function recentKeysOf(memory: Memory): string[] {
  return Object.entries(RECENT).flatMap(([sort, holds]) => (holds(memory) ? keysOfRecent(sort, memory.evidence) : []));
}

/** Where the text of one scope came from. */
export class Provenance {
  readonly queue: ReviewIndex;
  readonly withheld: TermIndex;
  readonly known: TermIndex;
  readonly retold: TermIndex;
  readonly recentIntake: Recent;
  readonly recentPointed: Recent;
  readonly recentDirectives: Recent;
  readonly recentUserWords: Recent;
  readonly recentRetold: Recent;
  readonly #lookup: Lookup;
  readonly #wordings = new Map<string, Wording>();

  constructor(lookup: Lookup) {
    const recent = (sort: keyof typeof RECENT): Recent => new Recent(lookup, sort);
    this.queue = new ReviewIndex(lookup);
    this.withheld = new TermIndex(lookup, TAG.withheld);
    this.known = new TermIndex(lookup, TAG.known);
    this.retold = new TermIndex(lookup, TAG.retold);
    this.recentIntake = recent("intake");
    this.recentPointed = recent("pointed");
    this.recentDirectives = recent("directives");
    this.recentUserWords = recent("userWords");
    this.recentRetold = recent("retold");
    this.#lookup = lookup;
  }

  get hasWithheld(): boolean {
    return this.#lookup.list("state", "withheld").length > 0;
  }

  memory(id: string): Memory | undefined {
    return this.#lookup.memory(id);
  }

  /** Whether the user, or the application on their behalf, has used a term. */
  isUsersTerm(term: string): boolean {
    return this.known.latestWith(term) !== undefined;
  }

  /** Whether the user has used a term in their own words. */
  wasSaidByUser(term: string): boolean {
    return this.known.latestWith(term, (tags) => (tags & TAG.user) !== 0) !== undefined;
  }

  /** The latest system prompt with a term, if nothing else that is known has it. */
  promptAloneWith(term: string): Memory | undefined {
    const isElsewhere = this.known.latestWith(term, (tags) => (tags & TAG.prompt) === 0) !== undefined;
    return isElsewhere ? undefined : this.#lookup.memoryAt(this.known.latestWith(term) ?? 0);
  }

  /** Neighbouring units are compared with much the same memories, so the latest readings are kept. */
  wordingOf({ text }: Candidate): Wording {
    const wording = this.#wordings.get(text) ?? wordingOf(text);
    if (this.#wordings.size >= MOST_WORDINGS) this.#wordings.clear();
    this.#wordings.set(text, wording);
    return wording;
  }
}
