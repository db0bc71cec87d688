import type { Memory } from "../domain/memory.ts";

/** What the gate knows of a scope. */
export class Provenance {
  readonly #memories = new Map<string, Memory>();

  add(memory: Memory): void {
    this.#memories.set(memory.id, memory);
  }
}
