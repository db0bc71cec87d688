import { messageOf } from "../../../domain/errors.ts";
import { isFirstHand } from "../../../domain/memory.ts";
import type { Level } from "../../../domain/trace.ts";
import type { Completion, LanguageModel, Prompt } from "../../../ports/language-model.ts";
import { countTokens } from "../../../text/tokens/count.ts";
import { closedObject, jsonForPrompt } from "../../../util/prompt-json.ts";
import { isRecord, jsonIn } from "../../../util/reply-json.ts";
import { ends, type RecallRequest } from "../../request.ts";
import { isServed, PRIORITY, type RecallVerdict } from "../verdict.ts";
import { type JudgeMethod, METHODS } from "./methods.ts";

export interface Judge {
  readonly model: LanguageModel;
  /** "label" gives each memory its influence afresh. "filter" only drops, and costs less. */
  readonly method: keyof typeof METHODS;
  /** The most that its one call may take, prompt and reply together. */
  readonly budgetTokens?: number;
  readonly timeoutMs?: number;
}

export interface JudgeReport {
  /** How many units the model ruled on. The local verdicts stand for the rest. */
  readonly judged: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Why it ruled on none, or on fewer than it was asked about. */
  readonly failure?: string;
}

const DEFAULTS = { budgetTokens: 3000, timeoutMs: 10_000 };
const RECENT_TURNS = 4;
const MOST_MEMORIES = 30;
/** The reply's own brackets, and the number and punctuation around each memory in the prompt. */
const FRAME_TOKENS = 12;

/** Lets a language model go over the local verdicts, in one call. It never throws. */
export async function consult(
  judge: Judge,
  local: readonly RecallVerdict[],
  request: RecallRequest,
): Promise<{ verdicts: readonly RecallVerdict[]; judgeReport: JudgeReport }> {
  const { model, budgetTokens = DEFAULTS.budgetTokens, timeoutMs = DEFAULTS.timeoutMs } = judge;
  const method: JudgeMethod = METHODS[judge.method];
  const unspent = { judged: 0, inputTokens: 0, outputTokens: 0 };
  const open = local
    .filter((verdict) => isOpen(verdict, method))
    .sort(
      (a, b) =>
        Number(isServed(b)) - Number(isServed(a)) || b.priority - a.priority || b.maxStrictness - a.maxStrictness,
    );
  if (open.length === 0) return { verdicts: local, judgeReport: unspent };
  const asked = within(budgetTokens, open, method, request);
  if (asked.length === 0)
    return { verdicts: local, judgeReport: { ...unspent, failure: "its budget has no room for a memory" } };

  let reply: Completion;
  try {
    reply = await inTime(model, promptFor(method, request, asked), timeoutMs);
  } catch (error) {
    return { verdicts: local, judgeReport: { ...unspent, failure: messageOf(error) } };
  }
  const revised = new Map<RecallVerdict, RecallVerdict>();
  for (const answer of answersIn(reply.text)) {
    const verdict = typeof answer.n === "number" ? asked[answer.n - 1] : undefined;
    const level = verdict && method.read(answer, verdict.influence);
    if (verdict && level) revised.set(verdict, overruled(verdict, level));
  }
  const { inputTokens, outputTokens } = reply;
  const failure = revised.size < asked.length ? "its reply was incomplete or unreadable" : undefined;
  const verdicts = local.map((verdict) => revised.get(verdict) ?? verdict);
  return { verdicts, judgeReport: { judged: revised.size, inputTokens, outputTokens, failure } };
}

/** A model may not undo a rule, drop a constraint that applies, or part the versions of a statement. */
function isOpen(verdict: RecallVerdict, { maySurface }: JudgeMethod): boolean {
  const { barred, influence, hit } = verdict;
  const isSettled =
    barred || hit.validity.status !== "current" || (influence === "control" && hit.memory.kind === "constraint");
  return !isSettled && (isServed(verdict) || maySurface);
}

function within(
  budget: number,
  verdicts: readonly RecallVerdict[],
  method: JudgeMethod,
  request: RecallRequest,
): RecallVerdict[] {
  const bare = promptFor(method, request, []);
  let left = budget - countTokens(bare.system) - countTokens(bare.user) - bare.maxOutputTokens;
  return verdicts.slice(0, MOST_MEMORIES).filter((verdict) => {
    const cost = countTokens(JSON.stringify(entryOf(verdict))) + FRAME_TOKENS + method.outputTokensEach;
    if (cost > left) return false;
    left -= cost;
    return true;
  });
}

function entryOf({ hit: { memory }, question }: RecallVerdict): { from: string; text: string; inReplyTo?: string } {
  return { from: memory.decision.trust, text: memory.text, inReplyTo: question?.text };
}

function promptFor(method: JudgeMethod, { text, query }: RecallRequest, asked: readonly RecallVerdict[]): Prompt {
  const recent = query.recent.slice(-RECENT_TURNS).map(({ role, content }) => ({ role, content: ends(content) }));
  const memories = asked.map((verdict, at) => ({ n: at + 1, ...entryOf(verdict) }));
  const properties = { n: { type: "integer" }, ...method.properties };
  const items = closedObject(properties);
  return {
    system: method.instructions,
    user: jsonForPrompt({ recent, request: text, memories }),
    schema: closedObject({ memories: { type: "array", items } }),
    maxOutputTokens: FRAME_TOKENS + asked.length * method.outputTokensEach,
  };
}

/** The deadline holds even for a model that does not heed the signal. */
async function inTime(model: LanguageModel, prompt: Prompt, timeoutMs: number): Promise<Completion> {
  const controller = new AbortController();
  const late = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(new Error(`no reply within ${timeoutMs} ms`)));
  });
  const timer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    return await Promise.race([late, model.complete({ ...prompt, signal: controller.signal })]);
  } finally {
    clearTimeout(timer);
  }
}

function answersIn(reply: string): Record<string, unknown>[] {
  return jsonIn(reply)
    .values.flatMap((value) => (isRecord(value) && Array.isArray(value.memories) ? value.memories : value))
    .filter(isRecord);
}

function overruled(verdict: RecallVerdict, level: Level): RecallVerdict {
  const { memory } = verdict.hit;
  // A "yes" to the assistant's suggestion is no rule of the user's.
  const mayControl = verdict.influence === "control" || (isFirstHand(memory) && !verdict.question);
  const influence = level === "control" && !mayControl ? "bound" : level;
  if (influence === verdict.influence) return verdict;
  const reason = "the language model's verdict";
  if (isServed(verdict) || influence === "ignore") return { ...verdict, influence, reason };
  const isWish = memory.kind === "preference" || memory.kind === "constraint" || memory.kind === "instruction";
  const priority = influence === "control" ? PRIORITY.rule : PRIORITY.taste;
  return { ...verdict, influence, reason, priority, use: isWish && isFirstHand(memory) ? "guidance" : "evidence" };
}
