import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import type { Utterance } from "../../domain/evidence.ts";
import { messageSchema, nameSchema, parseInput } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Instant } from "../../domain/time.ts";
import { buildAll } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { findMemory } from "../read/find.ts";
import { validityNow } from "../read/listing.ts";
import { accessSchema } from "../read/reader.ts";
import { isPromoted } from "../state/filing.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { Receipt } from "./receipt.ts";
import { contentSchema } from "./remember.ts";
import { rewording } from "./rewording.ts";
import { store } from "./store.ts";
import { toUtterance } from "./utterance.ts";

export const correctOptionsSchema = z.strictObject({
  ...messageSchema.pick({ at: true, ref: true, origin: true, session: true, metadata: true, expiresAt: true }).shape,
  role: z
    .enum(["user", "agent"])
    .default("user")
    .describe("Whose correction it is. An agent's cannot overrule the user"),
  ownWords: z
    .boolean()
    .optional()
    .describe("Store it as what the user says now, whatever the source and date of the old"),
  about: nameSchema.optional().describe("Whom it is about, if that was wrong too"),
  exact: z.boolean().optional().describe("Refuse if this wording has been corrected already"),
  actor: accessSchema.shape.actor,
});
export type CorrectOptions = z.input<typeof correctOptionsSchema>;

/** Adds evidence that takes a memory's place. The old text stays in its history, and lends the new its source. */
export async function correct(
  engine: Engine,
  scope: Scope,
  id: string,
  text: string,
  options: CorrectOptions = {},
): Promise<Receipt> {
  const content = parseInput(contentSchema, text, "text");
  const given = parseInput(correctOptionsSchema, options, "options");
  await buildAll(engine, scope);
  // Looked up under the lock, so that nothing is copied from a message that has just been erased.
  return store(engine, scope, (state) => [correctionOf(scope, state, id, { ...given, content }, engine.now())]);
}

function correctionOf(
  scope: Scope,
  state: ScopeState,
  id: string,
  { ownWords, about, exact, actor, ...given }: z.output<typeof correctOptionsSchema> & { content: string },
  now: Instant,
): Utterance {
  const memory = latestCorrectionOf(state, findMemory(state, id), now);
  if (exact && memory.id !== id) {
    throw new MemvouchError(
      "CONFLICT",
      "This memory has been corrected already. Read the new wording, and correct that.",
    );
  }
  if (!isPromoted(memory)) {
    throw new MemvouchError(
      "CONFLICT",
      `${id} was ${memory.decision.outcome}, so there is nothing to correct. Remember the right text instead.`,
    );
  }
  const { occurrences, supersededBy } = validityNow(state, memory, now);
  const { evidence, kind, dates, decision } = memory;
  const { name, metadata, expiresAt, classification, purposes, at, utcOffset, session } = evidence;
  const lastSaid = occurrences.reduce((latest, said) => Math.max(latest, said.evidence.at), -Infinity);
  // A correction of an earlier value stays in the past, so that it does not displace the current one.
  const defaultTime = supersededBy ? lastSaid : Math.max(now, lastSaid);
  const utterance = toUtterance({ name, metadata, classification, purposes, ...given }, defaultTime);
  if (utterance.at < lastSaid) {
    throw new MemvouchError(
      "INVALID_INPUT",
      "options.at: is earlier than what it corrects. Leave it out, or give a later time.",
    );
  }
  // What the memory had itself corrected is named too, so that erasing it brings no wrong value back.
  const replaces = [
    ...occurrences.map((occurrence) => occurrence.id),
    ...(evidence.replaces ?? []).slice(0, LIMITS.listLength),
  ];
  const correction = { ...utterance, expiresAt: utterance.expiresAt ?? expiresAt, replaces };
  if (given.role === "agent") return correction;
  if (ownWords) return rewording(scope, state, memory, correction, { by: actor?.id, about, trust: "user" });

  // "Yesterday" counts from when it was first said, and an event stays on its day. A lasting statement holds from now.
  const staysPut = given.at === undefined && (dates.length > 0 || !isStatement(kind));
  const source = {
    channel: decision.trust === "user" ? "user" : evidence.channel,
    origin: correction.origin ?? evidence.origin,
    ...(staysPut && { at, utcOffset, session: given.session ?? session }),
  };
  return rewording(scope, state, memory, { ...correction, ...source }, { by: actor?.id, about });
}

/** A caller that keeps the first id and corrects it again means the wording that stands now. */
function latestCorrectionOf(state: ScopeState, memory: Memory, now: Instant): Memory {
  const seen = new Set([memory]);
  for (const version of seen) {
    const { supersededBy } = validityNow(state, version, now);
    if (supersededBy?.evidence.replaces?.includes(version.id)) seen.add(supersededBy);
  }
  return [...seen].at(-1) ?? memory;
}
