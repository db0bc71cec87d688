import type { Run, Usage } from "../domain/audit.ts";
import { messageOf } from "../domain/errors.ts";
import { Mutex } from "../domain/mutex.ts";
import type { Scope } from "../domain/scope.ts";
import { bucketOf, type Metric, type Tally } from "../domain/tally.ts";
import { DAY } from "../domain/time.ts";
import type { Transaction } from "../ports/store.ts";
import type { Engine } from "./engine.ts";

const FLUSH_AFTER_MS = 250;
const FLUSH_AT_RUNS = 256;

interface Batch {
  readonly scope: Scope;
  /** Each with the scope's epoch when it read the scope. */
  readonly runs: { readonly run: Run; readonly epoch: number }[];
  readonly tallies: Map<string, Tally>;
}

/** Writes the audit trail, usage and costs to the store in batches, so that a recall never waits for the disk. */
export class ActivityLog {
  readonly #engine: Pick<Engine, "store" | "policy" | "notify" | "now">;
  readonly #flushing = new Mutex();
  #batches = new Map<string, Batch>();
  #timer?: NodeJS.Timeout;

  constructor(engine: Pick<Engine, "store" | "policy" | "notify" | "now">) {
    this.#engine = engine;
  }

  addRun(scope: Scope, run: Run, epoch: number): void {
    if (this.#batchFor(scope).runs.push({ run, epoch }) >= FLUSH_AT_RUNS) void this.flush();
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
    const { store, notify } = this.#engine;
    return this.#flushing.run(async () => {
      for (const batch of batches.values()) {
        await store
          .transaction(batch.scope, (transaction) => this.#write(transaction, batch))
          .catch((error) =>
            notify({ type: "warning", message: `Could not write the audit trail: ${messageOf(error)}` }),
          );
      }
    });
  }

  #batchFor(scope: Scope): Batch {
    const batch: Batch = this.#batches.get(scope.key) ?? { scope, runs: [], tallies: new Map() };
    this.#batches.set(scope.key, batch);
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_AFTER_MS);
    return batch;
  }

  async #write(transaction: Transaction, { runs, tallies }: Batch): Promise<void> {
    const { epoch, subject } = await transaction.head();
    // Asking about an unknown or erased subject must not bring it into being.
    if (subject === undefined) return;
    await transaction.addTallies([...tallies.values()]);
    if (runs.length === 0) return;
    // A run from before an erasure must not write back what the erasure removed.
    const safe = runs.map((entry) => (entry.epoch === epoch ? entry.run : { ...entry.run, words: undefined }));
    const { days } = this.#engine.policy.audit;
    if (days > 0) await transaction.addRuns(safe);
    await transaction.addUsage(usageIn(safe.filter(({ words }) => words)));
    await transaction.deleteRuns(this.#engine.now() - days * DAY);
  }
}

function usageIn(runs: readonly Run[]): Usage[] {
  const usage = new Map<string, Usage>();
  for (const { action, served, at } of runs) {
    if (action !== "recall") continue;
    for (const { id } of served) usage.set(id, { memory: id, uses: (usage.get(id)?.uses ?? 0) + 1, usedAt: at });
  }
  return [...usage.values()];
}
