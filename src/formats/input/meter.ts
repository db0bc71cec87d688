import { MemvouchError } from "../../domain/errors.ts";
import type { ReadEvent } from "../events.ts";
import { IMPORT_LIMITS } from "../limits.ts";

const REPORT_EVERY = 256 * 1024;

/** Counts the bytes taken from the source, for progress, and what archives expand to, for the limit on that. */
export class Meter {
  #total: number | undefined;
  #read = 0;
  #reported = 0;
  #expanded = 0;

  expect(bytes: number): void {
    this.#total = (this.#total ?? 0) + bytes;
  }

  advance(bytes: number): void {
    this.#read += bytes;
  }

  expand(bytes: number, name: string): void {
    this.#expanded += bytes;
    const { expandedBytes, expansionRatio } = IMPORT_LIMITS;
    if (this.#expanded <= Math.max(expandedBytes, expansionRatio * (this.#total ?? this.#read))) return;
    throw new MemvouchError(
      "LIMIT_EXCEEDED",
      `${name}: it expands to over ${expandedBytes / 1e9} GB and over ${expansionRatio} times its size. If you trust it, unpack it and import the files.`,
    );
  }

  isDue(): boolean {
    return this.#read - this.#reported >= REPORT_EVERY;
  }

  report(): ReadEvent {
    this.#reported = this.#read;
    const bytes = Math.round(this.#read);
    const total = this.#total;
    return total === undefined
      ? { type: "progress", bytes }
      : { type: "progress", bytes: Math.min(bytes, total), total };
  }

  finish(): ReadEvent {
    this.#read = this.#total ?? this.#read;
    return this.report();
  }
}
