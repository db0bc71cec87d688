import { z } from "zod";
import type { Event } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { nameSchema, parseInput, textSchema } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { reasonFor } from "../../gate/rules.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import { toEntry } from "../../ledger/chain.ts";
import { buildAll } from "../build/build.ts";
import { candidatesOf, isProposedBy } from "../build/derive.ts";
import type { Engine } from "../engine.ts";
import { findPermitted } from "../read/find.ts";
import { type ListedMemory, listedNow } from "../read/listing.ts";
import { accessSchema } from "../read/reader.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { contentSchema } from "../write/remember.ts";
import { rewording } from "../write/rewording.ts";

export const reviewOptionsSchema = z.strictObject({
  reviewer: nameSchema.describe("Who decides"),
  note: textSchema(LIMITS.metadataCharacters).optional().describe("Why"),
  ...accessSchema.shape,
});
export type ReviewOptions = z.input<typeof reviewOptionsSchema>;
type Verdict = "approved" | "rejected";

export async function review(
  engine: Engine,
  scope: Scope,
  id: string,
  verdict: Verdict,
  input: ReviewOptions,
): Promise<ListedMemory> {
  const options = parseInput(reviewOptionsSchema, input, "options");
  await buildAll(engine, scope);
  const state = await record(engine, scope, (state) => [
    reviewOf(findHeld(engine, state, id, verdict, options).id, verdict, options),
  ]);
  return listedNow(state, id, engine.now());
}

/** Approves the reviewer's wording in place of a held candidate. It keeps the old one's source and trust, and goes where that goes. */
export async function edit(
  engine: Engine,
  scope: Scope,
  id: string,
  text: string,
  input: ReviewOptions,
): Promise<ListedMemory> {
  const content = redactSecrets(parseInput(contentSchema, text, "text").trim());
  const options = parseInput(reviewOptionsSchema, input, "options");
  await buildAll(engine, scope);
  const editedId = await engine.scopes.write(scope, async (write) => {
    const held = await write.read((state) => findHeld(engine, state, id, "approved", options));
    const { evidence, span, kind, about } = held;
    const { id: cited, seq: _seq, recordedAt: _recordedAt, ref: _ref, survivors: _survivors, ...labels } = evidence;
    const authored = { proposer: options.reviewer, kind, about, cites: [{ evidence: cited, span }] };
    const payload = await write.read((state) =>
      rewording(scope, state, held, { ...labels, content, authored }, { by: options.reviewer }),
    );
    const now = engine.now();
    const entry = toEntry({ type: "evidence", payload }, now);
    const edited = candidatesOf({ ...payload, id: entry.id, seq: 0, recordedAt: now }).map((unit) => unit.id);
    const reviews = [...edited.map((unit) => reviewOf(unit, "approved", options)), reviewOf(id, "rejected", options)];
    await write.append([entry, ...reviews.map((event) => toEntry(event, now))]);
    return edited[0] ?? id;
  });
  return listedNow(await buildAll(engine, scope), editedId, engine.now());
}

export function findHeld(
  engine: Engine,
  state: ScopeState,
  id: string,
  verdict: Verdict,
  options: ReviewOptions,
): Memory {
  const { reviewer } = options;
  const memory = findPermitted(engine, state, id, options);
  const earlier = state.ledger.reviewInForce(id);
  if (earlier || memory.decision.outcome !== "held") {
    const why = earlier ? `${earlier.reviewer} has already ${earlier.verdict} it.` : reasonFor(memory.decision.rule);
    throw new MemvouchError("CONFLICT", `This candidate is not waiting for review, so nothing was changed: ${why}`);
  }
  if (verdict === "approved" && (isProposedBy(memory, reviewer) || memory.evidence.name === reviewer)) {
    throw new MemvouchError(
      "FORBIDDEN",
      `${JSON.stringify(reviewer)} proposed this candidate, and so cannot approve it. Ask another reviewer.`,
    );
  }
  return memory;
}

export function reviewOf(memory: string, verdict: Verdict, { reviewer, note }: ReviewOptions): Event {
  return { type: "review", payload: { memory, verdict, reviewer, note: note && redactSecrets(note) } };
}
