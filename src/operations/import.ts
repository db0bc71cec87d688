import { MemvouchError } from "../domain/errors.ts";
import { OUTCOMES, type Outcome } from "../domain/memory.ts";
import type { Labels, Message } from "../domain/message.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";
import type { Receipt } from "../engine/write/receipt.ts";
import type { ReadEvent } from "../formats/index.ts";

const BATCH = { messages: 256, characters: 200_000 };
const SKIPS_LISTED = 1000;
const FAULTS_OF_ONE_MESSAGE = ["INVALID_INPUT", "LIMIT_EXCEEDED", "CONFLICT"];

export interface ImportSummary extends Record<Outcome, number> {
  stored: number;
  /** Messages that an earlier import had stored, or that have been erased since. */
  known: number;
  skipped: number;
  /** The first of those that were skipped. */
  readonly skips: { readonly where: string; readonly reason: string }[];
}

interface Located {
  readonly message: Message;
  readonly where: string;
}

/** Remembers what a reader yields, in batches. Readers give stable refs, so running it again resumes it. */
export class Import {
  readonly summary: ImportSummary = { stored: 0, known: 0, skipped: 0, promoted: 0, held: 0, rejected: 0, skips: [] };
  readonly #scope: ScopedMemory;
  readonly #labels: Labels;
  #batch: Located[] = [];
  #characters = 0;

  constructor(scope: ScopedMemory, labels: Labels = {}) {
    this.#scope = scope;
    this.#labels = labels;
  }

  async add(event: ReadEvent): Promise<void> {
    if (event.type === "skipped") this.#skip(event.where, event.reason);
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
    try {
      this.#count(await this.#scope.remember(batch.map(({ message }) => message), this.#labels));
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
    for (const outcome of OUTCOMES) this.summary[outcome] += receipt[outcome].filter(({ evidence }) => stored.has(evidence)).length;
  }

  #skip(where: string, reason: string): void {
    this.summary.skipped += 1;
    if (this.summary.skips.length < SKIPS_LISTED) this.summary.skips.push({ where, reason });
  }
}
