import { z } from "zod";
import type { ApiKey } from "../domain/api-key.ts";
import { ownerSchema, type Page, parseInput } from "../domain/input.ts";
import { DEFAULT_TENANT, scopeOf } from "../domain/scope.ts";
import { authenticate, createKey, type KeyOptions, listKeys, revokeKey } from "./access/keys.ts";
import { underCurrentPolicy } from "./access/policy-in-force.ts";
import { closeEngine } from "./create-engine.ts";
import type { Engine } from "./engine.ts";
import { type CalibrateOptions, type Calibration, calibrateStrictness } from "./feedback/calibrate.ts";
import { type IdempotentRequest, once } from "./idempotency.ts";
import type { Reach } from "./reach.ts";
import { type Stats, stats } from "./read/stats.ts";
import { type Subject, type SubjectsOptions, subjects } from "./read/subjects.ts";
import { type Reindexed, reindex } from "./rebuild/reindex.ts";
import {
  type DecideOptions,
  type Decisions,
  decideMany,
  listQueue,
  type QueuedMemory,
  type QueueOptions,
} from "./review/queue.ts";
import { type ScopedMemory, scopedMemory } from "./scoped-memory.ts";
import { exportLines } from "./transfer/export.ts";
import type { ExportLine } from "./transfer/export-format.ts";
import { type Restored, restore } from "./transfer/restore.ts";
import { type Verification, verify } from "./verify/verify.ts";

const scopeSchema = z.strictObject({ tenant: ownerSchema.default(DEFAULT_TENANT), subject: ownerSchema });

/** An open store. */
export interface MemoryStore {
  /** One subject's memory. The handle is cheap, and need not be kept. */
  scope(owner: { tenant?: string; subject: string }): ScopedMemory;
  subjects(options?: SubjectsOptions): Promise<Page<Subject>>;
  stats(reach?: Reach): Promise<Stats>;
  readonly review: TenantReview;
  /** Finds ledger entries and memories that were altered, removed or reordered. */
  verify(reach?: Reach): Promise<Verification>;
  /** Says which way a tenant's recall leans by its feedback, and refits its strictness. */
  calibrate(options?: CalibrateOptions): Promise<Calibration>;
  /** Moves the store to the embedder that it was opened with, and embeds and compares any backlog. */
  reindex(): Promise<Reindexed>;
  /** The ledgers, as values to write one to a line. */
  export(reach?: Reach): AsyncIterable<ExportLine>;
  /** Imports what `export` gave, as values or as lines of text. Doing so twice changes nothing. */
  restore(lines: AsyncIterable<unknown> | Iterable<unknown>, into?: Reach): Promise<Restored>;
  /** Keys for the server. Only their hashes are stored. */
  readonly keys: Keys;
  /** @internal For the server's idempotency keys. */
  once<T>(attempt: IdempotentRequest, work: (scope: ScopedMemory) => Promise<T>): Promise<T>;
  /** Waits for the calls in flight, then lets go of the database. */
  close(): Promise<void>;
}

/** Review across the subjects of a tenant, or of the whole store. */
export interface TenantReview {
  queue(options?: QueueOptions): Promise<Page<QueuedMemory>>;
  /** Gives many candidates one verdict, and says what became of each. */
  decide(options: DecideOptions): Promise<Decisions>;
}

export interface Keys {
  create(options: KeyOptions): Promise<ApiKey & { key: string }>;
  list(): Promise<{ items: ApiKey[] }>;
  revoke(id: string): Promise<ApiKey>;
  /** Whose key this is, unless it is unknown or revoked. */
  authenticate(key: string): Promise<ApiKey | undefined>;
}

export function memoryStore(engine: Engine): MemoryStore {
  const bind =
    <Input extends unknown[], Output>(useCase: (engine: Engine, ...input: Input) => Promise<Output>) =>
    (...input: Input): Promise<Output> =>
      engine.work.run(async () => useCase(await underCurrentPolicy(engine), ...input));
  let closed: Promise<void> | undefined;
  return {
    scope(owner) {
      const { tenant, subject } = parseInput(scopeSchema, owner, "scope");
      return scopedMemory(engine, scopeOf(tenant, subject));
    },
    subjects: bind(subjects),
    stats: bind(stats),
    review: { queue: bind(listQueue), decide: bind(decideMany) },
    verify: bind(verify),
    calibrate: bind(calibrateStrictness),
    reindex: bind(reindex),
    export: (reach) => exportLines(engine, reach),
    restore: bind(restore),
    keys: { create: bind(createKey), list: bind(listKeys), revoke: bind(revokeKey), authenticate: bind(authenticate) },
    once: (attempt, work) => engine.work.run(() => once(engine, attempt, work)),
    close() {
      closed ??= closeEngine(engine);
      return closed;
    },
  };
}
