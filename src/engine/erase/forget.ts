import { z } from "zod";
import type { Access } from "../../domain/access.ts";
import type { EntryType } from "../../domain/entry.ts";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import { nameSchema, originSchema, parseInput } from "../../domain/input.ts";
import { labelsOf } from "../../domain/labels.ts";
import { LIMITS } from "../../domain/limits.ts";
import { evidenceIdOf, type Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import type { Scope } from "../../domain/scope.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import { memoriesAt } from "../../ports/lookup.ts";
import { buildAll } from "../build/build.ts";
import { withUnbuilt } from "../build/rederive.ts";
import type { Engine } from "../engine.ts";
import { notFound } from "../read/find.ts";
import { validityNow } from "../read/listing.ts";
import { accessSchema } from "../read/reader.ts";
import { type Change, changesBetween, ifSeqSchema, requireUnchanged } from "../rebuild/changes.ts";
import { isPromoted } from "../state/filing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { ScopeWrite } from "../state/scope-write.ts";
import { type ErasurePlan, erase, planErasure, scrub, type Target } from "./erasure.ts";
import { askToErase, needsReview } from "./requests.ts";

export const dryRunSchema = z.boolean().default(false).describe("Say what would happen, and change nothing");

export const forgetSchema = z
  .strictObject({
    memory: nameSchema.optional().describe("One memory, each time that it was said. The rest of its message stays"),
    evidence: nameSchema.optional().describe("One message"),
    session: nameSchema.optional().describe("One conversation"),
    origin: originSchema.optional().describe("All that came from one tool, URL or file"),
    all: z.literal(true).optional().describe("The whole subject"),
    dryRun: dryRunSchema,
    preview: z.boolean().optional().describe("A dry run that quotes what would go, and what would hold again"),
    ifSeq: ifSeqSchema,
    ...accessSchema.shape,
  })
  .refine(
    ({ memory, evidence, session, origin, all }) =>
      [memory, evidence, session, origin, all].filter((value) => value !== undefined).length === 1,
    "give exactly one of memory, evidence, session, origin and all",
  );

export type ForgetTarget = (
  | { memory: string }
  | { evidence: string }
  | { session: string }
  | { origin: string }
  | { all: true }
) & {
  dryRun?: boolean;
  /** A dry run that quotes what would go, and what would hold again. */
  preview?: boolean;
  /** Refuse if the ledger has grown since a preview gave this `seq`. */
  ifSeq?: number;
} & Access;

/** How many messages and memories were erased, those that derived from them included. */
export interface Erased {
  readonly evidence: number;
  readonly memories: number;
  /** False for a dry run, and for an erasure that is held. */
  readonly applied: boolean;
  /** Set when the policy leaves this erasure to a reviewer. */
  readonly held?: true;
  /** From a preview: the memories that change their status, and then those that go, up to a thousand in all. */
  readonly changes?: Change[];
  /** From a preview: where the ledger ended. */
  readonly seq?: number;
}

type Aim = Pick<z.output<typeof forgetSchema>, "memory" | "evidence" | "session" | "origin" | "all">;

/** These hold nothing about the person, and must go on counting after the person is gone. */
const IMPERSONAL: readonly EntryType[] = ["erasure", "rollback", "consent"];

export async function forget(engine: Engine, scope: Scope, input: ForgetTarget): Promise<Erased> {
  const request = parseInput(forgetSchema, input, "forget");
  if (request.preview)
    return preview(engine, await withUnbuilt(await (await engine.scopes.open(scope)).whole(), engine.policy), request);
  if (request.dryRun) {
    const state = await engine.scopes.open(scope);
    const plan = await planFor(engine, { whole: () => state.whole(), fork: () => state.fresh().ready() }, request);
    return { ...counted(plan, false), ...(needsReview(engine.policy, plan, request) && { held: true }) };
  }
  await engine.activity.flush();
  const plan = await engine.scopes.write(scope, async (write) => {
    requireUnchanged(write.state, request.ifSeq);
    const plan = await planFor(engine, write, request);
    if (needsReview(engine.policy, plan, request)) return askToErase(write, request, engine.now());
    await erase(write, plan, engine.now(), { actor: request.actor });
    if (request.all && write.state.head.subject !== undefined) await write.eraseSubject();
    return plan;
  });
  if (plan) return finishErasure(engine, scope, plan);
  await buildAll(engine, scope);
  return { evidence: 0, memories: 0, applied: false, held: true };
}

export async function planFor(
  engine: Engine,
  scope: Pick<ScopeWrite, "whole" | "fork">,
  request: Aim,
): Promise<ErasurePlan> {
  // What waits to be built can repeat what is to go, and an erasure must not wait for the embedder.
  const state = request.all ? await scope.whole() : await withUnbuilt(await scope.fork(), engine.policy);
  return {
    ...(await state.read(() => planErasure(state, targetOf(state, request, engine.now())))),
    isEverything: request.all,
  };
}

/** What is left to do once an erasure is committed. */
export async function finishErasure(engine: Engine, scope: Scope, plan: ErasurePlan): Promise<Erased> {
  // Also when nothing was left to erase: this may be the second try after a crash at just this point.
  await scrub(engine, scope, { subject: plan.isEverything === true }).catch((cause) => {
    const message = `The content is erased and no longer served, but its bytes may still be on disk: ${messageOf(cause)} Forget it again to finish.`;
    throw new MemvouchError("STORE_UNAVAILABLE", message, { cause });
  });
  if (plan.remainders.length > 0) await buildAll(engine, scope);
  return counted(plan, true);
}

async function preview(engine: Engine, before: ScopeState, request: z.output<typeof forgetSchema>): Promise<Erased> {
  const plan = planErasure(before, targetOf(before, request, engine.now()));
  const after = await before.whole({ memories: false });
  for (const memory of before.everyMemory()) if (!plan.memories.has(memory)) after.put(memory);
  const changes = (await changesBetween(engine, before, after, request))
    .map((change) => (change.to ? change : { ...change, reason: "It is erased." }))
    .sort((a, b) => Number(!a.to) - Number(!b.to));
  return { ...counted(plan, false), changes: changes.slice(0, LIMITS.pageSize), seq: before.head.seq };
}

function counted({ evidence, memories }: ErasurePlan, applied: boolean): Erased {
  return { evidence: evidence.length, memories: memories.size, applied };
}

function targetOf(state: ScopeState, request: Aim, now: number): Target {
  const { memory: memoryId, evidence: evidenceId, session } = request;
  if (memoryId !== undefined) {
    const memory = state.memory(memoryId);
    const wasErased = state.record(evidenceIdOf(memoryId));
    if (!memory && (!wasErased || wasErased.payload)) throw notFound("memory", memoryId);
    const validity = memory && validityNow(state, memory, now);
    // The same words may have been said before a change. A return to them after one is a memory of its own, and stays.
    const isReturn = (other: Memory): boolean =>
      validity?.supersededBy !== undefined && isPromoted(other) && inOrderSaid(other, validity.supersededBy) > 0;
    const isSame = (other: Memory): boolean =>
      isStatement(other.kind) &&
      other.text === memory?.text &&
      other.evidence.name === memory.evidence.name &&
      !isReturn(other);
    const twins = memory ? memoriesAt(state, state.list("text", memory.text).places()) : [];
    return { memories: [...(validity?.occurrences ?? []), ...twins.filter(isSame)] };
  }
  if (evidenceId !== undefined) {
    if (state.record(evidenceId)?.type !== "evidence") throw notFound("evidence", evidenceId);
    return { evidence: [state.ledger.evidence(evidenceId) ?? []].flat() };
  }
  const origin = request.origin === undefined ? undefined : redactSecrets(request.origin);
  const records = request.all
    ? state.everyRecord()
    : state.ledger.filed("label", labelsOf({ session, origin })[0] ?? "");
  return {
    evidence: records.flatMap((record) => state.ledger.evidenceIn(record) ?? []),
    records: records.filter(({ type }) => !IMPERSONAL.includes(type)),
  };
}
