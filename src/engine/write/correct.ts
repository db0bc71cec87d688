import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { messageSchema, parseInput } from "../../domain/input.ts";
import type { Scope } from "../../domain/scope.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { findMemory } from "../read/find.ts";
import { standingNow } from "../read/listing.ts";
import { isPromoted } from "../state/scope-state.ts";
import type { Receipt } from "./receipt.ts";
import { contentSchema } from "./remember.ts";
import { store } from "./store.ts";
import { toUtterance } from "./utterance.ts";

export const correctOptionsSchema = z.strictObject({
  ...messageSchema.pick({ at: true, ref: true, origin: true, session: true, metadata: true, expiresAt: true }).shape,
  role: z
    .enum(["user", "agent"])
    .default("user")
    .describe("Whose correction it is. An agent's cannot overrule the user"),
});
export type CorrectOptions = z.input<typeof correctOptionsSchema>;

/** Adds evidence that takes a memory's place. The old text stays in its history. */
export async function correct(
  engine: Engine,
  scope: Scope,
  id: string,
  text: string,
  options: CorrectOptions = {},
): Promise<Receipt> {
  const content = parseInput(contentSchema, text, "text");
  const given = parseInput(correctOptionsSchema, options, "options");
  const state = await buildAll(engine, scope);
  const memory = findMemory(state, id);
  if (!isPromoted(memory)) {
    throw new MemvouchError(
      "CONFLICT",
      `${id} was ${memory.decision.outcome}, so there is nothing to correct. Remember the right text instead.`,
    );
  }
  const now = engine.now();
  const { occurrences, supersededBy } = standingNow(state, memory, now);
  const { name, metadata, expiresAt, classification, purposes } = memory.evidence;
  const lastSaid = occurrences.reduce((latest, { evidence }) => Math.max(latest, evidence.at), -Infinity);
  // A correction of an earlier value stays in the past, so that it does not displace the current one.
  const defaultTime = supersededBy ? lastSaid : Math.max(now, lastSaid);
  const utterance = toUtterance({ name, metadata, classification, purposes, ...given, content }, defaultTime);
  if (utterance.at < lastSaid) {
    throw new MemvouchError(
      "INVALID_INPUT",
      "options.at: is earlier than what it corrects. Leave it out, or give a later time.",
    );
  }
  const replaces = occurrences.map((occurrence) => occurrence.id);
  return store(engine, scope, () => [{ ...utterance, expiresAt: utterance.expiresAt ?? expiresAt, replaces }]);
}
