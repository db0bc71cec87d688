import { byTimeSaid } from "../../domain/evidence.ts";
import type { Link, Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import type { Instant } from "../../domain/time.ts";
import type { Standing } from "../hit.ts";

/** The time from which a caller looks, and what that caller may see. */
export type Viewpoint = Pick<Query, "now" | "asOf" | "admits">;

export function heldFrom(memory: Memory): Instant {
  return memory.validFrom ?? memory.evidence.at;
}

/** A scope's promoted memories and the links between them. Status is never stored: it is read off the links. */
export class Timeline {
  readonly #memories = new Map<string, Memory>();
  readonly #links = new Map<string, Link[]>();

  add(memory: Memory): void {
    this.#memories.set(memory.id, memory);
    for (const link of memory.links) {
      for (const id of [link.newer, link.older]) {
        const links = this.#links.get(id);
        if (links) links.push(link);
        else this.#links.set(id, [link]);
      }
    }
  }

  standing(memory: Memory, view: Viewpoint): Standing {
    const occurrences = this.#connected(memory, (link) => link.relation === "repeats", view);
    const others = (relation: Link["relation"], ends: readonly ("newer" | "older")[]): Memory[] =>
      occurrences
        .flatMap(({ id }) => this.#links.get(id) ?? [])
        .filter((link) => link.relation === relation)
        .flatMap((link) => ends.flatMap((end) => this.#memories.get(link[end]) ?? []))
        .filter((other) => !occurrences.includes(other) && heldFrom(other) <= (view.asOf ?? Infinity));

    const lastSaid = occurrences.reduce((a, b) => (byTimeSaid(a.evidence, b.evidence) < 0 ? b : a));
    const [supersededBy] = others("replaces", ["newer"])
      .filter((other) => byTimeSaid(other.evidence, lastSaid.evidence) >= 0)
      .sort((a, b) => heldFrom(a) - heldFrom(b));
    const validTo = supersededBy ? heldFrom(supersededBy) : lastSaid.validTo;
    const ended = supersededBy !== undefined || (validTo ?? Infinity) <= (view.asOf ?? view.now);
    const disputedBy = ended ? [] : others("disputes", ["newer", "older"]).filter(view.admits);
    const status = ended ? "superseded" : disputedBy.length > 0 ? "disputed" : "current";
    return { status, validTo, supersededBy, disputedBy, occurrences };
  }

  /** Every version of what a memory states, oldest first. */
  versions(memory: Memory, view: Viewpoint): Memory[] {
    return this.#connected(memory, () => true, view).sort((a, b) => byTimeSaid(a.evidence, b.evidence));
  }

  /** The memory and those that the given links lead to, in the order in which they were learned. */
  #connected(memory: Memory, follows: (link: Link) => boolean, view: Viewpoint): [Memory, ...Memory[]] {
    const reached = new Set([memory.id]);
    const found: [Memory, ...Memory[]] = [memory];
    for (const id of reached) {
      for (const link of this.#links.get(id) ?? []) {
        const other = this.#memories.get(link.newer === id ? link.older : link.newer);
        if (!other || reached.has(other.id) || !follows(link)) continue;
        reached.add(other.id);
        if (view.admits(other)) found.push(other);
      }
    }
    return found.sort((a, b) => a.evidence.seq - b.evidence.seq || a.span.start - b.span.start);
  }
}
