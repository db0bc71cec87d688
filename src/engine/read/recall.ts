import { z } from "zod";
import { messageSchema, parseInput } from "../../domain/input.ts";
import type { RecalledItem } from "../../domain/item.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Scope } from "../../domain/scope.ts";
import type { TraceEntry } from "../../domain/trace.ts";
import type { JudgeReport } from "../../recall/calibrate/judge/consult.ts";
import { recallFromIndex } from "../../recall/recall.ts";
import { logRun } from "../access/audit.ts";
import { type Engine, languageModelOf } from "../engine.ts";
import { strictnessFor } from "../feedback/calibrate.ts";
import type { Staleness } from "./freshness.ts";
import { type PreparedRequest, prepareRequest, requestSchema } from "./request.ts";
import { withEffort } from "./rerank.ts";
import { alongsideSchema, withShared } from "./shared.ts";

export const strictnessSchema = z.number().min(0).max(1);

export const recallOptionsSchema = z.strictObject({
  budgetTokens: z
    .int()
    .min(0)
    .max(LIMITS.budgetTokens)
    .default(1000)
    .describe("The most tokens that the context may take"),
  recent: z
    .array(messageSchema.pick({ role: true, content: true }))
    .max(LIMITS.recentTurns)
    .readonly()
    .optional()
    .describe("The turns before this request, oldest first"),
  strictness: strictnessSchema.optional().describe("From 0, which serves more, to 1, which serves less"),
  judge: z.enum(["label", "filter"]).optional().describe("Have the language model go over the verdicts"),
  alongside: alongsideSchema,
  ...requestSchema.shape,
});
export type RecallOptions = z.input<typeof recallOptionsSchema>;

export interface RecallResult {
  /** Ready for a prompt. Empty when nothing helps. */
  readonly context: string;
  readonly tokens: number;
  /** Exactly what `context` shows. */
  readonly items: RecalledItem[];
  /** Its id in the audit trail. */
  readonly run: string;
  readonly staleness: Staleness;
}

export interface Explanation extends RecallResult {
  /** Every memory that was weighed, with its scores, and why it was served or dropped. */
  readonly trace: TraceEntry[];
}

export async function recall(
  engine: Engine,
  scope: Scope,
  text: string,
  options?: RecallOptions,
): Promise<RecallResult> {
  const { trace: _trace, ...result } = await traced(engine, scope, text, options, false);
  return result;
}

export function explain(engine: Engine, scope: Scope, text: string, options?: RecallOptions): Promise<Explanation> {
  return traced(engine, scope, text, options, true);
}

async function traced(
  engine: Engine,
  scope: Scope,
  text: string,
  input: RecallOptions | undefined,
  explains: boolean,
): Promise<Explanation> {
  const options = parseInput(recallOptionsSchema, input === undefined ? {} : input, "options");
  const requests: PreparedRequest[] = [];
  const result = await withShared(engine, scope, options, async (ofOne) => {
    const request = await prepareRequest(engine, scope, text, ofOne, "recall");
    requests.push(request);
    return explainOne(engine, scope, request, ofOne, explains);
  });
  // A model can take seconds, in which what it was shown may be erased or withdrawn.
  const hasWaited = options.judge !== undefined || options.effort === "thorough";
  for (const request of hasWaited ? requests : [])
    if (await request.isOvertaken())
      return traced(engine, scope, text, { ...input, judge: undefined, effort: "fast" }, explains);
  return result;
}

async function explainOne(
  engine: Engine,
  scope: Scope,
  request: PreparedRequest,
  options: z.output<typeof recallOptionsSchema>,
  explains: boolean,
): Promise<Explanation> {
  const { budgetTokens, strictness = await strictnessFor(engine, scope.tenant) } = options;
  const judge = options.judge && { method: options.judge, model: languageModelOf(engine) };
  const pinned = await request.state.read(() => request.state.pinned());
  const {
    context,
    tokens,
    items,
    trace: weighed,
    judgeReport,
  } = await withEffort(engine, options.effort, (reranker) =>
    recallFromIndex(request.index, request.query, {
      budgetTokens,
      ...request.examples,
      strictness,
      reranker,
      judge,
      pinned,
      explains,
    }),
  );
  if (judgeReport) noteJudgeReport(engine, request.scope, judgeReport);
  const all = [...weighed, ...request.filtered.values()];
  const run = logRun(engine, scope, request, { action: "recall", access: options, items, trace: all });
  // That a refused memory matched the query would tell a stranger or an agent which words it has.
  const isOutsider = options.sharedBy !== undefined || options.actor?.role === "agent";
  const trace = isOutsider ? all.filter(({ text }) => text !== "") : all;
  engine.activity.count(request.scope, "contextTokens", tokens);
  return { context, tokens, items, run, staleness: request.staleness, trace };
}

function noteJudgeReport(engine: Engine, scope: Scope, { inputTokens, outputTokens, failure }: JudgeReport): void {
  if (inputTokens > 0) engine.activity.count(scope, "modelCalls", 1);
  engine.activity.count(scope, "modelTokens", inputTokens + outputTokens);
  if (failure)
    engine.notify({
      type: "warning",
      message: `The model's verdicts were not used, so the local ones stand: ${failure}`,
    });
}
