import { z } from "zod";
import type { EntryType } from "../../domain/entry.ts";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import { nameSchema, originSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import type { Scope } from "../../domain/scope.ts";
import { redactSecrets } from "../../gate/secrets.ts";
import { buildAll } from "../build/build.ts";
import { withUnbuilt } from "../build/rederive.ts";
import type { Engine } from "../engine.ts";
import { notFound } from "../read/find.ts";
import { standingNow } from "../read/listing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { type ErasurePlan, erase, planErasure, type Target } from "./erasure.ts";

export const dryRunSchema = z.boolean().default(false).describe("Say what would happen, and change nothing");

export const forgetSchema = z
  .strictObject({
    memory: nameSchema.optional().describe("One memory, each time that it was said. The rest of its message stays"),
    evidence: nameSchema.optional().describe("One message"),
    session: nameSchema.optional().describe("One conversation"),
    origin: originSchema.optional().describe("All that came from one tool, URL or file"),
    all: z.literal(true).optional().describe("The whole subject"),
    dryRun: dryRunSchema,
  })
  .refine(
    ({ dryRun: _dryRun, ...targets }) => Object.values(targets).filter((value) => value !== undefined).length === 1,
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
};

/** How many messages and memories were erased, those that derived from them included. */
export interface Erased {
  readonly evidence: number;
  readonly memories: number;
  /** False for a dry run. */
  readonly applied: boolean;
}

/** These hold nothing about the person, and must go on counting after the person is gone. */
const IMPERSONAL: readonly EntryType[] = ["erasure", "rollback", "consent"];

export async function forget(engine: Engine, scope: Scope, input: ForgetTarget): Promise<Erased> {
  const request = parseInput(forgetSchema, input, "forget");
  const planFor = (stored: ScopeState): ErasurePlan => {
    // What waits to be built can repeat what is to go, and an erasure must not wait for the embedder.
    const state = request.all ? stored : withUnbuilt(stored, engine.policy);
    return planErasure(state, targetOf(state, request, engine.now()));
  };
  if (request.dryRun) return counted(planFor(await engine.scopes.read(scope)), false);
  await engine.activity.flush();
  const plan = await engine.scopes.write(scope, async (write) => {
    const plan = planFor(write.state);
    await erase(write, plan, engine.now());
    if (request.all && write.state.head.subject !== undefined) await write.eraseSubject();
    return plan;
  });
  // Also when nothing was left to erase: this may be the second try after a crash at just this point.
  await engine.store.scrub().catch((cause) => {
    const message = `The content is erased and no longer served, but its bytes may still be on disk: ${messageOf(cause)} Forget it again to finish.`;
    throw new MemvouchError("STORE_UNAVAILABLE", message, { cause });
  });
  if (plan.remainders.length > 0) await buildAll(engine, scope);
  return counted(plan, true);
}

function counted({ evidence, memories }: ErasurePlan, applied: boolean): Erased {
  return { evidence: evidence.length, memories: memories.size, applied };
}

function targetOf(state: ScopeState, request: z.output<typeof forgetSchema>, now: number): Target {
  const { memory: memoryId, evidence: evidenceId, session } = request;
  if (memoryId !== undefined) {
    const memory = state.memories.get(memoryId);
    const wasErased = state.ledger.record(memoryId.replace(/\.\d+$/, ""));
    if (!memory && (!wasErased || wasErased.payload)) throw notFound("memory", memoryId);
    const occurrences = new Set(memory && standingNow(state, memory, now).occurrences);
    // A statement that was made again after another had replaced it is no repeat, but it is the same words.
    const isSame = (other: Memory): boolean =>
      isStatement(other.kind) && other.text === memory?.text && other.evidence.name === memory.evidence.name;
    return { memory: (other) => occurrences.has(other) || isSame(other) };
  }
  if (evidenceId !== undefined) {
    if (state.ledger.record(evidenceId)?.type !== "evidence") throw notFound("evidence", evidenceId);
    return { evidence: ({ id }) => id === evidenceId };
  }
  if (session !== undefined) {
    return {
      evidence: (evidence) => evidence.session === session,
      record: ({ type, payload }) => type === "note" && payload?.session === session,
    };
  }
  if (request.origin !== undefined) {
    const origin = redactSecrets(request.origin);
    return {
      evidence: (evidence) => evidence.origin === origin,
      record: ({ type, payload }) => (type === "revocation" || type === "edition") && payload?.origin === origin,
    };
  }
  return { evidence: () => true, record: ({ type }) => !IMPERSONAL.includes(type) };
}
