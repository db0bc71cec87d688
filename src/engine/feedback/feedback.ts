import { z } from "zod";
import type { Run } from "../../domain/audit.ts";
import type { Event } from "../../domain/entry.ts";
import { filledTextSchema, nameSchema, parseInput } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Scope } from "../../domain/scope.ts";
import { LEVELS } from "../../domain/trace.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import type { Label } from "../../recall/calibrate/feedback.ts";
import { ends } from "../../recall/request.ts";
import type { Engine } from "../engine.ts";
import { findMemory, notFound } from "../read/find.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { LESSONS } from "./lessons.ts";

export const FEEDBACK = "memvouch/feedback";

const labelSchema = z.strictObject({
  id: nameSchema.describe("The memory"),
  target: z.enum(LEVELS).describe("How it should have counted"),
  used: z.enum(LEVELS).optional().describe("How the answer used it"),
});

export const feedbackSchema = z.strictObject({
  run: nameSchema.describe("The recall's run id"),
  items: z
    .array(labelSchema)
    .min(1)
    .max(LIMITS.pageSize)
    .readonly()
    .describe('Labels, as in [{"id":"…","target":"ignore","used":"bound"}]'),
  request: filledTextSchema(LIMITS.queryCharacters)
    .optional()
    .describe("What was asked. Giving it makes the labels examples for recall in the whole tenant"),
});
export type Feedback = z.input<typeof feedbackSchema>;

const storedSchema = labelSchema.extend({ run: nameSchema, served: z.enum(LEVELS), servedUpTo: z.number().optional() });
export type FeedbackLabel = Label & { readonly id: string };

/** Records how the items of a recall should have counted. A later label for the same item takes the earlier one's place. */
export async function feedback(engine: Engine, scope: Scope, input: Feedback): Promise<{ labelled: number }> {
  const { run: id, items, request } = parseInput(feedbackSchema, input, "feedback");
  await engine.activity.flush();
  const [run] = await engine.store.runs(scope, { id, limit: 1 });
  if (run?.action !== "recall") throw notFound("recall, in its audit trail, with the run id", id);
  const teach = request !== undefined;
  const { head } = await record(engine, scope, (state) =>
    items.flatMap((item): Event[] => {
      const note = { key: `${id} ${item.id}`, memory: findMemory(state, item.id).id };
      const label = { ...note, collection: FEEDBACK, value: { ...item, run: id, ...servingOf(run, item.id) } };
      const lesson = {
        ...note,
        collection: LESSONS,
        value: { request: redactSecrets(ends(request ?? "")), bears: item.target !== "ignore" },
      };
      return (teach ? [label, lesson] : [label]).map((payload) => ({ type: "note", payload }));
    }),
  );
  if (teach) await engine.lessons.register(engine, scope, head.seq);
  return { labelled: items.length };
}

function servingOf({ served, words }: Run, id: string): Pick<Label, "served" | "servedUpTo"> {
  const item = served.find((other) => other.id === id);
  const { servedUpTo } = item ?? words?.dropped.find((other) => other.id === id) ?? {};
  return { served: item?.influence ?? "ignore", servedUpTo };
}

export function labelsIn({ ledger }: ScopeState): FeedbackLabel[] {
  // Anyone who can write notes can write into this collection.
  return [...ledger.notes(FEEDBACK).values()].flatMap(
    ({ payload }) => storedSchema.safeParse(payload.value).data ?? [],
  );
}
