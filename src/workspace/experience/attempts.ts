import { z } from "zod";
import { filledTextSchema, nameSchema, textSchema } from "../../domain/input.ts";
import { LIMITS, type Note } from "../../index.ts";
import type { StoredVector } from "../vector.ts";

const outcomeSchema = z.enum(["success", "failure"]);

export const attemptSchema = z.strictObject({
  task: filledTextSchema(4000),
  approach: textSchema(4000).optional().describe("How it was gone about, in a sentence"),
  tools: z
    .array(z.strictObject({ name: nameSchema, input: z.json().optional(), error: textSchema(4000).optional() }))
    .max(LIMITS.pageSize)
    .default([]),
  outcome: outcomeSchema.describe("What the run says of itself"),
  session: nameSchema.optional().describe("The conversation that it is erased with"),
  cites: z.array(nameSchema).max(LIMITS.listLength).default([]).describe("Messages that it is erased with"),
});
export type AttemptInput = z.input<typeof attemptSchema>;

export const attemptFeedbackSchema = z.strictObject({
  by: z.enum(["user", "evaluator"]).describe("Never the agent that made the attempt"),
  outcome: outcomeSchema,
  comment: textSchema(4000).optional(),
});
export type AttemptFeedback = z.output<typeof attemptFeedbackSchema>;

export type StoredAttempt = z.output<typeof attemptSchema> & {
  readonly session: string;
  readonly feedback: readonly AttemptFeedback[];
  readonly vector?: StoredVector;
};

export interface Attempt extends Omit<StoredAttempt, "vector"> {
  readonly id: string;
  /** When it was recorded, or last given feedback. */
  readonly at: string;
  /** The latest feedback decides. With none, a failure is believed, and a success is only "claimed". */
  readonly verdict: "worked" | "failed" | "claimed";
}

export function storedIn({ value }: Note): StoredAttempt {
  return value as unknown as StoredAttempt;
}

export function toAttempt(note: Note): Attempt {
  const { vector: _vector, ...attempt } = storedIn(note);
  const checked = attempt.feedback.at(-1)?.outcome;
  const verdict = (checked ?? attempt.outcome) === "failure" ? "failed" : checked ? "worked" : "claimed";
  return { id: note.key, at: note.at, ...attempt, verdict };
}
