import { MemvouchError } from "../../domain/errors.ts";
import { Mutex } from "../../domain/mutex.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Changes, Store } from "../../ports/store.ts";
import { ScopeState } from "./scope-state.ts";
import { ScopeWrite } from "./scope-write.ts";

/** Keeps a process's copy of one scope in step with the store. */
export class LiveScope {
  /** Held while ledger entries are built into memory, so that this process does not do that twice over. */
  readonly building = new Mutex();
  readonly backfilling = new Mutex();
  readonly #store: Store;
  readonly #turns = new Mutex();
  #state = new ScopeState();

  constructor(store: Store) {
    this.#store = store;
  }

  /** The number of records held. */
  get size(): number {
    return this.#state.memories.size + this.#state.ledger.records.length;
  }

  read(scope: Scope): Promise<ScopeState> {
    return this.#turns.run(async () => this.#absorb(await this.#store.changesSince(scope, this.#state.head)));
  }

  /** No model may be called inside `work`: it holds the scope's write lock. */
  async write<T>(scope: Scope, work: (write: ScopeWrite) => Promise<T>): Promise<T> {
    // A first load can be long, and is better done before taking the lock.
    if (this.#state.head.version === 0) await this.read(scope);
    return this.#turns.run(async () => {
      let write: ScopeWrite | undefined;
      try {
        const result = await this.#store.transaction(scope, async (transaction) => {
          const state = await this.#absorb(await transaction.changesSince(this.#state.head));
          write = new ScopeWrite(scope, state, transaction);
          const outcome = await work(write);
          await write.finish();
          return outcome;
        });
        if (write?.hasRemoved) this.#state = new ScopeState();
        return result;
      } catch (error) {
        if (write?.hasChanged) this.#state = new ScopeState();
        throw error;
      }
    });
  }

  async #absorb(changes: Changes): Promise<ScopeState> {
    if (changes.isWhole) this.#state = new ScopeState();
    try {
      await this.#state.absorb(changes);
    } catch (cause) {
      this.#state = new ScopeState();
      const message = "A record in the store cannot be read. Run `memvouch verify` to find it, and restore a backup.";
      throw new MemvouchError("STORE_DAMAGED", message, { cause });
    }
    return this.#state;
  }
}
