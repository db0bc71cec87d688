import { z } from "zod";
import type { Event } from "../../domain/entry.ts";
import { nameSchema, parseInput } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { digestOfRef } from "../../ledger/chain.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { type ErasurePlan, erase, scrub } from "../erase/erasure.ts";
import { lookThrough } from "../state/paging.ts";
import type { ScopeState } from "../state/scope-state.ts";

type Speaker = "user" | "assistant";

const refs = z.array(nameSchema).readonly().default([]);

export const reassignmentSchema = z.strictObject({
  user: refs.describe("The refs of messages that the user wrote"),
  others: refs.describe("The refs of messages that other people wrote"),
});
export type Reassignment = z.input<typeof reassignmentSchema>;

/** Mends a wrong choice of which named speaker is the user. The messages keep their ids, and go through the gate again. */
export async function reassign(engine: Engine, scope: Scope, input: Reassignment): Promise<{ reassigned: number }> {
  const { user, others } = parseInput(reassignmentSchema, input, "reassign");
  const before = await buildAll(engine, scope);
  const request = {
    user: await refsStoredAs(before, "assistant", user),
    others: await refsStoredAs(before, "user", others),
  };
  if (request.user.length + request.others.length === 0) return { reassigned: 0 };
  const reassigned = await engine.scopes.write(scope, async (write) => {
    const plan = await write.read((state) => planFor(state, request));
    await erase(write, plan, engine.now());
    return plan.remainders.length;
  });
  await scrub(engine, scope, { subject: false });
  await buildAll(engine, scope);
  return { reassigned };
}

/** An import names every message of a chat, and few or none of them have to move. */
async function refsStoredAs(state: ScopeState, channel: Speaker, refs: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  const matching = lookThrough(state, refs, (lighter, page) => page.filter((ref) => idStoredAs(lighter, channel, ref)));
  for await (const ref of matching) found.push(ref);
  return found;
}

function idStoredAs(state: ScopeState, channel: Speaker, ref: string): string | undefined {
  const said = state.ledger.evidence(state.recordWithRef(digestOfRef(ref))?.id ?? "");
  return said?.channel === channel && said.name !== undefined && !said.authored ? said.id : undefined;
}

/** A copy takes each message's place, as after a partial erasure, so that its text is on the ledger only once. */
function planFor(state: ScopeState, { user, others }: z.output<typeof reassignmentSchema>): ErasurePlan {
  const { ledger } = state;
  const moved = new Set([
    ...user.flatMap((ref) => idStoredAs(state, "assistant", ref) ?? []),
    ...others.flatMap((ref) => idStoredAs(state, "user", ref) ?? []),
  ]);
  // Memories that a model wrote from these messages inherited their old trust, so they are erased.
  const citing = [...moved]
    .flatMap((id) => ledger.naming(id))
    .flatMap((record) => ledger.evidenceIn(record) ?? [])
    .filter(({ authored }) => authored?.cites.some((cited) => moved.has(cited.evidence)));
  const evidence = [...new Set([...[...moved].flatMap((id) => ledger.evidence(id) ?? []), ...citing])].sort(
    (a, b) => a.seq - b.seq,
  );
  return {
    evidence,
    memories: new Set(evidence.flatMap(({ id }) => state.memoriesOf(id))),
    records: evidence.flatMap(({ id }) => ledger.remainderOf(id) ?? state.record(id) ?? []),
    remainders: evidence.flatMap(({ id, seq: _seq, recordedAt: _recordedAt, ...said }): Event[] => {
      const channel = said.channel === "user" ? "assistant" : "user";
      return moved.has(id) ? [{ type: "evidence", payload: { ...said, channel, standsFor: id } }] : [];
    }),
    distrusted: [],
  };
}
