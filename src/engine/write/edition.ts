import { z } from "zod";
import { nameSchema, originSchema, parseInput } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import { digestOfRef } from "../../ledger/chain.ts";
import { buildAll } from "../build/build.ts";
import { passagesChangedBy } from "../build/editions.ts";
import type { Engine } from "../engine.ts";
import { record } from "./record.ts";

export const editionSchema = z.strictObject({
  origin: originSchema.describe("The document"),
  refs: z.array(nameSchema).readonly().describe("The refs of the passages that it has now"),
});
export type Edition = z.input<typeof editionSchema>;

/** Says which of a document's passages it still has. The others are superseded from now on. */
export async function supersede(engine: Engine, scope: Scope, input: Edition): Promise<{ superseded: number }> {
  const { origin, refs } = parseInput(editionSchema, input, "edition");
  const state = await buildAll(engine, scope);
  const payload = {
    origin: redactSecrets(origin),
    evidence: await state.read(() => refs.flatMap((ref) => state.recordWithRef(digestOfRef(ref))?.id ?? [])),
  };
  const changed = await state.read(() => passagesChangedBy(state, payload, engine.now()));
  if (changed.length > 0) await record(engine, scope, () => [{ type: "edition", payload }]);
  return { superseded: changed.filter(({ validTo }) => validTo !== undefined).length };
}
