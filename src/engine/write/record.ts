import type { Event } from "../../domain/entry.ts";
import type { Scope } from "../../domain/scope.ts";
import { toEntry } from "../../ledger/chain.ts";
import { build } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";

/** Puts events on the ledger and waits until they have taken effect. `eventsFor` is a look under the lock, and may refuse. */
export async function record(
  engine: Engine,
  scope: Scope,
  eventsFor: (state: ScopeState) => Event[],
): Promise<ScopeState> {
  const seq = await engine.scopes.write(scope, async (write) => {
    await write.append((await write.read(eventsFor)).map((event) => toEntry(event, engine.now())));
    return write.state.head.seq;
  });
  return build(engine, scope, seq);
}
