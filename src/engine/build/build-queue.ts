import { messageOf } from "../../domain/errors.ts";
import type { Scope } from "../../domain/scope.ts";
import { underCurrentPolicy } from "../access/policy-in-force.ts";
import type { Engine } from "../engine.ts";
import { keepBounded } from "../maintain/maintain.ts";
import { buildNext } from "./build.ts";
import { catchUpOnVerdicts } from "./recompare.ts";

/** How soon work that another server queued is noticed. */
const IDLE_MS = 500;
/** A claim outlasts any one batch. When its holder dies, the scope waits this long at most. */
const CLAIM_MS = 30_000;

/** How far a scope may pass its limit while entries wait. Archiving builds all of them first, and so takes other tenants' turns. */
const SLACK = 0.1;

/** Builds deferred writes in the background. */
export interface Builder {
  /** Says that there is new work. */
  wake(): void;
  /** Finishes the batch under way. What is still queued stays durable, for the next builder. */
  stop(): Promise<void>;
}

/** Works through every scope's unbuilt entries, a batch at a time, with tenants taking turns. */
export function startBuildQueue(engine: Engine): Builder {
  let isStopped = false;
  let wasWoken = false;
  let endRest = (): void => {};
  const turns = new Turns();

  async function run(): Promise<void> {
    while (!isStopped) {
      wasWoken = false;
      const hasBuilt = await buildOneBatch(engine, turns).catch((error) => {
        engine.notify({
          type: "warning",
          message: `Could not build deferred writes, and will try again: ${messageOf(error)}`,
        });
        return false;
      });
      const restMs = hasBuilt || wasWoken || isStopped ? 0 : IDLE_MS;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, restMs);
        endRest = (): void => resolve(clearTimeout(timer));
      });
    }
  }
  const running = run();
  return {
    wake() {
      wasWoken = true;
      endRest();
    },
    stop() {
      isStopped = true;
      endRest();
      return running;
    },
  };
}

async function buildOneBatch(engine: Engine, turns: Turns): Promise<boolean> {
  for (const scope of turns.order(await engine.store.queue.waiting(engine.now()))) {
    if (!(await engine.store.queue.claim(scope, engine.now(), engine.now() + CLAIM_MS))) continue;
    turns.take(scope);
    // A scope that fails keeps its claim, and so is left alone for a while.
    const current = await underCurrentPolicy(engine);
    const state = await buildNext(current, scope);
    await catchUpOnVerdicts(current, scope, state);
    await keepBounded(current, scope, state, state.head.built < state.head.seq ? SLACK : 0);
    await engine.store.queue.release(scope);
    return true;
  }
  return false;
}

/** Puts first the tenant that has waited longest, and within it the scope. */
class Turns {
  #clock = 0;
  #tenants = new Map<string, number>();
  #scopes = new Map<string, number>();

  order(waiting: readonly Scope[]): Scope[] {
    this.#tenants = new Map(waiting.map(({ tenant }) => [tenant, this.#tenants.get(tenant) ?? 0]));
    this.#scopes = new Map(waiting.map(({ key }) => [key, this.#scopes.get(key) ?? 0]));
    const earlier = (turns: Map<string, number>, a: string, b: string): number =>
      (turns.get(a) ?? 0) - (turns.get(b) ?? 0);
    return waiting.toSorted(
      (a, b) => earlier(this.#tenants, a.tenant, b.tenant) || earlier(this.#scopes, a.key, b.key),
    );
  }

  take({ tenant, key }: Scope): void {
    this.#clock += 1;
    this.#tenants.set(tenant, this.#clock);
    this.#scopes.set(key, this.#clock);
  }
}
