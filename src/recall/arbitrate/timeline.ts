import { recordOf } from "../../domain/evidence.ts";
import { evidenceIdOf, isLessTrusted, type Link, type Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { BARE_CORRECTION, inOrderSaid, inOrderStored, sequelOf } from "../../domain/revision.ts";
import type { Instant } from "../../domain/time.ts";
import { type Lookup, Memo, memoriesAt, TAG } from "../../ports/lookup.ts";
import { groupBy } from "../../util/group-by.ts";
import type { Validity } from "../hit.ts";
import { Dependence } from "./dependence.ts";

/** The time from which a caller looks, and what that caller may see. */
export type Viewpoint = Pick<Query, "now" | "asOf" | "admits" | "permits" | "mayAdmit">;

export function heldFrom(memory: Memory): Instant {
  return memory.validFrom ?? memory.evidence.at;
}

/** Sayings of one thing with no replacement between them. In A, B, A the two As are separate streaks. */
interface Streak {
  /** In the order in which they were learned. */
  readonly repeats: readonly Memory[];
  /** Earliest first. */
  readonly replacedBy: readonly Memory[];
  readonly rivals: readonly Memory[];
  readonly validTo?: Instant;
}

/** A replacement, and the last thing said that it ends. */
interface Break {
  readonly by: Memory;
  readonly after: Memory;
}

const MOST_SUCCESSORS = 16;

/** A scope's promoted memories and the links between them. Status is never stored: it is read off the links. */
export class Timeline {
  readonly #lookup: Lookup;
  readonly #dependence: Dependence;

  constructor(lookup: Lookup) {
    this.#lookup = lookup;
    this.#dependence = new Dependence(lookup, (id) => this.#linksOf(id));
  }

  validity(memory: Memory, view: Viewpoint): Validity {
    const own = this.#byLinks(memory, view);
    if (own.status === "superseded") return own;
    return this.#dependence.revise(
      memory,
      own,
      (source) =>
        source.evidence.authored && source.evidence.seq < memory.evidence.seq
          ? this.validity(source, view)
          : this.#byLinks(source, view),
      view.admits,
    );
  }

  /** Every version of what a memory states, oldest first. */
  versions(memory: Memory, view: Viewpoint): Memory[] {
    this.gatherKin(memory);
    return this.#connected(memory, () => true)
      .filter((version) => version === memory || view.admits(version))
      .sort(inOrderSaid);
  }

  /** The promoted memories that it cites or repeats. */
  sourcesOf(memory: Memory): Memory[] {
    return (memory.decision.derivesFrom ?? []).flatMap((id) => this.#promoted(id) ?? []);
  }

  /** What a memory took the place of, latest first. */
  predecessors(memory: Memory): Memory[] {
    return this.#across([memory], "replaces", "older").sort((a, b) => inOrderSaid(b, a));
  }

  /** The sentence that goes on with a piece of news. */
  sequel(memory: Memory): Memory | undefined {
    return this.#promoted(sequelOf(memory) ?? "");
  }

  /** What "Actually, it's Thursday" corrects, if the memory is such a correction. */
  corrected(memory: Memory): Memory | undefined {
    const link = this.#linksOf(memory.id).find(
      ({ newer, reason }) => newer === memory.id && reason === BARE_CORRECTION,
    );
    return link && this.#promoted(link.older);
  }

  /** Asks for all with the same key or the same words. Following their links would otherwise take a trip for each. */
  gatherKin({ evidence, text }: Memory): void {
    const [index, key] =
      evidence.key === undefined ? (["text", text] as const) : (["version", recordOf(evidence)] as const);
    this.#lookup.memo(`kin ${index} ${key}`, () => {
      for (const { id } of memoriesAt(this.#lookup, this.#lookup.list(index, key).places())) this.#linksOf(id);
      return true;
    });
  }

  #promoted(id: string): Memory | undefined {
    const memory = this.#lookup.memory(id);
    return memory?.decision.outcome === "promoted" ? memory : undefined;
  }

  /** A link is kept by the end that arrived later, and the index of references leads back from the other. */
  #linksOf(id: string): readonly Link[] {
    const lookup = this.#lookup;
    const evidenceId = evidenceIdOf(id);
    const byEnd = lookup.memo(`links ${evidenceId}`, () => {
      const own = lookup.memoriesAt(lookup.record(evidenceId)?.seq ?? 0).filter(({ links }) => links.length > 0);
      const holders = new Set([...own, ...memoriesAt(lookup, lookup.list("reference", evidenceId).places(TAG.linked))]);
      const ends = [...holders]
        .sort(inOrderStored)
        .flatMap(({ links, decision }) => (decision.outcome === "promoted" ? links : []))
        .flatMap((link) => [link.newer, link.older].map((end) => ({ end, link })));
      return new Map(
        Array.from(
          groupBy(ends, ({ end }) => end),
          ([end, some]) => [end, some.map(({ link }) => link)],
        ),
      );
    });
    return byEnd.get(id) ?? [];
  }

  #byLinks(memory: Memory, view: Viewpoint): Validity {
    const streak = this.#streakOf(memory);
    const supersededBy = streak.replacedBy.find((other) => holds(other, view));
    const validTo = supersededBy ? Math.max(heldFrom(supersededBy), heldFrom(memory)) : streak.validTo;
    const ended = supersededBy !== undefined || (validTo ?? Infinity) <= (view.asOf ?? view.now);
    const stands = (rival: Memory): boolean =>
      holds(rival, view) && !this.#streakOf(rival).replacedBy.some((other) => holds(other, view));
    const disputedBy = (ended ? [] : streak.rivals).filter(
      (rival) =>
        stands(rival) &&
        (view.permits ?? view.admits)(rival) &&
        !isLessTrusted(rival.decision.trust, memory.decision.trust),
    );
    const occurrences = streak.repeats.filter(
      (other) => other.id === memory.id || (view.admits(other) && heldFrom(other) <= (view.asOf ?? Infinity)),
    ) as [Memory, ...Memory[]];
    const status = ended ? "superseded" : disputedBy.length > 0 ? "disputed" : "current";
    return { status, validTo, supersededBy, disputedBy, occurrences };
  }

  #streakOf(memory: Memory): Streak {
    if (this.#linksOf(memory.id).length === 0)
      return { repeats: [memory], replacedBy: [], rivals: [], validTo: memory.validTo };
    const lookup = this.#lookup;
    const streaks = lookup.memo("streaks", () => new Memo<string, Streak>(lookup));
    return streaks.get(memory.id, () => {
      const { misses } = lookup;
      const found = this.#splitIntoStreaks(memory);
      for (const [id, streak] of found) streaks.set(id, streak, misses);
      return found.get(memory.id) as Streak;
    });
  }

  /**
   * Splits a memory's repeats into streaks wherever something replaced them, and maps each repeat to its streak.
   */
  #splitIntoStreaks(memory: Memory): Map<string, Streak> {
    if (this.#linksOf(memory.id).some(({ relation }) => relation === "repeats")) this.gatherKin(memory);
    const streaks = new Map<string, Streak>();
    const repeats = this.#connected(memory, (link) => link.relation === "repeats").sort(inOrderSaid);
    // A correction can be dated before what it corrects, and ends it all the same.
    const breaks = repeats
      .flatMap((repeat) =>
        this.#across([repeat], "replaces", "newer").map((by) => ({
          by,
          after: inOrderSaid(by, repeat) > 0 ? by : repeat,
        })),
      )
      .sort((a, b) => inOrderSaid(a.after, b.after) || inOrderSaid(a.by, b.by));
    const ending = ({ by, after }: Break, said: Memory): boolean => by !== said && inOrderSaid(said, after) <= 0;
    const parts = new Map<number, Memory[]>();
    let next = 0;
    for (const repeat of repeats) {
      while (breaks[next] && !ending(breaks[next] as Break, repeat)) next++;
      if (!parts.get(next)?.push(repeat)) parts.set(next, [repeat]);
    }
    for (const [first, said] of parts) {
      const streak = {
        validTo: said.at(-1)?.validTo,
        replacedBy: breaks.slice(first, first + MOST_SUCCESSORS).map(({ by }) => by),
        rivals: [...this.#across(said, "disputes", "newer"), ...this.#across(said, "disputes", "older")],
        repeats: said.sort((a, b) => a.evidence.seq - b.evidence.seq || a.span.start - b.span.start),
      };
      for (const { id } of said) streaks.set(id, streak);
    }
    return streaks;
  }

  /** The memories at one end of the links of one kind that have one of `memories` at the other. */
  #across(memories: readonly Memory[], relation: Link["relation"], end: "newer" | "older"): Memory[] {
    const others = new Set<Memory>();
    for (const { id } of memories) {
      for (const link of this.#linksOf(id)) {
        const other = link.relation === relation && link[end] !== id ? this.#promoted(link[end]) : undefined;
        if (other) others.add(other);
      }
    }
    return [...others];
  }

  /** The memory and those that the given links lead to. */
  #connected(memory: Memory, follows: (link: Link) => boolean): Memory[] {
    const reached = new Map([[memory.id, memory]]);
    for (const id of reached.keys()) {
      for (const link of this.#linksOf(id)) {
        const other = this.#promoted(link.newer === id ? link.older : link.newer);
        if (other && !reached.has(other.id) && follows(link)) reached.set(other.id, other);
      }
    }
    return [...reached.values()];
  }
}

/** Gives each memory the validity of the first time that it was said, which is worked out once for all its repeats. */
export function sharedByRepeats(
  validityOf: (memory: Memory) => Validity,
  view: Viewpoint,
): (memory: Memory) => Validity {
  const known = new Map<Memory, Validity>();
  return (memory) => {
    const shared = known.get(memory);
    if (shared) return shared;
    const own = validityOf(memory);
    // A memory counts among its own occurrences even where the viewer may not see it, but not among another's.
    if (own.occurrences.length === 1 || !view.admits(memory)) return own;
    const validity = own.occurrences[0] === memory ? own : validityOf(own.occurrences[0]);
    for (const repeat of validity.occurrences) known.set(repeat, validity);
    return validity;
  };
}

/** Whether a statement has begun to hold. `now` hides nothing said later, but "from Monday" waits for Monday. */
function holds(memory: Memory, { now, asOf }: Viewpoint): boolean {
  return heldFrom(memory) <= (asOf ?? Math.max(now, memory.evidence.at));
}
