import { MemvouchError } from "../domain/errors.ts";
import { OUTCOMES, type Outcome } from "../domain/memory.ts";
import type { Labels, Message } from "../domain/message.ts";
import type { Restored } from "../engine/admin/restore.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";
import type { Receipt } from "../engine/write/receipt.ts";
import type { ReadEvent } from "../formats/index.ts";

/** Several of the engine's batches, so that it can embed one while it stores another. */
const BATCH = { messages: 2000, characters: 800_000 };
const SKIPS_LISTED = 1000;
const FAULTS_OF_ONE_MESSAGE = ["INVALID_INPUT", "LIMIT_EXCEEDED", "CONFLICT"];

export interface ImportSummary extends Record<Outcome, number> {
  stored: number;
  /** Messages that an earlier import had stored, or that have been erased since. */
  known: number;
  skipped: number;
  /** Passages that a document no longer has. */
  superseded: number;
  /** The first of those that were skipped. */
  readonly skips: { readonly where: string; readonly reason: string }[];
  /** One for each of memvouch's own exports among the files. */
  readonly restored: Restored[];
}

export interface ImportTarget {
  /** Asked for only when there is a message to store. */
  scope(): ScopedMemory;
  restore(lines: AsyncIterable<unknown>): Promise<Restored>;
  readonly labels?: Labels;
}

/** Stores what a reader yields. Readers give stable refs, so running it again resumes it. */
export async function importEvents(events: AsyncIterable<ReadEvent>, target: ImportTarget): Promise<ImportSummary> {
  const batches = new Batches(target);
  const iterator = events[Symbol.asyncIterator]();
  // An export says where it ends, so its lines are taken off the same stream, which then goes on.
  async function* linesFrom(first: unknown): AsyncGenerator<unknown> {
    yield first;
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
      if (next.value.type === "record") yield next.value.value;
    }
  }
  for await (const event of { [Symbol.asyncIterator]: () => iterator }) {
    if (event.type === "record") batches.summary.restored.push(await target.restore(linesFrom(event.value)));
    else await batches.add(event);
  }
  await batches.flush();
  return batches.summary;
}

interface Located {
  readonly message: Message;
  readonly where: string;
}

class Batches {
  readonly summary: ImportSummary = {
    stored: 0,
    known: 0,
    skipped: 0,
    superseded: 0,
    promoted: 0,
    held: 0,
    rejected: 0,
    skips: [],
    restored: [],
  };
  readonly #target: ImportTarget;
  #batch: Located[] = [];
  #characters = 0;

  constructor(target: ImportTarget) {
    this.#target = target;
  }

  async add(event: ReadEvent): Promise<void> {
    if (event.type === "skipped") this.#skip(event.where, event.reason);
    if (event.type === "document") {
      await this.flush();
      this.summary.superseded += (
        await this.#target.scope().supersede({ origin: event.origin, refs: event.refs })
      ).superseded;
    }
    if (event.type !== "message") return;
    this.#batch.push(event);
    this.#characters += event.message.content.length;
    if (this.#batch.length >= BATCH.messages || this.#characters >= BATCH.characters) await this.flush();
  }

  async flush(): Promise<void> {
    const batch = this.#batch;
    this.#batch = [];
    this.#characters = 0;
    if (batch.length > 0) await this.#store(batch);
  }

  /** A call is refused whole, so a refused batch is halved until the message at fault stands alone. */
  async #store(batch: readonly Located[]): Promise<void> {
    const scope = this.#target.scope();
    try {
      this.#count(
        await scope.remember(
          batch.map(({ message }) => message),
          { ...this.#target.labels, wait: true },
        ),
      );
    } catch (error) {
      if (!(error instanceof MemvouchError) || !FAULTS_OF_ONE_MESSAGE.includes(error.code)) throw error;
      const [first, second] = batch;
      if (first && !second) return this.#skip(first.where, error.message.replace(/^messages\[0\]\.?/, ""));
      await this.#store(batch.slice(0, batch.length >> 1));
      await this.#store(batch.slice(batch.length >> 1));
    }
  }

  #count(receipt: Receipt): void {
    const stored = new Set(receipt.evidence.filter(({ status }) => status === "stored").map(({ id }) => id));
    this.summary.stored += stored.size;
    this.summary.known += receipt.evidence.length - stored.size;
    for (const outcome of OUTCOMES)
      this.summary[outcome] += receipt[outcome].filter(({ evidence }) => stored.has(evidence)).length;
  }

  #skip(where: string, reason: string): void {
    this.summary.skipped += 1;
    if (this.summary.skips.length < SKIPS_LISTED) this.summary.skips.push({ where, reason });
  }
}
