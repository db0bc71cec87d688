import type { Scope } from "../../domain/scope.ts";
import type { Head, Store } from "../../ports/store.ts";
import { KeyedMutex } from "../../util/mutex.ts";
import { ScopeState, type WithReader } from "./scope-state.ts";
import { ScopeWrite } from "./scope-write.ts";

const MEGABYTE = 2 ** 20;
/**
 * What is kept between calls: in all, beside the largest scope, of one scope's rows, and of its lists when the rows are let go.
 * V8 lets its heap grow to several times what is live, so each byte of a row costs the process about five.
 */
const KEPT = { bytes: 160 * MEGABYTE, besideLargest: 32 * MEGABYTE, rowBytes: 32 * MEGABYTE, listBytes: 80 * MEGABYTE };
/** What a scope costs with nothing at hand. */
const SCOPE_BYTES = 10_000;

/**
 * The way to each scope. What earlier calls fetched is kept, within a bound, for as long as the store's head is the same.
 * Nothing depends on it: a scope that has been dropped is fetched again as far as the next call needs.
 */
export class Scopes {
  /** Held while a scope is built, its backlog is cleared or its excess is archived, so that this process does each once. */
  readonly building = new KeyedMutex();
  readonly backfilling = new KeyedMutex();
  readonly archiving = new KeyedMutex();
  readonly #store: Store;
  readonly #turns = new KeyedMutex();
  /** The least lately used comes first. */
  readonly #kept = new Map<string, { readonly state: ScopeState; readonly bytes: number }>();
  #bytes = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The scope as the store has it now. */
  open(scope: Scope): Promise<ScopeState> {
    return this.#turns.run(scope.key, async () => {
      const reader = this.#store.reader(scope);
      return this.#ready(scope, await reader.head(), (work) => work(reader));
    });
  }

  async read<T>(scope: Scope, look: (state: ScopeState) => T): Promise<T> {
    const state = await this.open(scope);
    return state.read(() => look(state));
  }

  /** No model may be called inside `work`: it holds the scope's write lock. */
  write<T>(scope: Scope, work: (write: ScopeWrite) => Promise<T>): Promise<T> {
    return this.#turns.run(scope.key, async () => {
      let write: ScopeWrite | undefined;
      try {
        const result = await this.#store.transaction(scope, async (transaction) => {
          const state = await this.#ready(scope, await transaction.head(), (fetch) => fetch(transaction));
          write = new ScopeWrite(scope, state, transaction);
          const outcome = await work(write);
          await write.finish();
          return outcome;
        });
        this.#keep(scope, write?.isOutdated ? undefined : write?.state);
        return result;
      } catch (error) {
        if (write?.hasChanged) this.#keep(scope, undefined);
        throw error;
      }
    });
  }

  async #ready(scope: Scope, head: Head, atOnce: WithReader): Promise<ScopeState> {
    const kept = this.#kept.get(scope.key)?.state;
    const isCurrent = kept?.head.version === head.version && kept.head.hash === head.hash;
    const state = !isCurrent
      ? new ScopeState(head, this.#sourceFor(scope))
      : kept.weight.rows > KEPT.rowBytes
        ? kept.lightened(KEPT.listBytes)
        : kept;
    this.#keep(scope, state);
    return state.ready(atOnce);
  }

  #sourceFor(scope: Scope): WithReader {
    const reader = this.#store.reader(scope);
    return (work) =>
      this.#turns.run(scope.key, () => work(reader)).finally(() => this.#keep(scope, this.#kept.get(scope.key)?.state));
  }

  #keep({ key }: Scope, state: ScopeState | undefined): void {
    this.#drop(key);
    if (!state) return;
    const bytes = SCOPE_BYTES + state.weight.all;
    this.#kept.set(key, { state, bytes });
    this.#bytes += bytes;
    let largest = 0;
    for (const kept of this.#kept.values()) largest = Math.max(largest, kept.bytes);
    for (const oldest of this.#kept.keys()) {
      if (this.#bytes <= Math.min(KEPT.bytes, largest + KEPT.besideLargest)) break;
      this.#drop(oldest);
    }
  }

  #drop(key: string): void {
    this.#bytes -= this.#kept.get(key)?.bytes ?? 0;
    this.#kept.delete(key);
  }
}
