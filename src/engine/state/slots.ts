import type { Entry, LedgerRecord } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import type { Evidence } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Fetched, FetchRequest, MemoryRow } from "../../ports/store.ts";
import { groupBy } from "../../util/group-by.ts";
import { fromRow } from "./memory-row.ts";

/** What a memory costs in a process, with its vector and all that is read from its text. */
const MEMORY_BYTES = 2500;
const ENTRY_BYTES = 700;

/** One position on the ledger, with the memories of its message. */
export class Slot {
  readonly record: LedgerRecord;
  /** Known once it has been asked for, as the entry may have been replaced by what an erasure left of it. */
  evidence?: Evidence;
  #rows: readonly MemoryRow[];
  #memories?: Memory[];

  constructor(record: LedgerRecord, rows: readonly MemoryRow[] = []) {
    this.record = record;
    this.#rows = rows;
  }

  /** In the order of the text. Call it only once `evidence` is set. */
  get memories(): Memory[] {
    this.#memories ??= orDamaged(() => this.#rows.map((row) => fromRow(row, this.evidence as Evidence)));
    this.#rows = [];
    return this.#memories;
  }

  /** Where the memory with this offset is, or would be put. */
  find(start: number): number {
    const { memories } = this;
    let [low, high] = [0, memories.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((memories[middle] as Memory).span.start < start) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The entries that are at hand. Null means that the store was asked, and has no such entry. */
export class Slots {
  bytes = 0;
  readonly bySeq = new Map<number, Slot | null>();
  readonly byId = new Map<string, Slot | null>();
  readonly byRef = new Map<string, Slot | null>();

  add({ seq, id, type, recordedAt, refDigest, payload }: Entry, rows: readonly MemoryRow[] = []): Slot {
    const record = { seq, id, type, recordedAt, payload: payload && orDamaged(() => JSON.parse(payload)) };
    this.bytes += ENTRY_BYTES + 2 * (payload?.length ?? 0) + MEMORY_BYTES * rows.length;
    const slot = this.addSlot(new Slot(record as LedgerRecord, rows));
    if (refDigest) this.byRef.set(refDigest, slot);
    return slot;
  }

  addSlot(slot: Slot): Slot {
    this.bySeq.set(slot.record.seq, slot);
    this.byId.set(slot.record.id, slot);
    return slot;
  }

  countMemory(): void {
    this.bytes += MEMORY_BYTES;
  }

  /** Takes in what was fetched, as far as the ledger went when this copy was opened. */
  absorb(wanted: FetchRequest, { entries, memories }: Fetched, end: { seq: number; built: number }): void {
    const rows = groupBy(memories, ({ seq }) => seq);
    for (const entry of entries) {
      if (entry.seq <= end.seq && !this.bySeq.get(entry.seq))
        this.add(entry, entry.seq <= end.built ? rows.get(entry.seq) : []);
    }
    const markAbsent = <Key>(known: Map<Key, Slot | null>, keys: readonly Key[] = []): void => {
      for (const key of keys) if (!known.has(key)) known.set(key, null);
      this.bytes += 100 * keys.length;
    };
    markAbsent(this.bySeq, wanted.seqs);
    markAbsent(this.byId, wanted.ids);
    markAbsent(this.byRef, wanted.refs);
  }
}

function orDamaged<T>(parse: () => T): T {
  try {
    return parse();
  } catch (cause) {
    const message = "A record in the store cannot be read. Run `memvouch verify` to find it, and restore a backup.";
    throw new MemvouchError("STORE_DAMAGED", message, { cause });
  }
}
