import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { nameSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { findMemory, findPermitted } from "../read/find.ts";
import { type ListedMemory, listedNow, validityNow } from "../read/listing.ts";
import { accessSchema } from "../read/reader.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { correct } from "../write/correct.ts";
import { record } from "../write/record.ts";

export const resolveOptionsSchema = z.strictObject({
  other: nameSchema.describe("The memory that it replaced, was replaced by, or is in dispute with"),
  keep: z.enum(["this", "both"]).describe("Which of the two hold"),
  ...accessSchema.shape,
});
export type ResolveOptions = z.input<typeof resolveOptionsSchema>;

/** Records a person's word on a change or a dispute, which no later replay or model undoes. Gives both as they then stand. */
export async function resolve(
  engine: Engine,
  scope: Scope,
  id: string,
  input: ResolveOptions,
): Promise<{ items: ListedMemory[] }> {
  const { other, keep, ...access } = parseInput(resolveOptionsSchema, input, "options");
  const now = engine.now();
  const sayings = (state: ScopeState, of: string): readonly Memory[] =>
    validityNow(state, findMemory(state, of), now).occurrences;
  const yields = (state: ScopeState, one: string, to: string): boolean => {
    const { supersededBy, disputedBy } = validityNow(state, findMemory(state, one), now);
    return sayings(state, to).some((rival) => rival === supersededBy || disputedBy.includes(rival));
  };
  await buildAll(engine, scope);
  let state = await record(engine, scope, (state) => {
    for (const one of [id, other]) findPermitted(engine, state, one, access);
    if (!yields(state, id, other) && !yields(state, other, id)) {
      const message = "These two are not at odds, so nothing was changed. Someone may have settled it already.";
      throw new MemvouchError("CONFLICT", message);
    }
    const idsOf = (one: string): string[] => sayings(state, one).map((said) => said.id);
    const resolves = { memories: idsOf(id), others: idsOf(other), keep };
    const reviewer = access.actor?.id ?? "a person";
    return [{ type: "review", payload: { memory: id, verdict: "approved", reviewer, resolves } }];
  });
  const ids = [id, other];
  for (const [index, one] of ids.entries()) {
    // With no link left between them, it yields only for resting on something that changed. Restated, it stands alone.
    const text = await state.read(() => yields(state, one, one === id ? other : id) && findMemory(state, one).text);
    if ((one === other && keep === "this") || text === false) continue;
    const { promoted } = await correct(engine, scope, one, text, { actor: access.actor });
    ids[index] = promoted[0]?.id ?? one;
    state = await buildAll(engine, scope);
  }
  return { items: await Promise.all(ids.map((one) => listedNow(state, one, engine.now()))) };
}
