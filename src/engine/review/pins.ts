import type { Event } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { belongsInProfile } from "../../recall/overview/profile.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { findPermitted } from "../read/find.ts";
import { type GetOptions, getOptionsSchema } from "../read/get.ts";
import { type ListedMemory, listedNow, stateOf, validityNow } from "../read/listing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";

/** Has a memory served with every request, until it is replaced or unpinned. */
export function pin(engine: Engine, scope: Scope, id: string, options?: GetOptions): Promise<ListedMemory> {
  return change(engine, scope, id, options, (state, memory, byAgent) => {
    const validity = validityNow(state, memory, engine.now());
    const status = stateOf(memory, validity);
    if (status !== "current" && status !== "disputed") {
      const remedy = status === "held" ? "Approve it first" : "Pin a memory that holds now";
      throw new MemvouchError("CONFLICT", `${id} is ${status}, and so cannot be pinned. ${remedy}.`);
    }
    // A pin would make a standing order of a passing remark or of someone else's text, which the gate holds.
    if (byAgent && !belongsInProfile(memory)) {
      const message =
        "An agent may pin only a lasting statement of the user's or about them. Ask a person to pin this.";
      throw new MemvouchError("FORBIDDEN", message);
    }
    if (byAgent && validity.occurrences.some((said) => state.ledger.pins.has(said.id))) return [];
    const isAway = memory.shelf !== undefined;
    return [
      { type: "pin", payload: { memory: id, pinned: true, byAgent } },
      ...(isAway ? [{ type: "shelving", payload: { shelf: "active", memories: [id] } } as const] : []),
    ];
  });
}

export function unpin(engine: Engine, scope: Scope, id: string, options?: GetOptions): Promise<ListedMemory> {
  return change(engine, scope, id, options, (state, memory, byAgent) => {
    const { occurrences } = validityNow(state, memory, engine.now());
    const pins = occurrences.flatMap((said) => state.ledger.pins.get(said.id) ?? []);
    if (byAgent && pins.some((made) => !made.byAgent))
      throw new MemvouchError("FORBIDDEN", "An agent may take away only an agent's pin. Ask a person to unpin this.");
    return pins.map((made) => ({ type: "pin", payload: { memory: made.memory, pinned: false, byAgent } }));
  });
}

async function change(
  engine: Engine,
  scope: Scope,
  id: string,
  options: GetOptions = {},
  eventsFor: (state: ScopeState, memory: Memory, byAgent: true | undefined) => Event[],
): Promise<ListedMemory> {
  const access = parseInput(getOptionsSchema, options, "options");
  await buildAll(engine, scope);
  const state = await record(engine, scope, (state) => {
    const memory = findPermitted(engine, state, id, access);
    return eventsFor(state, memory, access.actor?.role === "agent" || undefined);
  });
  return listedNow(state, id, engine.now());
}
