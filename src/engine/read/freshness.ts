import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Instant } from "../../domain/time.ts";
import { build } from "../build/build.ts";
import { Comparisons } from "../build/comparisons.ts";
import type { Engine } from "../engine.ts";
import { lookThrough, positions } from "../state/paging.ts";
import type { ScopeState } from "../state/scope-state.ts";

const POLL_MS = 5;
/** Entries that have waited this long are taken to have lost their writer. */
const ABANDONED_MS = 2000;
/** A read waits for up to this many abandoned entries to be built. More are built in the background. */
const FEW = 256;

/** With none of these, a read takes memory as it stands. */
export const freshnessSchema = z.object({
  afterSeq: z.int().min(0).optional().describe("Wait until the write whose receipt has this seq is recallable"),
  maxLagMs: z.number().min(0).optional().describe("Wait until nothing stored longer ago than this is missing"),
  timeoutMs: z.number().min(0).max(600_000).default(10_000).describe("How long to wait for either"),
});

/** What had been stored but was not yet recallable. */
export interface Staleness {
  readonly entries: number;
  /** How long the oldest of them had waited. */
  readonly ms: number;
}

export async function stalenessOf(state: ScopeState, now: Instant): Promise<Staleness> {
  const { seq, built } = state.head;
  const oldest = await state.read(() => state.recordAt(built + 1));
  return { entries: seq - built, ms: Math.max(0, now - (oldest?.recordedAt ?? now)) };
}

export async function awaitFreshness(
  engine: Engine,
  scope: Scope,
  need: z.output<typeof freshnessSchema>,
): Promise<void> {
  const { afterSeq, maxLagMs, timeoutMs } = need;
  if (afterSeq === undefined && maxLagMs === undefined) return;
  const deadline = performance.now() + timeoutMs;
  const state = await engine.scopes.open(scope);
  const { head } = state;
  if ((afterSeq ?? 0) > head.seq) {
    throw new MemvouchError(
      "INVALID_INPUT",
      `options.afterSeq: this subject's ledger ends at ${head.seq}. Pass the seq of one of its receipts.`,
    );
  }
  const lastDue = maxLagMs === undefined ? 0 : await lastUnbuiltBy(state, engine.now() - maxLagMs);
  const lastSeq = Math.max(afterSeq ?? 0, lastDue);
  if (head.built >= lastSeq) return;
  if (!engine.builder) void buildBehind(engine, scope, lastSeq);
  while ((await engine.store.reader(scope).head()).built < lastSeq) {
    if (performance.now() >= deadline) {
      throw new MemvouchError(
        "TIMED_OUT",
        `Memory was not fresh enough within ${timeoutMs} ms. Raise timeoutMs, or accept more lag.`,
      );
    }
    await sleep(POLL_MS);
  }
}

/** The position of the last unbuilt entry that was stored by a time, or 0. */
async function lastUnbuiltBy(state: ScopeState, time: Instant): Promise<number> {
  const due = lookThrough(state, positions(state.head.seq, state.head.built + 1, -1), (lighter, seqs) =>
    seqs.filter((seq) => (lighter.recordAt(seq)?.recordedAt ?? Infinity) <= time),
  );
  return (await due.next()).value ?? 0;
}

/** The scope as it stands, after taking up any work that a crash left behind. */
export async function currentState(engine: Engine, scope: Scope): Promise<ScopeState> {
  const state = await engine.scopes.open(scope);
  const { entries, ms } = await stalenessOf(state, engine.now());
  if (ms < ABANDONED_MS || engine.builder || engine.scopes.building.isBusy(scope.key)) return state;
  const built = buildBehind(engine, scope, state.head.seq);
  if (entries > FEW) return state;
  await built;
  return engine.scopes.open(scope);
}

/** A read does not fail for a build, and closing does not wait for more than its current batch. */
async function buildBehind(engine: Engine, scope: Scope, lastSeq: number): Promise<void> {
  if (engine.work.isClosing) return;
  // A read never loads the revision model. What it builds is compared after the next write.
  const withoutModel = { ...engine, comparisons: new Comparisons(undefined, engine.notify) };
  try {
    await engine.work.run(() => build(withoutModel, scope, lastSeq, () => engine.work.isClosing));
  } catch (error) {
    engine.notify({
      type: "warning",
      message: `The latest messages are stored, but not yet recallable: ${messageOf(error)}`,
    });
  }
}
