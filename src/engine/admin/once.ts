import { digestOf } from "../../domain/digest.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { DEFAULT_TENANT, scopeOf } from "../../domain/scope.ts";
import { DAY, MINUTE } from "../../domain/time.ts";
import type { Engine } from "../engine.ts";
import { type ScopedMemory, scopedMemory } from "../scoped-memory.ts";

/** After this long a request that never finished is taken to have died with its process. */
const LEASE = 10 * MINUTE;

export interface Attempt {
  readonly tenant?: string;
  readonly subject: string;
  readonly idempotencyKey: string;
  /** What is being asked. The same key with another request is refused. */
  readonly request: unknown;
}

/** Does a write once, across all processes, and gives its result again to retries for a day. */
export async function once<T>(engine: Engine, attempt: Attempt, work: (scope: ScopedMemory) => Promise<T>): Promise<T> {
  const scope = scopeOf(attempt.tenant ?? DEFAULT_TENANT, attempt.subject);
  const id = digestOf(attempt.idempotencyKey);
  // Salted with the key, which is not stored, so that the fingerprint gives nothing away after an erasure.
  const fingerprint = digestOf([attempt.idempotencyKey, attempt.request]);
  const at = engine.now();
  const { requests } = engine.store;
  const { isClaimed, record: known } = await requests.claim(
    scope,
    { id, fingerprint, at, state: "running" },
    { runningBefore: at - LEASE, before: at - DAY },
  );
  if (!isClaimed) {
    if (known.fingerprint !== fingerprint)
      throw conflict("came with another request before. Use a new key for each request");
    if (known.state === "running")
      throw new MemvouchError(
        "BUSY",
        "This idempotency key belongs to a request that is still running. Try again shortly.",
      );
    if (known.reply === undefined)
      throw conflict("belongs to a request that was carried out, but an erasure has since removed its reply");
    return JSON.parse(known.reply).result;
  }
  const result = await work(scopedMemory({ ...engine, attempt: `${id} ${known.at}` }, scope)).catch(async (error) => {
    await requests.settle(scope, id, undefined).catch(() => undefined);
    throw error;
  });
  await requests.settle(scope, id, JSON.stringify({ result }));
  return result;
}

function conflict(problem: string): MemvouchError {
  return new MemvouchError("CONFLICT", `This idempotency key ${problem}.`);
}
