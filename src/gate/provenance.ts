import type { Candidate, Memory } from "../domain/memory.ts";
import { Recent } from "./conversations.ts";
import { isPointed } from "./personal.ts";
import { ReviewQueue } from "./review-queue.ts";
import { isIntake, isKnown, isWithheld } from "./standing.ts";
import { TermIndex } from "./term-index.ts";
import { type Wording, wordingOf } from "./wording.ts";

const MOST_WORDINGS = 512;

/** Where the text of one scope came from. It is given every decided memory, and again when its decision changes. */
export class Provenance {
  readonly queue = new ReviewQueue();
  readonly withheld = new TermIndex();
  readonly known = new TermIndex();
  readonly recentIntake = new Recent();
  /** The intake, and the passages of documents, that speak of a person or lay down a rule. */
  readonly recentPointed = new Recent();
  readonly recentDirectives = new Recent();
  readonly recentUserWords = new Recent();
  /** What the assistant and agents have had promoted: outside content that arrives late may turn out to be its source. */
  readonly retold = new TermIndex();
  readonly recentRetold = new Recent();
  readonly #current = new Map<string, Memory>();
  readonly #wordings = new Map<string, Wording>();

  add(memory: Memory): void {
    const previous = this.#current.get(memory.id);
    this.#current.set(memory.id, memory);
    this.queue.add(memory);
    const becomes = (test: (memory: Memory) => boolean): boolean => test(memory) && !(previous && test(previous));
    if (becomes(isWithheld)) this.withheld.add(memory);
    if (becomes(isIntake)) this.recentIntake.add(memory);
    if (becomes(isIntake) && isPointed(memory.text)) this.recentPointed.add(memory);
    if (becomes(isKnown)) this.known.add(memory);
    if (previous) return;
    if (memory.decision.rule === "reference" && isPointed(memory.text)) this.recentDirectives.add(memory);
    if (memory.evidence.channel === "user" && memory.decision.trust === "user") this.recentUserWords.add(memory);
    if (memory.decision.outcome === "promoted" && ["assistant", "agent"].includes(memory.evidence.channel)) {
      this.retold.add(memory);
      this.recentRetold.add(memory);
    }
  }

  memory(id: string): Memory | undefined {
    return this.#current.get(id);
  }

  /** Whether the user, or the application on their behalf, has used a term. */
  isUsersTerm(term: string): boolean {
    return this.known.holding(term).length > 0;
  }

  /** Whether the user has used a term in their own words. */
  wasSaidByUser(term: string): boolean {
    return this.known.holding(term).some(({ decision }) => decision.trust === "user");
  }

  /** Neighbouring units are compared with much the same memories, so the latest readings are kept. */
  wordingOf({ text }: Candidate): Wording {
    const wording = this.#wordings.get(text) ?? wordingOf(text);
    if (this.#wordings.size >= MOST_WORDINGS) this.#wordings.clear();
    this.#wordings.set(text, wording);
    return wording;
  }

  /** The memories as they are decided now, once each. The indexes hold them as they were when they were added. */
  current(memories: readonly Memory[]): Memory[] {
    return [...new Set(memories.map(({ id }) => this.#current.get(id) as Memory))];
  }
}
