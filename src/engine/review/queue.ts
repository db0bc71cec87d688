import { z } from "zod";
import { type ErrorCode, MemvouchError } from "../../domain/errors.ts";
import { nameSchema, type Page, pageSchema, parseInput } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Scope } from "../../domain/scope.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { reachSchema, scopesIn } from "../reach.ts";
import { list, listOptionsSchema } from "../read/list.ts";
import { type ListedMemory, listedAt } from "../read/listing.ts";
import { accessSchema } from "../read/reader.ts";
import { record } from "../write/record.ts";
import { findHeld, reviewOf, reviewOptionsSchema } from "./review.ts";

export const queueOptionsSchema = z.strictObject({
  ...reachSchema.shape,
  ...pageSchema.shape,
  ...listOptionsSchema.pick({ matching: true, kinds: true, origin: true }).shape,
  ...accessSchema.shape,
});
export type QueueOptions = z.input<typeof queueOptionsSchema>;

/** A candidate, and whose memory it is for. */
export interface QueuedMemory extends ListedMemory {
  readonly tenant: string;
  readonly subject: string;
}

/** What waits for review, subject by subject. Only the subjects that have a held candidate are read. */
export async function listQueue(engine: Engine, input: QueueOptions = {}): Promise<Page<QueuedMemory>> {
  const { tenant, subject, limit, cursor = "", ...filter } = parseInput(queueOptionsSchema, input, "options");
  const [from = "", within] = cursor.split(":");
  const items: QueuedMemory[] = [];
  for await (const scope of scopesIn(engine, { tenant, subject }, { holding: true, from })) {
    const room = limit - items.length;
    const start = (scope.key === from && within) || undefined;
    const page = await list(engine, scope, { ...filter, statuses: ["held"], limit: room || 1, cursor: start });
    if (room === 0 && page.items.length > 0) return { items, nextCursor: scope.key };
    items.push(...page.items.map((item) => queued(scope, item)));
    if (page.nextCursor) return { items, nextCursor: `${scope.key}:${page.nextCursor}` };
  }
  return { items };
}

function queued({ tenant, subject = "" }: Scope, memory: ListedMemory): QueuedMemory {
  return { ...memory, tenant, subject };
}

export const decideOptionsSchema = z.strictObject({
  verdict: z.enum(["approved", "rejected"]).describe("What becomes of them"),
  ids: z.array(nameSchema).min(1).max(LIMITS.pageSize).readonly().describe("The candidates"),
  ...reachSchema.shape,
  ...reviewOptionsSchema.shape,
});
export type DecideOptions = z.input<typeof decideOptionsSchema>;

/** Every id that was given is in one of the two lists. */
export interface Decisions {
  readonly decided: QueuedMemory[];
  readonly failed: { readonly id: string; readonly code: ErrorCode; readonly message: string }[];
}

/** Gives many candidates one verdict. One that cannot be decided does not stop the others. */
export async function decideMany(engine: Engine, input: DecideOptions): Promise<Decisions> {
  const { verdict, ids, tenant, subject, ...options } = parseInput(decideOptionsSchema, input, "options");
  const { decided, failed }: Decisions = { decided: [], failed: [] };
  const open = new Set(ids);
  const fail = (id: string, error: unknown): void => {
    if (!(error instanceof MemvouchError)) throw error;
    if (open.delete(id)) failed.push({ id, code: error.code, message: error.message });
  };
  async function decideIn(scope: Scope, own: string[]): Promise<void> {
    await buildAll(engine, scope);
    let refusals = new Map<string, unknown>();
    const state = await record(engine, scope, (state) => {
      refusals = new Map();
      return own.flatMap((id) => {
        try {
          return reviewOf(findHeld(engine, state, id, verdict, options).id, verdict, options);
        } catch (error) {
          refusals.set(id, error);
          return [];
        }
      });
    });
    for (const [id, error] of refusals) fail(id, error);
    const reviewed = own.filter((id) => open.delete(id));
    decided.push(...(await state.read(() => reviewed.map((id) => queued(scope, listedAt(state, id, engine.now()))))));
  }
  let rest = new MemvouchError("NOT_FOUND", "It is not waiting for review. It may have been decided or erased.");
  try {
    for await (const scope of scopesIn(engine, { tenant, subject }, { holding: true })) {
      const own = await engine.scopes.read(scope, (state) => [...open].filter((id) => state.memory(id)));
      if (own.length > 0) await decideIn(scope, own);
      if (open.size === 0) break;
    }
  } catch (error) {
    if (!(error instanceof MemvouchError)) throw error;
    // The caller must still learn what went through. The cause can name paths and hosts, so it goes to the log.
    engine.notify({ type: "warning", message: `Could not finish deciding on candidates: ${error.message}` });
    rest = new MemvouchError(error.code, "The store failed while this was being decided. Send it again.");
  }
  for (const id of open) fail(id, rest);
  return { decided, failed };
}
