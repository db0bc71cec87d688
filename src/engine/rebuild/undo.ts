import { z } from "zod";
import type { EntryType, Event } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { instantOf, nameSchema, originSchema, parseInput, timeSchema } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import { toEntry } from "../../ledger/chain.ts";
import { buildAll } from "../build/build.ts";
import { Derivation } from "../build/derive.ts";
import { rederive } from "../build/rederive.ts";
import type { Engine } from "../engine.ts";
import { dryRunSchema } from "../erase/forget.ts";
import { FEEDBACK } from "../feedback/feedback.ts";
import { accessSchema } from "../read/reader.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { type ChangeReport, changesBetween, ifSeqSchema, requireUnchanged } from "./changes.ts";

export const revokeSchema = z
  .strictObject({
    origin: originSchema.optional().describe("The tool, URL or file whose effects to withdraw"),
    proposer: nameSchema.optional().describe("The proposer whose memories to withdraw"),
    dryRun: dryRunSchema,
    ifSeq: ifSeqSchema,
    ...accessSchema.shape,
  })
  .refine(
    ({ origin, proposer }) => (origin === undefined) !== (proposer === undefined),
    "give either origin or proposer",
  );
export type RevokeOptions = z.input<typeof revokeSchema>;

export const rollbackSchema = z
  .strictObject({
    seq: z.int().min(0).optional().describe("The last ledger position to keep, as in a receipt"),
    at: timeSchema.optional().describe("Keep what had been stored by this time"),
    dryRun: dryRunSchema,
    ifSeq: ifSeqSchema,
    ...accessSchema.shape,
  })
  .refine(({ seq, at }) => (seq === undefined) !== (at === undefined), "give either seq or at");
export type RollbackOptions = z.input<typeof rollbackSchema>;

/** Withdraws all that an origin or proposer has caused so far. What that had superseded is current again. */
export async function revoke(engine: Engine, scope: Scope, input: RevokeOptions): Promise<ChangeReport> {
  const { origin, proposer, dryRun, ifSeq, ...access } = parseInput(revokeSchema, input, "revoke");
  const event: Event = { type: "revocation", payload: { origin: origin && redactSecrets(origin), proposer } };
  const before = await (await buildAll(engine, scope)).whole();
  const { seq, built } = before.head;
  const after = await withEvent(engine, before, event);
  const derivation = new Derivation(after, engine.policy, () => []);
  for (const added of after.ledger.between(seq, seq + 1)) await derivation.apply(added);
  const changes = await changesBetween(engine, before, after, access);
  if (!dryRun) await carryOut(engine, scope, event, ifSeq);
  return { changes, applied: !dryRun, seq: built };
}

/** Returns a scope to an earlier point, by a new entry. Erasures, consents and grants since then still stand. */
export async function rollback(engine: Engine, scope: Scope, input: RollbackOptions): Promise<ChangeReport> {
  const { seq = 0, at: time, dryRun, ifSeq, ...access } = parseInput(rollbackSchema, input, "rollback");
  const before = await (await buildAll(engine, scope)).whole();
  const { seq: end, built } = before.head;
  if (seq > end) {
    throw new MemvouchError("INVALID_INPUT", `rollback.seq: the ledger ends at ${end}. Give an earlier position.`);
  }
  const at = instantOf(time);
  const first = before.everyRecord().find((entry) => (at === undefined ? entry.seq > seq : entry.recordedAt > at));
  const last = before.recordAt(end);
  if (!first || !last) return { changes: [], applied: !dryRun, seq: built, undone: {} };
  const event: Event = { type: "rollback", payload: { from: first.id, to: last.id } };
  const after = await rederive(await withEvent(engine, before, event), engine.policy, built);
  const changes = await changesBetween(engine, before, after, access);
  const undone = undoneFrom(before, first.seq);
  if (!dryRun) await carryOut(engine, scope, event, ifSeq);
  return { changes, applied: !dryRun, seq: built, undone };
}

async function carryOut(engine: Engine, scope: Scope, event: Event, ifSeq: number | undefined): Promise<void> {
  await record(engine, scope, (state) => {
    requireUnchanged(state, ifSeq);
    return state.head.seq > 0 ? [event] : [];
  });
}

const OUTLASTING: readonly EntryType[] = ["erasure", "consent", "grant"];

function undoneFrom(state: ScopeState, first: number): ChangeReport["undone"] {
  const { ledger, head } = state;
  const counts: NonNullable<ChangeReport["undone"]> = {};
  for (const { seq, type, payload } of ledger.between(first - 1, head.seq)) {
    const isThere = type === "evidence" ? state.evidenceAt(seq) : payload;
    if (!isThere || ledger.isUndone(seq) || OUTLASTING.includes(type)) continue;
    const name = type === "note" && payload?.collection === FEEDBACK ? "feedback" : type;
    counts[name] = (counts[name] ?? 0) + 1;
  }
  return counts;
}

async function withEvent(engine: Engine, state: ScopeState, event: Event): Promise<ScopeState> {
  const copy = await state.whole();
  copy.addEntries([{ ...toEntry(event, engine.now()), seq: state.head.seq + 1 }]);
  return copy;
}
