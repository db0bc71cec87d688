/** Runs asynchronous tasks one at a time, in the order of their arrival. */
export class Mutex {
  #last: Promise<unknown> = Promise.resolve();
  #tasks = 0;

  get isBusy(): boolean {
    return this.#tasks > 0;
  }

  run<T>(task: () => Promise<T>): Promise<T> {
    this.#tasks += 1;
    const result = this.#last.then(task).finally(() => {
      this.#tasks -= 1;
    });
    this.#last = result.then(ignore, ignore);
    return result;
  }
}

function ignore(): void {}

/** A mutex for each key, which is kept only while it is in use. */
export class KeyedMutex {
  readonly #mutexes = new Map<string, Mutex>();

  isBusy(key: string): boolean {
    return this.#mutexes.get(key)?.isBusy ?? false;
  }

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const mutex = this.#mutexes.get(key) ?? new Mutex();
    this.#mutexes.set(key, mutex);
    return mutex.run(task).finally(() => {
      if (!mutex.isBusy && this.#mutexes.get(key) === mutex) this.#mutexes.delete(key);
    });
  }
}
