import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../domain/errors.ts";
import { type ErrorCode, type LanguageModel, MemvouchError } from "../../index.ts";
import { isRecord, jsonIn } from "../../util/reply-json.ts";
import type { WorkspaceTool } from "../tools/tool.ts";
import type { Budget, Limit } from "./budget.ts";
import { type AgentStep, FINISH, reflectionPrompt } from "./prompt.ts";

/** "stuck": it repeated itself, or made one invalid call after another. */
export type Stop = "finished" | "stuck" | "model-error" | Limit;

export interface LoopResult {
  readonly stopped: Stop;
  readonly steps: readonly AgentStep[];
  /** Why the model could not be used. */
  readonly error?: string;
}

const MOST_IDLE_STEPS = 4;
/**
 * Errors that the model caused, which are reported back to it. Any other error comes from the store, and ends the run.
 */
const REFUSALS: readonly ErrorCode[] = ["INVALID_INPUT", "LIMIT_EXCEEDED", "NOT_FOUND", "CONFLICT", "FORBIDDEN"];

/** Lets a model call tools until it finishes or is stopped. It stops only between calls, each of which is whole. */
export async function runLoop(
  llm: LanguageModel,
  tools: readonly WorkspaceTool[],
  strategy: string,
  budget: Budget,
): Promise<LoopResult> {
  const steps: AgentStep[] = [];
  let idle = 0;
  while (idle < MOST_IDLE_STEPS) {
    const reply = await budget.complete(llm, reflectionPrompt(tools, strategy, steps)).catch((error) => ({ error }));
    if (typeof reply === "string") return { stopped: reply, steps };
    if ("error" in reply) return { stopped: "model-error", steps, error: messageOf(reply.error) };

    const call = jsonIn(reply.text)
      .values.filter(isRecord)
      .find((value) => typeof value.tool === "string");
    if (call?.tool === FINISH) return { stopped: "finished", steps };
    const step = await perform(tools, call, steps);
    steps.push(step);
    idle = step.error === undefined ? 0 : idle + 1;
  }
  return { stopped: "stuck", steps };
}

async function perform(
  tools: readonly WorkspaceTool[],
  call: Record<string, unknown> | undefined,
  steps: readonly AgentStep[],
): Promise<AgentStep> {
  const tool = tools.find(({ name }) => name === call?.tool);
  if (!tool) return { error: `Reply with {"tool":…,"input":{…}}, naming one of the tools or ${FINISH}.` };
  const step = { tool: tool.name, input: withoutNulls(call?.input ?? {}) };
  // A read is worth repeating once something has been written; a write never is.
  const isWrite = (other: AgentStep): boolean =>
    !other.error && tools.some((t) => t.name === other.tool && !t.readOnly);
  const recent = tool.readOnly ? steps.slice(steps.findLastIndex(isWrite) + 1) : steps;
  if (recent.some((other) => other.tool === step.tool && isDeepStrictEqual(other.input, step.input))) {
    return { ...step, error: `You have made this call already. Make another, or ${FINISH}.` };
  }
  try {
    return { ...step, result: await tool.run(step.input) };
  } catch (error) {
    if (error instanceof MemvouchError && REFUSALS.includes(error.code)) return { ...step, error: error.message };
    throw error;
  }
}

/** Under the reply's schema, null is how a model leaves a field out. */
function withoutNulls(input: unknown): unknown {
  return isRecord(input) ? Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)) : input;
}
