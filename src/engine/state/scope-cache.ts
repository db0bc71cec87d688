import type { Scope } from "../../domain/scope.ts";
import type { Store } from "../../ports/store.ts";
import { LiveScope } from "./live-scope.ts";
import type { ScopeState } from "./scope-state.ts";
import type { ScopeWrite } from "./scope-write.ts";

const RECORDS_KEPT = 300_000;
/** What an empty scope's indexes cost, in records. */
const RECORDS_PER_SCOPE = 100;

/** The scopes in use, with the least lately used dropped past a bound. A dropped one is read again when needed. */
export class ScopeCache {
  readonly #store: Store;
  readonly #scopes = new Map<string, { live: LiveScope; weight: number }>();
  #weight = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  async read(scope: Scope): Promise<ScopeState> {
    const state = await this.live(scope).read(scope);
    // Weighed again, now that it is loaded.
    this.live(scope);
    return state;
  }

  write<T>(scope: Scope, work: (write: ScopeWrite) => Promise<T>): Promise<T> {
    return this.live(scope).write(scope, work);
  }

  live({ key }: Scope): LiveScope {
    const live = this.#scopes.get(key)?.live ?? new LiveScope(this.#store);
    this.#drop(key);
    const weight = live.size + RECORDS_PER_SCOPE;
    for (const oldest of this.#scopes.keys()) {
      if (this.#weight + weight <= RECORDS_KEPT) break;
      this.#drop(oldest);
    }
    this.#scopes.set(key, { live, weight });
    this.#weight += weight;
    return live;
  }

  #drop(key: string): void {
    this.#weight -= this.#scopes.get(key)?.weight ?? 0;
    this.#scopes.delete(key);
  }
}
