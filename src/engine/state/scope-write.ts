import type { SealedEntry } from "../../domain/entry.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { type LooseEntry, seal } from "../../ledger/chain.ts";
import type { Head, Transaction } from "../../ports/store.ts";
import { toRow } from "./memory-row.ts";
import type { ScopeState } from "./scope-state.ts";

/** One transaction on a scope, applied to the store and to this process's copy alike. */
export class ScopeWrite {
  readonly state: ScopeState;
  readonly #scope: Scope;
  readonly #transaction: Transaction;
  readonly #before: Head;

  constructor(scope: Scope, state: ScopeState, transaction: Transaction) {
    this.state = state;
    this.#scope = scope;
    this.#transaction = transaction;
    this.#before = state.head;
  }

  /** Whether the copy has run ahead of what is committed. */
  get hasChanged(): boolean {
    return this.state.head !== this.#before;
  }

  /** Whether the copy still holds something that the store no longer does. */
  get hasRemoved(): boolean {
    return this.state.head.epoch !== this.#before.epoch;
  }

  setHead(fields: Partial<Head>): void {
    this.state.head = { ...this.state.head, ...fields, version: this.#before.version + 1 };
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

  /** Stores memories that are in the copy already, or that a removal is about to make every process reload. */
  async save(memories: Iterable<Memory>): Promise<void> {
    this.setHead({});
    await this.#transaction.putMemories(Array.from(memories, toRow), this.state.head.version);
  }

  async replaceMemories(memories: Iterable<Memory>): Promise<void> {
    this.setHead({ epoch: this.#before.epoch + 1 });
    await this.#transaction.deleteMemories("all");
    await this.save(memories);
  }

  /** Empties ledger entries, and deletes all memories of the given evidence. */
  async erase(
    entrySeqs: readonly number[],
    evidenceSeqs: readonly number[],
    memoryIds: readonly string[],
  ): Promise<void> {
    this.setHead({ epoch: this.#before.epoch + 1 });
    await this.#transaction.erase(entrySeqs, memoryIds);
    await this.#transaction.deleteMemories(evidenceSeqs);
  }

  /** Drops the subject's name, and its audit trail, where it can stand as an actor. */
  async eraseSubject(): Promise<void> {
    this.setHead({ subject: undefined });
    await this.#transaction.deleteRuns(Number.MAX_SAFE_INTEGER);
  }

  async finish(): Promise<void> {
    if (this.hasChanged) await this.#transaction.setHead(this.state.head);
  }
}
