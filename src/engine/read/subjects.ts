import { z } from "zod";
import { type Page, pageSchema, parseInput } from "../../domain/input.ts";
import type { Engine } from "../engine.ts";
import { rangeOf, reachSchema } from "../reach.ts";

const subjectsOptionsSchema = z.strictObject({ ...reachSchema.shape, ...pageSchema.shape });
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
