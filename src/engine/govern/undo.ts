import { z } from "zod";
import type { Event } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { instantOf, nameSchema, originSchema, parseInput, timeSchema } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { redactSecrets } from "../../gate/secrets.ts";
import { toEntry } from "../../ledger/chain.ts";
import { buildAll } from "../build/build.ts";
import { Derivation } from "../build/derive.ts";
import { rederive } from "../build/rederive.ts";
import type { Engine } from "../engine.ts";
import { accessSchema } from "../read/reader.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { type ChangeReport, changesBetween } from "./changes.ts";
import { dryRunSchema } from "./forget.ts";

export const revokeSchema = z
  .strictObject({
    origin: originSchema.optional().describe("The tool, URL or file whose effects to withdraw"),
    proposer: nameSchema.optional().describe("The proposer whose memories to withdraw"),
    dryRun: dryRunSchema,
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
    ...accessSchema.shape,
  })
  .refine(({ seq, at }) => (seq === undefined) !== (at === undefined), "give either seq or at");
export type RollbackOptions = z.input<typeof rollbackSchema>;

/** Withdraws all that an origin or proposer has caused so far. What that had superseded is current again. */
export async function revoke(engine: Engine, scope: Scope, input: RevokeOptions): Promise<ChangeReport> {
  const { origin, proposer, dryRun, ...access } = parseInput(revokeSchema, input, "revoke");
  const event: Event = { type: "revocation", payload: { origin: origin && redactSecrets(origin), proposer } };
  const before = await buildAll(engine, scope);
  const after = withEvent(engine, before, event);
  const derivation = new Derivation(after, engine.policy, () => []);
  for (const added of after.ledger.after(before.head.seq)) derivation.apply(added);
  const changes = changesBetween(engine, before, after, access);
  if (!dryRun) await record(engine, scope, ({ head }) => (head.seq > 0 ? [event] : []));
  return { changes, applied: !dryRun };
}

/** Returns a scope to an earlier point, by a new entry. Erasures, consents and grants since then still stand. */
export async function rollback(engine: Engine, scope: Scope, input: RollbackOptions): Promise<ChangeReport> {
  const { seq = 0, at: time, dryRun, ...access } = parseInput(rollbackSchema, input, "rollback");
  const before = await buildAll(engine, scope);
  if (seq > before.head.seq) {
    throw new MemvouchError(
      "INVALID_INPUT",
      `rollback.seq: the ledger ends at ${before.head.seq}. Give an earlier position.`,
    );
  }
  const at = instantOf(time);
  const first = before.ledger.records.find((entry) => (at === undefined ? entry.seq > seq : entry.recordedAt > at));
  const last = before.ledger.records.at(-1);
  if (!first || !last) return { changes: [], applied: !dryRun };
  const event: Event = { type: "rollback", payload: { from: first.id, to: last.id } };
  const after = rederive(withEvent(engine, before, event), engine.policy, before.head.built);
  const changes = changesBetween(engine, before, after, access);
  if (!dryRun) await record(engine, scope, () => [event]);
  return { changes, applied: !dryRun };
}

function withEvent(engine: Engine, state: ScopeState, event: Event): ScopeState {
  const copy = state.fork({ memories: true });
  copy.addEntries([{ ...toEntry(event, engine.now()), seq: state.head.seq + 1 }]);
  return copy;
}
