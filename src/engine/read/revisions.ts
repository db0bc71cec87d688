import { z } from "zod";
import { type Page, pageSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import { inOrderSaid, inOrderStored } from "../../domain/revision.ts";
import type { Scope } from "../../domain/scope.ts";
import { pace } from "../../util/pace.ts";
import type { Engine } from "../engine.ts";
import { isPromoted } from "../state/filing.ts";
import { type ListedMemory, toListed, validities } from "./listing.ts";
import { accessSchema, openReader } from "./reader.ts";

export const revisionsOptionsSchema = z.strictObject({
  ...pageSchema.shape,
  cursor: z
    .string()
    .regex(/^\d+$/, "is not a cursor. Pass a nextCursor")
    .optional()
    .describe("The nextCursor of the page before"),
  ...accessSchema.shape,
});
export type RevisionsOptions = z.input<typeof revisionsOptionsSchema>;

export interface Revision {
  readonly relation: "replaced" | "disputed";
  readonly memory: ListedMemory;
  /** What took its place, or what casts doubt on it. */
  readonly by: ListedMemory;
}

/** The open disputes and then the changes, each with the latest first. */
export async function revisions(engine: Engine, scope: Scope, input: RevisionsOptions = {}): Promise<Page<Revision>> {
  const { limit, cursor = 0, ...access } = parseInput(revisionsOptionsSchema, input, "options");
  const { state: opened, refusal } = await openReader(engine, scope, access);
  const state = await opened.whole();
  const view = { now: engine.now(), admits: (memory: Memory): boolean => refusal(memory) === undefined };
  const validityOf = validities(state, view);
  const first = (memory: Memory): Memory => validityOf(memory).occurrences[0];
  const pairs = new Map<string, { relation: Revision["relation"]; memory: Memory; by: Memory }>();
  for (const memory of [...state.everyMemory()].filter(isPromoted).filter(view.admits).sort(inOrderSaid)) {
    await pace();
    const { supersededBy, disputedBy, occurrences } = validityOf(memory);
    if (occurrences[0] !== memory) continue;
    for (const by of (supersededBy ? [supersededBy] : disputedBy).filter(view.admits)) {
      const key = [memory.id, first(by).id].sort().join();
      if (!pairs.has(key)) pairs.set(key, { relation: supersededBy ? "replaced" : "disputed", memory, by });
    }
  }
  const latest = ({ memory, by }: { memory: Memory; by: Memory }): Memory =>
    inOrderStored(memory, by) > 0 ? memory : by;
  const all = [...pairs.values()].sort(
    (a, b) => a.relation.localeCompare(b.relation) || inOrderStored(latest(b), latest(a)),
  );
  const listed = (memory: Memory): ListedMemory => toListed(state, memory, validityOf(memory));
  const end = Number(cursor) + limit;
  return {
    items: all
      .slice(Number(cursor), end)
      .map(({ relation, memory, by }) => ({ relation, memory: listed(memory), by: listed(by) })),
    nextCursor: all.length > end ? String(end) : undefined,
  };
}
