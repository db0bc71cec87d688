import type { LedgerRecord, SealedEntry } from "../../domain/entry.ts";
import type { Evidence } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { placeOf, seqOf } from "../../indexing/postings.ts";
import { type LooseEntry, seal } from "../../ledger/chain.ts";
import { TAG } from "../../ports/lookup.ts";
import type { Head, Transaction } from "../../ports/store.ts";
import { chunks } from "../../util/chunks.ts";
import { pace } from "../../util/pace.ts";
import { EXACT_SCAN, fileAnew } from "./file-anew.ts";
import { isOfEntries } from "./lists.ts";
import { toRow } from "./memory-row.ts";
import type { ScopeState, WithReader } from "./scope-state.ts";
import { storeEdits } from "./stored-lists.ts";

const ROWS_AT_ONCE = 128;

/** One transaction on a scope. Whatever is put into its state is stored, with its indexes, before it commits. */
export class ScopeWrite {
  readonly state: ScopeState;
  /** Set once the state holds something that the store no longer does. */
  isOutdated = false;
  readonly #scope: Scope;
  readonly #transaction: Transaction;
  readonly #source: WithReader;
  readonly #before: Head;
  /** The head as of which the store's indexes are complete. */
  #filed: Head;

  constructor(scope: Scope, state: ScopeState, transaction: Transaction) {
    this.state = state;
    this.#scope = scope;
    this.#transaction = transaction;
    this.#source = (work) => work(transaction);
    this.#before = this.#filed = state.head;
  }

  /** Whether the state has run ahead of what is committed. */
  get hasChanged(): boolean {
    return this.state.head !== this.#before || this.state.hasChanges;
  }

  /** Reads through this transaction. The state's own `read` would wait for this write to end, and so deadlock. */
  read<T>(look: (state: ScopeState) => T): Promise<T> {
    return this.state.read(() => look(this.state), this.#source);
  }

  /** A copy to try something out on. */
  async fork(): Promise<ScopeState> {
    await this.#store();
    return this.state.fresh(this.#source).ready();
  }

  async whole(): Promise<ScopeState> {
    await this.#store();
    return this.state.whole({}, this.#source);
  }

  setHead(fields: Partial<Head>): void {
    const version =
      this.state.head === this.#before ? Math.max(this.#before.version + 1, Date.now()) : this.state.head.version;
    this.state.head = { ...this.state.head, ...fields, version };
  }

  async append(entries: readonly LooseEntry[]): Promise<SealedEntry[]> {
    const sealed = seal(this.#scope, this.state.head, entries);
    const last = sealed.at(-1);
    if (!last) return sealed;
    this.setHead({ seq: last.seq, hash: last.hash, subject: this.#scope.subject ?? this.state.head.subject });
    this.state.addEntries(sealed);
    await this.#transaction.append(sealed);
    return sealed;
  }

  /** Puts the memories of a whole scope in place of all that are stored. */
  async replaceMemories(whole: ScopeState): Promise<void> {
    await this.#store();
    await this.#transaction.deleteMemories("all");
    await this.#insert([...whole.everyMemory()], whole);
    await this.fileAnew(whole);
  }

  async fileAnew(whole: ScopeState): Promise<void> {
    this.setHead({});
    this.isOutdated = true;
    await fileAnew(this.#transaction, whole);
  }

  /** Empties ledger entries, and deletes the memories of some messages, or of all. */
  async erase(
    records: readonly LedgerRecord[],
    evidence: readonly Evidence[] | "all",
    memoryIds: readonly string[],
  ): Promise<void> {
    const seqs = evidence === "all" ? evidence : evidence.map(({ seq }) => seq);
    if (seqs !== "all")
      this.state.unfile([...records, ...(await this.read((state) => seqs.flatMap((seq) => state.memoriesAt(seq))))]);
    this.setHead({ erased: this.state.head.seq + 1 });
    this.isOutdated = true;
    await this.#transaction.erase(
      records.map(({ seq }) => seq),
      memoryIds,
    );
    await this.#transaction.deleteMemories(seqs === "all" ? seqs : { seqs });
    if (seqs === "all") await this.fileAnew(await this.whole());
  }

  /** Drops the subject's name, and its audit trail, where it can stand as an actor. */
  async eraseSubject(): Promise<void> {
    this.setHead({ subject: undefined });
    await this.#transaction.deleteRuns(Number.MAX_SAFE_INTEGER);
  }

  async finish(): Promise<void> {
    const stored = await this.#store();
    if (!this.isOutdated && stored.some(({ embedding }) => embedding) && (await this.read(needsSigns)))
      await this.fileAnew(await this.whole());
    if (this.hasChanged) await this.#transaction.setHead(this.state.head);
  }

  /** Stores what has been put into the state, and gives those memories. */
  async #store(): Promise<Memory[]> {
    if (!this.state.hasChanges) return [];
    this.setHead({});
    const { changed, edits } = this.state.takeChanges();
    const memories = Array.from(changed.values(), ({ memory }) => memory);
    const places = [...changed.values()].flatMap(({ memory, isStored }) => (isStored ? placeOf(memory) : []));
    await this.#transaction.deleteMemories({ places });
    await this.#insert(memories, this.state);
    const { seq, built } = this.#filed;
    await storeEdits(this.#transaction, edits, (name, place) => seqOf(place) > (isOfEntries(name) ? seq : built));
    this.#filed = this.state.head;
    return memories;
  }

  async #insert(memories: readonly Memory[], among: ScopeState): Promise<void> {
    for (const some of chunks(memories, ROWS_AT_ONCE)) {
      await this.#transaction.addMemories(
        some.map((memory) => toRow(memory, among.memoriesAt(memory.evidence.seq).length)),
      );
      await pace();
    }
  }
}

/** Whether a scope has just outgrown comparing every vector. */
function needsSigns(state: ScopeState): boolean {
  if (state.list("centre").length > 0) return false;
  const units = state.list("unit");
  return units.take(0, 1, EXACT_SCAN + 1, (at) => units.has(at, TAG.embedded)).length > EXACT_SCAN;
}
