import type { Run, Usage } from "../../domain/audit.ts";
import { messageOf } from "../../domain/errors.ts";
import { Mutex } from "../../domain/mutex.ts";
import type { Notify } from "../../domain/notice.ts";
import type { Scope } from "../../domain/scope.ts";
import { DAY } from "../../domain/time.ts";
import type { Store } from "../../ports/store.ts";

const FLUSH_AFTER_MS = 250;
const FLUSH_AT_RUNS = 256;

interface Waiting {
  readonly run: Run;
  /** The scope's epoch when the run read it. */
  readonly epoch: number;
}

/** Writes runs to the store in batches, so that a recall never waits for the disk. */
export class AuditLog {
  readonly #store: Store;
  readonly #retentionDays: number;
  readonly #notify: Notify;
  readonly #flushing = new Mutex();
  #waiting = new Map<string, { scope: Scope; runs: Waiting[] }>();
  #timer?: NodeJS.Timeout;

  constructor(store: Store, retentionDays: number, notify: Notify) {
    this.#store = store;
    this.#retentionDays = retentionDays;
    this.#notify = notify;
  }

  add(scope: Scope, run: Run, epoch: number): void {
    const batch = this.#waiting.get(scope.key) ?? { scope, runs: [] };
    this.#waiting.set(scope.key, batch);
    if (batch.runs.push({ run, epoch }) >= FLUSH_AT_RUNS) void this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), FLUSH_AFTER_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batches = this.#waiting;
    this.#waiting = new Map();
    return this.#flushing.run(async () => {
      for (const { scope, runs } of batches.values()) {
        await this.#write(scope, runs).catch((error) =>
          this.#notify({ type: "warning", message: `Could not write the audit trail: ${messageOf(error)}` }),
        );
      }
    });
  }

  #write(scope: Scope, waiting: readonly Waiting[]): Promise<void> {
    return this.#store.transaction(scope, async (transaction) => {
      const { epoch } = await transaction.head();
      // A run from before an erasure must not write back what the erasure removed.
      const current = waiting.filter((entry) => entry.epoch === epoch).map(({ run }) => run);
      const runs = waiting.map(({ run, ...entry }) => (entry.epoch === epoch ? run : { ...run, words: undefined }));
      if (this.#retentionDays > 0) await transaction.addRuns(runs);
      await transaction.addUsage(usageIn(current));
      await transaction.deleteRuns((runs.at(-1)?.at ?? 0) - this.#retentionDays * DAY);
    });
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
