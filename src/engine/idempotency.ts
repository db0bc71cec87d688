import { randomUUID } from "node:crypto";
import { MemvouchError } from "../domain/errors.ts";
import { DEFAULT_TENANT, scopeOf } from "../domain/scope.ts";
import { DAY } from "../domain/time.ts";
import type { Lease } from "../ports/server-records.ts";
import { digestOf } from "../util/digest.ts";
import type { Engine } from "./engine.ts";
import { type ScopedMemory, scopedMemory } from "./scoped-memory.ts";

/** A running request keeps renewing its lease. One that stops is taken to have died with its process. */
const LEASE_MS = 10_000;
const RENEW_MS = 2000;

const PROCESS = randomUUID();
/** The holders that are running in this process. It need not wait out the leases of its others. */
const running = new Set<string>();

export interface IdempotentRequest {
  readonly tenant?: string;
  readonly subject: string;
  readonly idempotencyKey: string;
  /** What is being asked. The same key with another request is refused. */
  readonly request: unknown;
}

/** Does a write once, across all processes, and gives its result again to retries for a day. */
export async function once<T>(engine: Engine, attempt: IdempotentRequest, work: IdempotentCall<T>): Promise<T> {
  const holder = `${PROCESS}/${randomUUID()}`;
  running.add(holder);
  return onceAs(holder, engine, attempt, work).finally(() => running.delete(holder));
}

type IdempotentCall<T> = (scope: ScopedMemory) => Promise<T>;

async function onceAs<T>(
  holder: string,
  engine: Engine,
  attempt: IdempotentRequest,
  work: IdempotentCall<T>,
): Promise<T> {
  const scope = scopeOf(attempt.tenant ?? DEFAULT_TENANT, attempt.subject);
  const id = digestOf(attempt.idempotencyKey);
  // Salted with the key, which is not stored, so that the fingerprint gives nothing away after an erasure.
  const fingerprint = digestOf([attempt.idempotencyKey, attempt.request]);
  const at = engine.now();
  const { requests } = engine.store;
  const lease = (): Lease => ({ holder, until: engine.now() + LEASE_MS });
  const hasLapsed = (other: Lease): boolean =>
    other.holder.startsWith(PROCESS) ? !running.has(other.holder) : other.until < at;
  const { isClaimed, record: known } = await requests.claim(scope, { id, fingerprint, at, state: "running" }, lease(), {
    hasLapsed,
    before: at - DAY,
  });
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
  const renewal = setInterval(() => requests.renew(scope, id, lease()).catch(() => undefined), RENEW_MS).unref();
  const result = await work(scopedMemory({ ...engine, attempt: `${id} ${known.at}` }, scope))
    .finally(() => clearInterval(renewal))
    .catch(async (error) => {
      await requests.settle(scope, id, holder, undefined).catch(() => undefined);
      throw error;
    });
  await requests.settle(scope, id, holder, JSON.stringify({ result }));
  return result;
}

function conflict(problem: string): MemvouchError {
  return new MemvouchError("CONFLICT", `This idempotency key ${problem}.`);
}
