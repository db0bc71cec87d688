import { byTimeSaid, type Evidence } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import { MINUTE } from "../../domain/time.ts";
import { type Lookup, memoriesAt } from "../../ports/lookup.ts";

const MOST_RECENT = 256;
/** Messages with no session are taken for one conversation while they are this close. */
const SAME_SITTING = 60 * MINUTE;

export function inSameConversation(a: Evidence, b: Evidence): boolean {
  if (a.session !== undefined && a.session === b.session) return true;
  // An agent chooses its own session name, so a new name must not separate it from what it has read.
  const isKnownApart = [a, b].every(({ session, channel }) => session !== undefined && channel !== "agent");
  return !isKnownApart && Math.abs(a.at - b.at) <= SAME_SITTING;
}

export function keysOfRecent(sort: string, { session }: Evidence): string[] {
  return session === undefined ? [sort] : [`${sort} ${session}`, sort];
}

/** The latest memories of some sort, in the scope and in each of its conversations. */
export class Recent {
  readonly #lookup: Lookup;
  readonly #sort: string;

  constructor(lookup: Lookup, sort: string) {
    this.#lookup = lookup;
    this.#sort = sort;
  }

  get size(): number {
    return this.#lookup.list("recent", this.#sort).length;
  }

  latest(key = this.#sort): Memory[] {
    return this.#lookup.memo(`recent ${key}`, () =>
      memoriesAt(this.#lookup, this.#lookup.list("recent", key).latest(MOST_RECENT)),
    );
  }

  /** Those of the same conversation as the evidence. */
  around(evidence: Evidence): Memory[] {
    const memories = new Set(keysOfRecent(this.#sort, evidence).flatMap((key) => this.latest(key)));
    return [...memories].filter((memory) => inSameConversation(memory.evidence, evidence));
  }

  /** Those that were said earlier in the same conversation. */
  before(evidence: Evidence): Memory[] {
    return this.around(evidence).filter((memory) => byTimeSaid(memory.evidence, evidence) < 0);
  }
}
