import { z } from "zod";
import { STATUSES } from "../../domain/item.ts";
import { TRUST_LEVELS } from "../../domain/memory.ts";
import { KINDS } from "../../domain/proposal.ts";
import { STATES } from "../../engine/read/listing.ts";
import { contentSchema } from "../../engine/write/remember.ts";
import { id } from "../../operations/memories.ts";
import { OPERATIONS } from "../../operations/table.ts";

export type ToolName =
  "remember" | "recall" | "search" | "history" | "correct" | "forget" | "profile" | "recap" | "pin" | "unpin";

/** An operation as a model sees it. Each field costs tokens, so input and output are a part of the operation's own. */
export interface Tool {
  /** When to call it. Follows the operation's summary. */
  readonly advice: string;
  readonly input: z.ZodObject;
  readonly output: z.ZodObject;
  /** The operation's input, where that differs from the tool's. */
  readonly body?: (input: Record<string, unknown>) => object;
}

const text = z.string();
const kind = z.enum(KINDS);
const source = z.object({ id: text, ref: text.optional(), channel: text, origin: text.optional() });
const view = z.object({
  id: text,
  text,
  kind,
  status: z.enum(STATUSES),
  trust: z.enum(TRUST_LEVELS),
  observedAt: text,
  sources: z.array(source),
});
const item = view.extend({ score: z.number() });
const decided = z.array(z.object({ id: text, text, kind, reason: text }));

// Items have few fields, since `context` already has the rest and repeating it would cost tokens.
const served = z.object({
  context: text,
  items: z.array(
    view.pick({ id: true, text: true, status: true }).extend({
      influence: z.enum(["control", "bound"]),
      sharedBy: text.optional().describe("It belongs to this other subject, and cannot be changed from here"),
      sources: z.array(source.pick({ id: true, ref: true })),
    }),
  ),
});
const pinned = z.object({ id: text, text, pinned: z.boolean().optional() });

export const outcomesSchema = z.object({ promoted: decided, held: decided, rejected: decided });
export type Outcomes = z.output<typeof outcomesSchema>;

export const TOOLS: Readonly<Record<ToolName, Tool>> = {
  recall: {
    advice:
      "Call it with the user's request before you answer anything that could depend on who they are or on an earlier conversation. An empty context means that nothing stored applies.",
    input: OPERATIONS.recall.input.pick({ query: true, budgetTokens: true }),
    output: served,
  },
  remember: {
    advice:
      "Call it when the user tells you something that will matter in a later conversation, and keep to their own words. What is held waits for a person, and is not recalled until then: tell the user so, and do not try other wordings.",
    input: OPERATIONS.remember.input
      .pick({ expiresAt: true })
      .extend({ content: contentSchema.describe("What to remember, in sentences that stand on their own") }),
    output: outcomesSchema,
    // A server that defers writes would otherwise answer before the gate has decided.
    body: (input) => ({ ...input, wait: true }),
  },
  search: {
    advice: "Use it to find a particular memory or its id. Unlike recall, it also gives weak and superseded matches.",
    input: OPERATIONS.search.input.pick({ query: true, limit: true, asOf: true }),
    output: z.object({ items: z.array(item) }),
  },
  history: {
    advice: "The oldest comes first.",
    input: OPERATIONS.history.input.pick({ id: true }),
    output: z.object({ items: z.array(view.extend({ status: z.enum(STATES) })) }),
  },
  correct: {
    advice: "A correction of what the user said themselves is held until a person confirms it.",
    input: OPERATIONS.correct.input.pick({ id: true, text: true }),
    output: outcomesSchema,
  },
  forget: {
    advice:
      "Call it only when the user asks you to forget something. It takes one statement, so search again to see what is left.",
    input: z.strictObject({ id }),
    output: z.object({
      memories: z.number().describe("How many were erased"),
      held: z.literal(true).optional().describe("It stays until a person agrees"),
    }),
    body: (input) => ({ memory: input.id }),
  },
  profile: {
    advice: "Call it at the start of a conversation, or when the user asks what you know about them.",
    input: OPERATIONS.profile.input.pick({ budgetTokens: true }),
    output: served,
  },
  recap: {
    advice: "Call it to pick up where you left off.",
    input: OPERATIONS.recap.input.pick({ session: true, since: true, until: true, budgetTokens: true }),
    output: served,
  },
  pin: {
    advice: "Call it only when the user asks you always to keep something in mind.",
    input: z.strictObject({ id }),
    output: pinned,
  },
  unpin: { advice: "You cannot take away a pin that a person set.", input: z.strictObject({ id }), output: pinned },
};
