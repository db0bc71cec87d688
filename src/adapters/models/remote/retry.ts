import { setTimeout as sleep } from "node:timers/promises";
import { MemvouchError } from "../../../domain/errors.ts";
import { Refusal } from "./refusal.ts";

export interface Patience {
  /** Names the model in errors. */
  readonly service: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

const RETRIES = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;

/** Retries a call after a transient failure. A time-out is not retried: the model may still be working on it. */
export async function withRetries<Result>(
  patience: Patience,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { signal } = patience;
  for (let retries = 0; ; retries++) {
    signal?.throwIfAborted();
    try {
      return await withinTime(patience, call);
    } catch (error) {
      const wait = retries < RETRIES ? waitAfter(error, retries) : undefined;
      if (wait === undefined || wait > LONGEST_WAIT_MS) throw error;
      await sleep(Math.max(0, wait), undefined, { signal }).catch(() => undefined);
    }
  }
}

function waitAfter(error: unknown, retries: number): number | undefined {
  if (!(error instanceof Refusal) || error.code !== "MODEL_UNAVAILABLE") return undefined;
  // The jitter keeps clients that failed together from returning together.
  return error.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retries * (1 - Math.random() / 4);
}

async function withinTime<Result>(patience: Patience, call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const { service, timeoutMs, signal } = patience;
  const abort = new AbortController();
  const aborted = new Promise<never>((_, reject) =>
    abort.signal.addEventListener("abort", () => reject(abort.signal.reason)),
  );
  const cancel = (): void => abort.abort(signal?.reason);
  const late = `${service} did not answer in ${timeoutMs / 1000} s. Try again later, or raise timeoutMs.`;
  const timer = setTimeout(() => abort.abort(new MemvouchError("MODEL_UNAVAILABLE", late)), timeoutMs);
  signal?.addEventListener("abort", cancel);
  try {
    return await Promise.race([aborted, call(abort.signal)]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
