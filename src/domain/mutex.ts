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
