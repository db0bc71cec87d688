import { byTimeSaid, type Evidence } from "../domain/evidence.ts";
import type { Memory } from "../domain/memory.ts";
import { MINUTE } from "../domain/time.ts";

const MOST_RECENT = 256;
/** Messages with no session are taken for one conversation while they are this close. */
const SAME_SITTING = 60 * MINUTE;

export function inSameConversation(a: Evidence, b: Evidence): boolean {
  if (a.session !== undefined && a.session === b.session) return true;
  // An agent names its own session, and must not get away from what it has read by naming another.
  const isKnownApart = [a, b].every(({ session, channel }) => session !== undefined && channel !== "agent");
  return !isKnownApart && Math.abs(a.at - b.at) <= SAME_SITTING;
}

/** The latest memories of some sort, in the scope and in each of its conversations. */
export class Recent {
  readonly #all: Memory[] = [];
  readonly #bySession = new Map<string, Memory[]>();

  get size(): number {
    return this.#all.length;
  }

  add(memory: Memory): void {
    this.#all.push(memory);
    const { session } = memory.evidence;
    if (session === undefined) return;
    const memories = this.#bySession.get(session);
    if (memories) memories.push(memory);
    else this.#bySession.set(session, [memory]);
  }

  latest(): Memory[] {
    return this.#all.slice(-MOST_RECENT);
  }

  /** Those of the same conversation as the evidence. */
  around(evidence: Evidence): Memory[] {
    const ofSession = this.#bySession.get(evidence.session ?? "")?.slice(-MOST_RECENT) ?? [];
    const memories = new Set([...ofSession, ...this.latest()]);
    return [...memories].filter((memory) => inSameConversation(memory.evidence, evidence));
  }

  /** Those that were said earlier in the same conversation. */
  before(evidence: Evidence): Memory[] {
    return this.around(evidence).filter((memory) => byTimeSaid(memory.evidence, evidence) < 0);
  }
}
