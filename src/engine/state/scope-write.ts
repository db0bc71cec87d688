import { chunks } from "../../domain/chunks.ts";
import type { SealedEntry } from "../../domain/entry.ts";
import type { Memory } from "../../domain/memory.ts";
import { pace } from "../../domain/pace.ts";
import type { Scope } from "../../domain/scope.ts";
import { type LooseEntry, seal } from "../../ledger/chain.ts";
import type { Head, Transaction } from "../../ports/store.ts";
import { toRow } from "./memory-row.ts";
import type { ScopeState } from "./scope-state.ts";

const ROWS_AT_ONCE = 128;

/** One transaction on a scope, applied to the store and to this process's copy alike. */
export class ScopeWrite {
  readonly state: ScopeState;
  readonly #scope: Scope;
  readonly #transaction: Transaction;
  readonly #before: Head;
  readonly #version: number;

  constructor(scope: Scope, state: ScopeState, transaction: Transaction) {
    this.state = state;
    this.#scope = scope;
    this.#transaction = transaction;
    this.#before = state.head;
    this.#version = Math.max(state.head.version + 1, Date.now());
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
    this.state.head = { ...this.state.head, ...fields, version: this.#version };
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
  async save(memories: Iterable<Memory>, among = this.state): Promise<void> {
    this.setHead({});
    for (const some of chunks([...memories], ROWS_AT_ONCE)) {
      const rows = some.map((memory) => toRow(memory, among.memoriesOf(memory.evidence.id).length));
      await this.#transaction.putMemories(rows, this.#version);
      await pace();
    }
  }

  async replaceMemories(among: ScopeState, memories: Iterable<Memory> = among.memories.values()): Promise<void> {
    this.setHead({ epoch: this.#version });
    await this.#transaction.deleteMemories("all");
    await this.save(memories, among);
  }

  /** Empties ledger entries, and deletes all memories of the given evidence. */
  async erase(
    entrySeqs: readonly number[],
    evidenceSeqs: readonly number[],
    memoryIds: readonly string[],
  ): Promise<void> {
    this.setHead({ epoch: this.#version });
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
