import type { Actor } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { toIso } from "../../domain/time.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { findPermitted } from "../read/find.ts";
import { type GetOptions, getOptionsSchema } from "../read/get.ts";
import { type ListedMemory, listedAt, listedNow } from "../read/listing.ts";
import { openReader } from "../read/reader.ts";
import { type ReviewOptions, reviewOptionsSchema } from "../review/review.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { erase } from "./erasure.ts";
import { type Erased, finishErasure, planFor } from "./forget.ts";
import { openRequests, requestEvent } from "./requests.ts";

/** A memory that an agent has asked to erase. It is served as before until a reviewer agrees. */
export interface ErasureRequest extends ListedMemory {
  /** The agent's name, if it gave one. */
  readonly askedBy?: string;
  readonly askedAt: string;
}

export async function erasureRequests(
  engine: Engine,
  scope: Scope,
  input: GetOptions = {},
): Promise<{ items: ErasureRequest[] }> {
  const reader = await openReader(engine, scope, parseInput(getOptionsSchema, input, "options"));
  const items = await reader.state.read(() =>
    [...openRequests(reader.state.ledger)].flatMap(([id, { askedBy, at }]) => {
      const memory = reader.state.memory(id);
      if (!memory || reader.refusal(memory) !== undefined) return [];
      return { ...listedAt(reader.state, id, engine.now()), askedBy: askedBy.id, askedAt: toIso(at) };
    }),
  );
  return { items };
}

export async function grantErasure(engine: Engine, scope: Scope, id: string, input: ReviewOptions): Promise<Erased> {
  const options = parseInput(reviewOptionsSchema, input, "options");
  await buildAll(engine, scope);
  await engine.activity.flush();
  const plan = await engine.scopes.write(scope, async (write) => {
    const askedBy = await write.read((state) => askerOf(engine, state, id, options));
    if (askedBy.id === options.reviewer) {
      const message = `${JSON.stringify(askedBy.id)} asked for this erasure, and so cannot approve it. Ask another reviewer.`;
      throw new MemvouchError("FORBIDDEN", message);
    }
    const plan = await planFor(engine, write, { memory: id });
    await erase(write, plan, engine.now(), { actor: { id: options.reviewer, role: "reviewer" }, askedBy });
    return plan;
  });
  return finishErasure(engine, scope, plan);
}

export async function refuseErasure(
  engine: Engine,
  scope: Scope,
  id: string,
  input: ReviewOptions,
): Promise<ListedMemory> {
  const options = parseInput(reviewOptionsSchema, input, "options");
  const { reviewer: keptBy, note } = options;
  await buildAll(engine, scope);
  const state = await record(engine, scope, (state) => [
    requestEvent(id, { askedBy: askerOf(engine, state, id, options), keptBy, note: note && redactSecrets(note) }),
  ]);
  return listedNow(state, id, engine.now());
}

function askerOf(engine: Engine, state: ScopeState, id: string, options: ReviewOptions): Actor {
  findPermitted(engine, state, id, options);
  const request = openRequests(state.ledger).get(id);
  if (request) return request.askedBy;
  const message = "No erasure of this memory waits for review, so nothing was changed. List the erasures again.";
  throw new MemvouchError("CONFLICT", message);
}
