import type { MemoryUsage, Run } from "../domain/audit.ts";
import { messageOf } from "../domain/errors.ts";
import type { Scope } from "../domain/scope.ts";
import { DAY } from "../domain/time.ts";
import type { Transaction } from "../ports/store.ts";
import { Mutex } from "../util/mutex.ts";
import { pace } from "../util/pace.ts";
import { bucketOf, type Metric, type Tally } from "../util/tally.ts";
import type { Engine } from "./engine.ts";

const FLUSH_AFTER_MS = 250;

type Parts = Pick<Engine, "store" | "notify" | "now">;

/** A run, with what held when it read the scope. */
interface LoggedRun {
  readonly run: Run;
  readonly erased: number;
  /** How long the policy keeps it. */
  readonly days: number;
}

interface Batch {
  readonly scope: Scope;
  readonly runs: LoggedRun[];
  readonly tallies: Map<string, Tally>;
}

/** Writes each run to the audit trail at once, and usage and costs in batches. */
export class ActivityLog {
  readonly #engine: Parts;
  readonly #flushing = new Mutex();
  /** By scope: the runs that wait for the write before theirs, and the last write. */
  readonly #trails = new Map<string, { waiting?: LoggedRun[]; written: Promise<void> }>();
  /** By caller: the writes of the runs that it has made, in any scope. */
  readonly #awaited = new Map<string, Promise<unknown>>();
  #batches = new Map<string, Batch>();
  #timer?: NodeJS.Timeout;

  constructor(engine: Parts) {
    this.#engine = engine;
  }

  addRun(caller: Scope, scope: Scope, logged: LoggedRun): void {
    this.#batchFor(scope).runs.push(logged);
    if (logged.days === 0) return;
    const awaited = Promise.all([this.#awaited.get(caller.key), this.#record(scope, logged)]).then(() => {
      if (this.#awaited.get(caller.key) === awaited) this.#awaited.delete(caller.key);
    });
    this.#awaited.set(caller.key, awaited);
  }

  /** Resolves once a caller's runs are in the store. If a lock is in their way it gives up, and they are written later. */
  async recorded(caller: Scope): Promise<void> {
    const written = this.#awaited.get(caller.key);
    if (!written) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, this.#engine.store.lightWriteMs);
      void written.then(() => resolve(clearTimeout(timer)));
    });
  }

  count(scope: Scope, name: Metric, value: number): void {
    const { tallies } = this.#batchFor(scope);
    const day = Math.floor(this.#engine.now() / DAY);
    const bucket = bucketOf(name, value);
    const key = `${day} ${name} ${bucket}`;
    const { count = 0, total = 0 } = tallies.get(key) ?? {};
    tallies.set(key, { day, name, bucket, count: count + 1, total: total + value });
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batches = this.#batches;
    this.#batches = new Map();
    return this.#flushing.run(async () => {
      await Promise.all(this.#awaited.values());
      for (const { scope, runs, tallies } of batches.values()) {
        await this.#write(scope, runs, async (transaction, safe) => {
          await transaction.addTallies([...tallies.values()]);
          await transaction.addUsage(usageIn(safe.filter(({ words }) => words)));
          const days = runs.at(-1)?.days;
          if (days !== undefined) await transaction.deleteRuns(this.#engine.now() - days * DAY);
        });
        await pace();
      }
    });
  }

  #batchFor(scope: Scope): Batch {
    const batch: Batch = this.#batches.get(scope.key) ?? { scope, runs: [], tallies: new Map() };
    this.#batches.set(scope.key, batch);
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_AFTER_MS);
    return batch;
  }

  /** A scope has one write under way at most, so that a locked one cannot take up every connection. */
  #record(scope: Scope, logged: LoggedRun): Promise<void> {
    const trail = this.#trails.get(scope.key) ?? { written: Promise.resolve() };
    this.#trails.set(scope.key, trail);
    if (trail.waiting?.push(logged)) return trail.written;
    const runs = [logged];
    trail.waiting = runs;
    trail.written = trail.written.then(async () => {
      trail.waiting = undefined;
      await this.#write(scope, runs, (transaction, safe) => transaction.addRuns(safe));
      if (!trail.waiting) this.#trails.delete(scope.key);
    });
    return trail.written;
  }

  async #write(
    scope: Scope,
    runs: readonly LoggedRun[],
    work: (transaction: Transaction, runs: Run[]) => Promise<void>,
  ): Promise<void> {
    const { store, notify } = this.#engine;
    const write = async (transaction: Transaction): Promise<void> => {
      const { erased, subject } = await transaction.head();
      // Logging a read of an unknown or erased subject must not create that subject.
      if (subject === undefined) return;
      // A run from before an erasure must not write back what the erasure removed.
      const safe = runs.map((entry) => (entry.erased === erased ? entry.run : { ...entry.run, words: undefined }));
      await work(transaction, safe);
    };
    await store
      .transaction(scope, write, "light")
      .catch((error) => notify({ type: "warning", message: `Could not write the audit trail: ${messageOf(error)}` }));
  }
}

function usageIn(runs: readonly Run[]): MemoryUsage[] {
  const usage = new Map<string, MemoryUsage>();
  for (const { action, served, at } of runs) {
    if (action !== "recall") continue;
    for (const { id } of served) usage.set(id, { memory: id, uses: (usage.get(id)?.uses ?? 0) + 1, usedAt: at });
  }
  return [...usage.values()];
}
