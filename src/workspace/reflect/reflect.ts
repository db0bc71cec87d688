import { z } from "zod";
import { filledTextSchema, parseInput } from "../../domain/input.ts";
import type { Access, LanguageModel, ScopedMemory } from "../../index.ts";
import { type ProbeResult, probes } from "../probes.ts";
import { type Review, reviewMemory } from "../review.ts";
import { currentStrategy, strategyFor } from "../strategy.ts";
import { tool } from "../tools/tool.ts";
import { workspaceTools } from "../tools/tools.ts";
import { Budget, type BudgetInput, budgetSchema, type Limit } from "./budget.ts";
import { type LoopResult, runLoop } from "./loop.ts";
import { type Revision, type StrategyTrial, tryRevision } from "./trial.ts";

/** Changes whenever the loop's prompt does. */
const PROMPT_VERSION = "reflect-1";
const strategySchema = filledTextSchema(2000);

export interface ReflectOptions {
  /** With none, only the review and the probes run. */
  readonly llm?: LanguageModel;
  readonly budget?: BudgetInput;
  readonly access?: Access;
  /** For the throwaway copies in which a strategy is tried. Give the store's models. They get its policy unasked. */
  readonly copies?: StrategyTrial["copies"];
}

export interface AgentRun extends LoopResult {
  /** The name that its writes can be revoked by. */
  readonly proposer: string;
  readonly spent: Record<Limit, number>;
  /** What became of its revision of the strategy note, if it offered one. */
  readonly revision?: Revision;
}

/** The review and the probes are as things stand afterwards. */
export interface Reflection {
  readonly agent?: AgentRun;
  readonly review: Review;
  readonly probes: readonly ProbeResult[];
}

/** Lets a model organise a subject's memory within a budget, and reports what still needs attention. */
export async function reflect(scope: ScopedMemory, options: ReflectOptions = {}): Promise<Reflection> {
  const trial = trialFor(options);
  const agent = options.llm && (await organise(scope, { ...trial, llm: options.llm }));
  const access = { ...trial.access, actor: { id: "reflect", ...trial.access.actor } };
  return { agent, review: await reviewMemory(scope, access), probes: await probes(scope).run(access) };
}

/** Tries a strategy note from a loop of your own, and keeps it if it wins. `evidence` is what `onRead` reported. */
export async function reviseStrategy(
  scope: ScopedMemory,
  revised: { text: string; evidence?: readonly string[] },
  options: ReflectOptions & { llm: LanguageModel },
): Promise<Revision> {
  const note = { text: parseInput(strategySchema, revised.text, "text"), evidence: revised.evidence ?? [] };
  return tryRevision(scope, await currentStrategy(scope), note, { ...trialFor(options), llm: options.llm });
}

function trialFor({ budget = {}, access = {}, copies = {} }: ReflectOptions): Omit<StrategyTrial, "llm"> {
  return { budget: new Budget(parseInput(budgetSchema, budget, "budget")), access, copies };
}

async function organise(scope: ScopedMemory, trial: StrategyTrial): Promise<AgentRun> {
  const { llm, budget, access } = trial;
  const proposer = `reflect:${llm.id.slice(0, 400)}@${PROMPT_VERSION}`;
  const strategy = await strategyFor(scope, access);
  const evidence: string[] = [];
  let text: string | undefined;
  const revise = tool({
    name: "revise_strategy",
    description: "Offers a new strategy note. It is tried after this run, on questions that you will not see.",
    readOnly: false,
    input: z.strictObject({ text: strategySchema }),
    async run(input) {
      text = input.text;
      return { outcome: "will be tried" };
    },
  });
  const tools = workspaceTools(scope, { proposer, access, onRead: (ids) => evidence.push(...ids) });
  const run = await runLoop(llm, [...tools, revise], strategy.text, budget);
  const revision = text === undefined ? undefined : await tryRevision(scope, strategy, { text, evidence }, trial);
  return { ...run, proposer, revision, spent: budget.spent };
}
