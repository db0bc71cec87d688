import { z } from "zod";
import type { Event } from "../../domain/entry.ts";
import type { Channel } from "../../domain/evidence.ts";
import { nameSchema, parseInput } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { digestOfRef } from "../../ledger/chain.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { type Erasers, type ErasurePlan, erase, scrub } from "../erase/erasure.ts";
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
  const moved = {
    user: await refsStoredAs(before, "assistant", user),
    others: await refsStoredAs(before, "user", others),
  };
  if (moved.user.length + moved.others.length === 0) return { reassigned: 0 };
  const channelsIn = (state: ScopeState): Channels =>
    new Map([
      ...moved.user.flatMap((ref) => idStoredAs(state, "assistant", ref) ?? []).map((id) => [id, "user"] as const),
      ...moved.others.flatMap((ref) => idStoredAs(state, "user", ref) ?? []).map((id) => [id, "assistant"] as const),
    ]);
  return { reassigned: await replaceByCopies(engine, scope, channelsIn) };
}

/** By the id of a message, the channel that it is to have. */
export type Channels = ReadonlyMap<string, Channel>;

/** Puts a copy in the place of each message, and says how many. `channelsIn` is a look under the lock. */
export async function replaceByCopies(
  engine: Engine,
  scope: Scope,
  channelsIn: (state: ScopeState) => Channels,
  by?: Erasers,
): Promise<number> {
  const count = await engine.scopes.write(scope, async (write) => {
    const plan = await write.read((state) => planFor(state, channelsIn(state)));
    await erase(write, plan, engine.now(), by);
    return plan.remainders.length;
  });
  await scrub(engine, scope, { subject: false });
  await buildAll(engine, scope);
  return count;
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
function planFor(state: ScopeState, channels: Channels): ErasurePlan {
  const { ledger } = state;
  const moved = new Set([...channels].flatMap(([id, channel]) => (ledger.evidence(id)?.channel === channel ? [] : id)));
  // Memories that a model wrote from these messages inherited their old trust, so they are erased.
  const citing = [...moved]
    .flatMap((id) => ledger.naming(id))
    .flatMap((record) => ledger.evidenceIn(record) ?? [])
    .filter(({ authored }) => authored?.cites.some((cited) => moved.has(cited.evidence)));
  const evidence = [...new Set([...[...channels.keys()].flatMap((id) => ledger.evidence(id) ?? []), ...citing])].sort(
    (a, b) => a.seq - b.seq,
  );
  return {
    evidence,
    memories: new Set([...moved, ...citing.map(({ id }) => id)].flatMap((id) => state.memoriesOf(id))),
    records: evidence.flatMap(({ id }) => ledger.remainderOf(id) ?? state.record(id) ?? []),
    remainders: evidence.flatMap(({ id, seq: _seq, recordedAt: _recordedAt, ...said }): Event[] => {
      const channel = channels.get(id);
      return channel ? [{ type: "evidence", payload: { ...said, channel, standsFor: id } }] : [];
    }),
    distrusted: [],
  };
}
