import { MemvouchError } from "../domain/errors.ts";

/** Keeps count of the calls in flight, so that closing waits for them and refuses new ones. */
export class Work {
  readonly #running = new Set<Promise<unknown>>();
  #isClosing = false;

  /** Background work checks this between steps. */
  get isClosing(): boolean {
    return this.#isClosing;
  }

  async run<T>(task: () => Promise<T>): Promise<T> {
    if (this.#isClosing) throw new MemvouchError("CLOSED", "This memory was closed. Call openMemory again.");
    const running = task();
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
    }
  }

  async finish(): Promise<void> {
    this.#isClosing = true;
    await Promise.allSettled(this.#running);
  }
}
