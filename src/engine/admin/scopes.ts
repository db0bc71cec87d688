import { z } from "zod";
import { ownerSchema, type Page, pageSchema, parseInput } from "../../domain/input.ts";
import { DEFAULT_TENANT, type Scope, scopeOf } from "../../domain/scope.ts";
import type { ScopeRange } from "../../ports/measurements.ts";
import type { ScopeFilter, ScopeSummary } from "../../ports/store.ts";
import type { Engine } from "../engine.ts";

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

export const subjectsOptionsSchema = z.strictObject({ ...reachSchema.shape, ...pageSchema.shape });
export type SubjectsOptions = z.input<typeof subjectsOptionsSchema>;

export interface Subject {
  readonly tenant: string;
  readonly subject: string;
  /** The length of its ledger. */
  readonly entries: number;
}

/** Those who have memory here. Erased subjects are left out, so a page can be short without being the last. */
export async function subjects(engine: Engine, input: SubjectsOptions = {}): Promise<Page<Subject>> {
  const { limit, cursor, ...reach } = parseInput(subjectsOptionsSchema, input, "options");
  const scopes = await engine.store.scopes({ ...rangeOf(reach), after: cursor, limit: limit + 1 });
  const page = scopes.slice(0, limit);
  return {
    items: page.flatMap(({ tenant, subject, head }) =>
      subject === undefined ? [] : { tenant, subject, entries: head.seq },
    ),
    nextCursor: scopes.length > limit ? page.at(-1)?.key : undefined,
  };
}
