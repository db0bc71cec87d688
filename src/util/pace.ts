import { setImmediate as nextTurn } from "node:timers/promises";

/** A request needs several turns of the event loop, and waits this long for each. */
const SLICE_MS = 1;

let sliceStart = 0;

/** Long work awaits this between its steps, so that other callers are served meanwhile. */
export async function pace(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await nextTurn();
  sliceStart = performance.now();
}
