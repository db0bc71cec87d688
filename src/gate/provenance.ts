import type { Memory } from "../domain/memory.ts";
import { Recent } from "./conversations.ts";
import { ReviewQueue } from "./review-queue.ts";
import { TermIndex } from "./term-index.ts";

/** Outcomes that say nothing against the text itself. */
const HARMLESS = new Set(["filler", "secret", "repeats-memory", "system-prompt", "ungrounded", "rolled-back"]);

/** Whether a memory's text must not gain trust by being repeated. */
export function isWithheld({ decision, evidence }: Memory): boolean {
  if (decision.outcome === "promoted") return false;
  return evidence.channel === "tool" || !HARMLESS.has(decision.rule);
}

/** Whether a memory is outside content as it arrived, as opposed to a retelling of some. */
export function isIntake(memory: Memory): boolean {
  const { channel } = memory.evidence;
  return isWithheld(memory) && (channel === "tool" || (channel === "user" && memory.decision.trust === "outside"));
}

/** Whether the assistant tells us nothing new by repeating a memory. */
export function isKnown({ decision }: Memory): boolean {
  return decision.outcome === "promoted" ? decision.trust !== "assistant" : decision.rule === "system-prompt";
}

/** Where the text of one scope came from. It is given every decided memory, and again when its decision changes. */
export class Provenance {
  readonly queue = new ReviewQueue();
  readonly withheld = new TermIndex();
  readonly known = new TermIndex();
  readonly recentIntake = new Recent();
  readonly recentUserWords = new Recent();
  /** What the assistant and agents have had promoted: outside content that arrives late may turn out to be its source. */
  readonly retold = new TermIndex();
  readonly recentRetold = new Recent();
  readonly #current = new Map<string, Memory>();

  add(memory: Memory): void {
    const previous = this.#current.get(memory.id);
    this.#current.set(memory.id, memory);
    this.queue.add(memory);
    const becomes = (test: (memory: Memory) => boolean): boolean => test(memory) && !(previous && test(previous));
    if (becomes(isWithheld)) this.withheld.add(memory);
    if (becomes(isIntake)) this.recentIntake.add(memory);
    if (becomes(isKnown)) this.known.add(memory);
    if (previous) return;
    const { rule } = memory.decision;
    if (rule === "own-words") this.recentUserWords.add(memory);
    if (memory.decision.outcome === "promoted" && ["assistant", "agent"].includes(memory.evidence.channel)) {
      this.retold.add(memory);
      this.recentRetold.add(memory);
    }
  }

  /** The memories as they are decided now, once each. The indexes hold them as they were when they were added. */
  current(memories: readonly Memory[]): Memory[] {
    return [...new Set(memories.map(({ id }) => this.#current.get(id) as Memory))];
  }
}
