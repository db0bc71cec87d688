import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Instant } from "../../domain/time.ts";
import { build } from "../build/build.ts";
import { Comparisons } from "../build/comparisons.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";

const POLL_MS = 5;
/** Entries that have waited this long are taken to have lost their writer. */
const ABANDONED_MS = 2000;
/** A read waits for this many abandoned entries to be built. More are built behind it. */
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

export function stalenessOf({ head, ledger }: ScopeState, now: Instant): Staleness {
  const entries = head.seq - head.built;
  return { entries, ms: entries > 0 ? Math.max(0, now - (ledger.recordAt(head.built + 1)?.recordedAt ?? now)) : 0 };
}

export async function awaitFreshness(
  engine: Engine,
  scope: Scope,
  need: z.output<typeof freshnessSchema>,
): Promise<void> {
  const { afterSeq, maxLagMs, timeoutMs } = need;
  if (afterSeq === undefined && maxLagMs === undefined) return;
  const deadline = performance.now() + timeoutMs;
  const { head, ledger } = await engine.scopes.read(scope);
  if ((afterSeq ?? 0) > head.seq) {
    throw new MemvouchError(
      "INVALID_INPUT",
      `options.afterSeq: this subject's ledger ends at ${head.seq}. Pass the seq of one of its receipts.`,
    );
  }
  const dueBy = engine.now() - (maxLagMs ?? Infinity);
  const upTo = Math.max(
    afterSeq ?? 0,
    ledger.after(head.built).findLast(({ recordedAt }) => recordedAt <= dueBy)?.seq ?? 0,
  );
  if (head.built >= upTo) return;
  if (!engine.builder) void buildBehind(engine, scope, upTo);
  while ((await engine.scopes.read(scope)).head.built < upTo) {
    if (performance.now() >= deadline) {
      throw new MemvouchError(
        "TIMED_OUT",
        `Memory was not fresh enough within ${timeoutMs} ms. Raise timeoutMs, or accept more lag.`,
      );
    }
    await sleep(POLL_MS);
  }
}

/** The scope as it stands, after taking up any work that a crash left behind. */
export async function currentState(engine: Engine, scope: Scope): Promise<ScopeState> {
  const state = await engine.scopes.read(scope);
  const { entries, ms } = stalenessOf(state, engine.now());
  if (ms < ABANDONED_MS || engine.builder || engine.scopes.live(scope).building.isBusy) return state;
  const built = buildBehind(engine, scope, state.head.seq);
  if (entries > FEW) return state;
  await built;
  return engine.scopes.read(scope);
}

/** A read does not fail for a build, and closing does not wait for more than its current batch. */
async function buildBehind(engine: Engine, scope: Scope, upTo: number): Promise<void> {
  if (engine.work.isClosing) return;
  // A read never loads the revision model. What it builds is compared after the next write.
  const withoutModel = { ...engine, comparisons: new Comparisons(undefined, engine.notify) };
  try {
    await engine.work.run(() => build(withoutModel, scope, upTo, () => engine.work.isClosing));
  } catch (error) {
    engine.notify({
      type: "warning",
      message: `The latest messages are stored, but not yet recallable: ${messageOf(error)}`,
    });
  }
}
