import { z } from "zod";
import type { Access } from "../../domain/access.ts";
import { parseInput } from "../../domain/input.ts";
import { type PolicyInput, parsePolicy } from "../../domain/policy.ts";
import type { Scope } from "../../domain/scope.ts";
import { buildAll } from "../build/build.ts";
import { rederive } from "../build/rederive.ts";
import type { Engine } from "../engine.ts";
import { dryRunSchema } from "../erase/forget.ts";
import { accessSchema } from "../read/reader.ts";
import { type ChangeReport, changesBetween } from "./changes.ts";

export const replayOptionsSchema = z.strictObject({
  draft: z.record(z.string(), z.unknown()).optional().describe("A policy to try out. Nothing is changed"),
  dryRun: dryRunSchema,
  ...accessSchema.shape,
});

export interface ReplayOptions extends Access {
  /** A policy to try out. Nothing is changed. */
  readonly draft?: PolicyInput;
  readonly dryRun?: boolean;
}

/** Rebuilds a scope's memories from its ledger under the policy in force, and says what came out differently. */
export async function replay(engine: Engine, scope: Scope, input: ReplayOptions = {}): Promise<ChangeReport> {
  const { draft, dryRun, ...access } = parseInput(replayOptionsSchema, input, "options");
  const policy = draft ? parsePolicy(draft) : engine.policy;
  const state = await buildAll(engine, scope);
  if (dryRun || draft || state.head.seq === 0) {
    const before = await state.whole();
    const changes = await changesBetween(engine, before, await rederive(before, policy, before.head.built), access);
    return { changes, applied: !dryRun && !draft };
  }
  const changes = await engine.scopes.write(scope, async (write) => {
    const before = await write.whole();
    const fresh = await rederive(before, policy, before.head.built);
    await write.replaceMemories(fresh);
    return changesBetween(engine, before, fresh, access);
  });
  await engine.store.compact("if sparse");
  return { changes, applied: true };
}
