import { chunks } from "../../domain/chunks.ts";
import type { Entry } from "../../domain/entry.ts";
import type { Memory } from "../../domain/memory.ts";
import { pace } from "../../domain/pace.ts";
import { needsEmbedding } from "../../gate/gate.ts";
import { Provenance } from "../../gate/provenance.ts";
import { Ledger } from "../../ledger/ledger.ts";
import { type Changes, EMPTY_HEAD, type Head } from "../../ports/store.ts";
import { Timeline } from "../../recall/arbitrate/timeline.ts";
import { RecallIndex } from "../../recall/recall-index.ts";
import type { Surroundings } from "../../revise/excerpt.ts";
import { Reviser } from "../../revise/reviser.ts";
import { Shortlist } from "../../revise/shortlist.ts";
import { fromRow } from "./memory-row.ts";

const ROWS_AT_ONCE = 100;

export function isPromoted(memory: Memory): boolean {
  return memory.decision.outcome === "promoted";
}

/**
 * One process's copy of a scope. The indexes are built on first use and only ever added to: when a memory has to leave
 * them they are dropped, which is simple, and leaves no trace of it behind.
 */
export class ScopeState {
  head: Head = EMPTY_HEAD;
  readonly ledger: Ledger;
  readonly #memories = new Map<string, Memory>();
  readonly #byEvidence = new Map<string, Memory[]>();
  readonly #unembedded = new Set<string>();
  readonly #uncompared = new Set<string>();
  #activeCount?: number;
  #recall?: RecallIndex;
  #timeline?: Timeline;
  #reviser?: Reviser;
  #shortlist?: Shortlist;
  #provenance?: Provenance;

  readonly surroundings: Surroundings = {
    unit: (id) => this.#memories.get(id),
    unitsOf: ({ id }) => this.memoriesOf(id),
    before: ({ seq }) => this.ledger.evidenceBefore(seq),
  };

  constructor(ledger = new Ledger()) {
    this.ledger = ledger;
  }

  /** Every decided candidate, whatever its outcome, by id. */
  get memories(): ReadonlyMap<string, Memory> {
    return this.#memories;
  }

  memoriesOf(evidenceId: string): readonly Memory[] {
    return this.#byEvidence.get(evidenceId) ?? [];
  }

  /** Ids of the memories that wait for a vector. */
  get unembedded(): ReadonlySet<string> {
    return this.#unembedded;
  }

  /** Ids of the memories that wait for the revision model. */
  get uncompared(): ReadonlySet<string> {
    return this.#uncompared;
  }

  /** Nobody reads a copy that is being filled from nothing, so that alone may pause. */
  async absorb({ head, isWhole, entries, memories }: Changes): Promise<void> {
    for (const some of chunks(entries, ROWS_AT_ONCE)) {
      this.addEntries(some);
      if (isWhole) await pace();
    }
    for (const some of chunks(memories, ROWS_AT_ONCE)) {
      for (const row of some) {
        const evidence = this.ledger.evidenceAt(row.seq);
        // A row without evidence means tampering. It is never served, and `verify` reports it.
        if (evidence) this.put(fromRow(row, evidence));
      }
      if (isWhole) await pace();
    }
    this.head = head;
  }

  addEntries(entries: readonly Entry[]): void {
    for (const entry of entries) {
      this.ledger.add(entry);
      if (entry.type === "shelving" || entry.type === "rollback") this.#recall = this.#activeCount = undefined;
    }
  }

  put(memory: Memory): void {
    const before = this.#memories.get(memory.id);
    const siblings = this.#byEvidence.get(memory.evidence.id) ?? [];
    siblings[before ? siblings.indexOf(before) : siblings.length] = memory;
    this.#byEvidence.set(memory.evidence.id, siblings);
    this.#memories.set(memory.id, memory);
    if (!memory.embedding && needsEmbedding(memory)) this.#unembedded.add(memory.id);
    else this.#unembedded.delete(memory.id);
    if (memory.uncompared && memory.decision.outcome !== "rejected") this.#uncompared.add(memory.id);
    else this.#uncompared.delete(memory.id);

    if (before && isPromoted(before))
      this.#recall = this.#timeline = this.#reviser = this.#shortlist = this.#activeCount = undefined;
    this.#provenance?.add(memory);
    if (!isPromoted(memory)) return;
    if (this.#activeCount !== undefined && this.#isAtHand(memory)) this.#activeCount += 1;
    this.#reviser?.add(memory);
    this.#shortlist?.add(memory);
    this.#timeline?.add(memory);
    if (this.#recall) this.#index(this.#recall, memory);
  }

  /** A copy to try something out on, with or without the memories. */
  fork({ memories }: { memories: boolean }): ScopeState {
    const copy = new ScopeState(this.ledger.fork());
    copy.head = this.head;
    if (memories) for (const memory of this.#memories.values()) copy.put(memory);
    return copy;
  }

  promoted(): Memory[] {
    return [...this.#memories.values()].filter(isPromoted);
  }

  pinned(): Memory[] {
    return [...this.ledger.pins.keys()].flatMap((id) => this.#memories.get(id) ?? []).filter(isPromoted);
  }

  /** How many memories a search can find. */
  get activeCount(): number {
    this.#activeCount ??= this.promoted().filter((memory) => this.#isAtHand(memory)).length;
    return this.#activeCount;
  }

  get recall(): RecallIndex {
    if (!this.#recall) {
      this.#recall = new RecallIndex();
      this.#timeline = undefined;
      for (const memory of this.promoted()) this.#index(this.#recall, memory);
    }
    return this.#recall;
  }

  /** Listing and receipts need only this, and not the costlier search index. */
  get timeline(): Timeline {
    if (this.#recall) return this.#recall.timeline;
    this.#timeline ??= filled(new Timeline(), this.promoted());
    return this.#timeline;
  }

  get reviser(): Reviser {
    this.#reviser ??= filled(new Reviser(), this.promoted());
    return this.#reviser;
  }

  get shortlist(): Shortlist {
    this.#shortlist ??= filled(new Shortlist(this.surroundings), this.promoted());
    return this.#shortlist;
  }

  get provenance(): Provenance {
    this.#provenance ??= filled(new Provenance(), this.#memories.values());
    return this.#provenance;
  }

  #isAtHand({ id }: Memory): boolean {
    const shelf = this.ledger.shelfOf(id);
    return shelf === "active" || shelf === "hidden";
  }

  #index(index: RecallIndex, memory: Memory): void {
    // What is put away cannot be found, but it still retires what it replaced.
    if (this.#isAtHand(memory)) index.add(memory);
    else index.timeline.add(memory);
  }
}

function filled<Index extends { add(memory: Memory): void }>(index: Index, memories: Iterable<Memory>): Index {
  for (const memory of memories) index.add(memory);
  return index;
}
