import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { placeOf } from "../../indexing/postings.ts";
import { embedBacklog } from "../build/backlog.ts";
import { buildAll } from "../build/build.ts";
import { relinked } from "../build/linking.ts";
import { recompare, storeVerdicts } from "../build/recompare.ts";
import type { Engine } from "../engine.ts";
import { dryRunSchema } from "../erase/forget.ts";
import { accessSchema } from "../read/reader.ts";
import { type ChangeReport, changesBetween } from "./changes.ts";

export const rejudgeOptionsSchema = z.strictObject({ dryRun: dryRunSchema, ...accessSchema.shape });
export type RejudgeOptions = z.input<typeof rejudgeOptionsSchema>;

/** Has the revision model compare all of a scope's memories again. Its verdicts take the place of the old ones. */
export async function rejudge(engine: Engine, scope: Scope, input: RejudgeOptions = {}): Promise<ChangeReport> {
  const { dryRun, ...access } = parseInput(rejudgeOptionsSchema, input, "options");
  if (!engine.comparisons.isConfigured) {
    const message = "There is no revision model to judge with. Open the store with an embedder or a comparer.";
    throw new MemvouchError("INVALID_INPUT", message);
  }
  await engine.vectors.check((await buildAll(engine, scope)).head);
  await embedBacklog(engine, scope);
  const before = await (await engine.scopes.open(scope)).whole();
  const standing = [...before.everyMemory()].filter(({ decision }) => decision.outcome !== "rejected");
  const compared: Memory[] = [];
  for await (const batch of recompare(engine, scope, standing.map(placeOf), () => engine.scopes.open(scope))) {
    compared.push(...batch);
    engine.notify({
      type: "progress",
      task: "Comparing",
      unit: "items",
      done: compared.length,
      total: standing.length,
    });
  }
  if (!engine.comparisons.isWorking) {
    const message = "The revision model could not be run, so nothing was changed. Run `memvouch doctor` to see why.";
    throw new MemvouchError("MODEL_UNAVAILABLE", message);
  }
  const after = await before.whole();
  for (const memory of relinked(before, compared, engine.now())) after.put(memory);
  if (!dryRun) await storeVerdicts(engine, scope, compared);
  return { changes: await changesBetween(engine, before, after, access), applied: !dryRun };
}
