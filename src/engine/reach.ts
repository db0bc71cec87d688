import { z } from "zod";
import { ownerSchema, parseInput } from "../domain/input.ts";
import { DEFAULT_TENANT, type Scope, scopeOf } from "../domain/scope.ts";
import type { ScopeRange } from "../ports/measurements.ts";
import type { ScopeFilter, ScopeSummary } from "../ports/store.ts";
import type { Engine } from "./engine.ts";

const PAGE = 500;

/** Narrows work on the whole store to one tenant, or to one subject. */
export const reachSchema = z.strictObject({
  tenant: ownerSchema.optional().describe("Only this tenant"),
  subject: ownerSchema.optional().describe("Only this subject"),
});
export type Reach = z.input<typeof reachSchema>;

export function rangeOf(reach: Reach): ScopeRange {
  const { tenant, subject } = parseInput(reachSchema, reach, "options");
  return subject === undefined ? { tenant } : { key: scopeOf(tenant ?? DEFAULT_TENANT, subject).key };
}

export async function* scopesIn(engine: Engine, reach: Reach, only?: ScopeFilter): AsyncGenerator<Scope> {
  const { tenant, subject } = parseInput(reachSchema, reach, "options");
  if (subject !== undefined) {
    yield scopeOf(tenant ?? DEFAULT_TENANT, subject);
    return;
  }
  let page: ScopeSummary[] = [];
  do {
    page = await engine.store.scopes({ ...only, tenant, after: page.at(-1)?.key, limit: PAGE });
    yield* page;
  } while (page.length === PAGE);
}
