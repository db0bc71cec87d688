import { isAbsolute } from "node:path";
import { MemvouchError } from "../domain/errors.ts";
import { OUTCOMES, type Outcome } from "../domain/memory.ts";
import type { Labels, Message } from "../domain/message.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";
import type { Restored } from "../engine/transfer/restore.ts";
import { foundQueueFull, type Receipt } from "../engine/write/receipt.ts";
import type { ReadEvent } from "../formats/index.ts";
import { isGoneFrom } from "../formats/input/left-out.ts";

/** Several of the engine's batches, so that it can embed one while it stores another. */
const BATCH = { messages: 2000, characters: 800_000 };
const SKIPS_LISTED = 1000;
const FAULTS_OF_ONE_MESSAGE = ["INVALID_INPUT", "LIMIT_EXCEEDED", "CONFLICT"];

export interface ImportSummary extends Record<Outcome, number> {
  stored: number;
  /** Messages that an earlier import had stored, or that have been erased since. */
  known: number;
  /** Those of the known that have been erased, and stay so. */
  erased: number;
  skipped: number;
  /** Passages that a document no longer has, and those of files that a folder no longer has. */
  superseded: number;
  /** Known messages that changed between the user and other people, as another speaker was named. */
  reassigned: number;
  /** The first of those that were skipped. */
  readonly skips: { readonly where: string; readonly reason: string }[];
  /** What was assumed and may be wrong, each with its remedy. */
  readonly warnings: { readonly where: string; readonly message: string }[];
  /** One for each of memvouch's own exports among the files. */
  readonly restored: Restored[];
  /** Set when it stopped at a chat between people, to ask which of these is the user. */
  speakers?: readonly string[];
}

export interface ImportTarget {
  /** Asked for only when there is a message to store. */
  scope(): ScopedMemory;
  restore(lines: AsyncIterable<unknown>): Promise<Restored>;
  readonly labels?: Labels;
  /** Stops before a chat that does not say who the user is, and gives its speakers. */
  readonly askForUser?: boolean;
}

/** Stores what a reader yields. Readers give stable refs, so running it again resumes it. */
export async function importEvents(events: AsyncIterable<ReadEvent>, target: ImportTarget): Promise<ImportSummary> {
  const batches = new Batches(target);
  const iterator = events[Symbol.asyncIterator]();
  // An export marks its own end, so its lines are read from the same stream, which can continue after it.
  async function* linesFrom(first: unknown): AsyncGenerator<unknown> {
    yield first;
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
      if (next.value.type === "record") yield next.value.value;
    }
  }
  try {
    for await (const event of { [Symbol.asyncIterator]: () => iterator }) {
      if (target.askForUser && event.type === "warning") batches.summary.speakers ??= event.speakers;
      // The rest is still read, since a browser whose upload is cut off never sees the reply.
      if (batches.summary.speakers) continue;
      if (event.type === "record") batches.summary.restored.push(await target.restore(linesFrom(event.value)));
      else await batches.add(event);
    }
    return await batches.finish();
  } catch (error) {
    const { stored } = batches.summary;
    if (error instanceof MemvouchError && stored > 0)
      error.message += ` Messages stored before this: ${stored}. Importing again adds only the rest.`;
    throw error;
  }
}

interface Located {
  readonly message: Message;
  readonly where: string;
}

class Batches {
  readonly summary: ImportSummary = {
    stored: 0,
    known: 0,
    erased: 0,
    skipped: 0,
    superseded: 0,
    reassigned: 0,
    promoted: 0,
    held: 0,
    rejected: 0,
    skips: [],
    warnings: [],
    restored: [],
  };
  readonly #target: ImportTarget;
  #batch: Located[] = [];
  #characters = 0;
  /** Claims that found the review queue full. */
  #unqueued = 0;
  /** The refs of people's messages, which an earlier import may have stored in the other role. */
  readonly #chosen = { user: [] as string[], others: [] as string[] };

  constructor(target: ImportTarget) {
    this.#target = target;
  }

  async add(event: ReadEvent): Promise<void> {
    if (event.type === "skipped") this.#skip(event.where, event.reason);
    if (event.type === "warning") this.#warn(event.where, event.message);
    if (event.type === "document" || event.type === "folder") {
      await this.#flush();
      // An archive that holds only exports needs no subject.
      if (this.summary.stored + this.summary.known === 0) return;
      if (event.type === "document") await this.#supersede(event.origin, event.refs);
      else await this.#retireDeleted(isGoneFrom(event.origin, event.origins));
    }
    if (event.type !== "message") return;
    if (event.isChosen) this.#chosen[event.message.role === "user" ? "user" : "others"].push(event.message.ref);
    this.#batch.push(event);
    this.#characters += event.message.content.length;
    if (this.#batch.length >= BATCH.messages || this.#characters >= BATCH.characters) await this.#flush();
  }

  async finish(): Promise<ImportSummary> {
    await this.#flush();
    if (this.summary.known > 0 && this.#chosen.user.length > 0)
      this.summary.reassigned = (await this.#target.scope().reassign(this.#chosen)).reassigned;
    if (this.#unqueued > 0) {
      const remedy =
        "They are kept as evidence. To see them, raise review.limitPerOrigin in the policy, and run replay.";
      this.#warn("review", `the queue had no room for ${this.#unqueued} claims from outside content. ${remedy}`);
    }
    return this.summary;
  }

  async #supersede(origin: string, refs: readonly string[]): Promise<void> {
    const { superseded } = await this.#target.scope().supersede({ origin, refs });
    this.summary.superseded += superseded;
    // Two uploads with the same name may be unrelated documents, so the user is warned. A path always names the same
    // file.
    if (superseded === 0 || isAbsolute(origin)) return;
    const remedy = "If that was another document, import it again under a name of its own.";
    this.#warn(origin, `an earlier upload had this name, and ${superseded} of its passages were superseded. ${remedy}`);
  }

  async #retireDeleted(isGone: (origin: string) => boolean): Promise<void> {
    const { items } = await this.#target.scope().origins();
    for (const { origin } of items) if (origin !== undefined && isGone(origin)) await this.#supersede(origin, []);
  }

  async #flush(): Promise<void> {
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
    this.summary.erased += receipt.evidence.filter(({ status }) => status === "erased").length;
    this.#unqueued += receipt.rejected.filter(foundQueueFull).length;
    for (const outcome of OUTCOMES)
      this.summary[outcome] += receipt[outcome].filter(({ evidence }) => stored.has(evidence)).length;
  }

  #warn(where: string, message: string): void {
    if (this.summary.warnings.length < SKIPS_LISTED) this.summary.warnings.push({ where, message });
  }

  #skip(where: string, reason: string): void {
    this.summary.skipped += 1;
    if (this.summary.skips.length < SKIPS_LISTED) this.summary.skips.push({ where, reason });
  }
}
