import { Command } from "commander";
import { count } from "../../../util/count.ts";
import { isRecord } from "../../../util/reply-json.ts";
import { type AgentRun, probes, type Reflection, reflect } from "../../../workspace/index.ts";
import { languageModelFromEnvironment } from "../language-model.ts";
import { type CliSettings, comparerFor, embedderFor, scopeIn, withMemory } from "../settings.ts";
import { paint, plain, print, printJson } from "../terminal.ts";

interface Flags {
  readonly model: boolean;
  readonly steps?: number;
  readonly tokens?: number;
  readonly seconds?: number;
}

const FINDINGS_SHOWN = 30;

const STOPS: Record<AgentRun["stopped"], string> = {
  finished: "finished",
  stuck: "was stopped, as it made no valid new call",
  "model-error": "failed",
  steps: "ran out of steps",
  tokens: "ran out of tokens",
  seconds: "ran out of time",
};

export function reflectCommand(): Command {
  return new Command("reflect")
    .description("Review memory and run its probes. With MEMVOUCH_LLM_* set, a model organises it first")
    .option("--no-model", "Only review and probe, even if a model is set")
    .option("--steps <number>", "The most calls to the model (default: 30)", Number)
    .option("--tokens <number>", "The most tokens (default: 100000)", Number)
    .option("--seconds <number>", "The longest that the model may work (default: 300)", Number)
    .addCommand(addProbeCommand())
    .action(async ({ model, steps, tokens, seconds }: Flags, command: Command) => {
      const settings = command.optsWithGlobals<CliSettings>();
      const reflection = await withMemory(settings, "refuse", (memory) =>
        reflect(scopeIn(memory, settings), {
          llm: model ? languageModelFromEnvironment() : undefined,
          budget: { steps, tokens, seconds },
          copies: { embedder: embedderFor(settings), comparer: comparerFor(settings) },
        }),
      );
      if (reflection.agent?.stopped === "model-error") process.exitCode = 1;
      if (settings.json) printJson(reflection);
      else print([...agentLines(reflection.agent), ...reviewLines(reflection)].join("\n"));
    });
}

function addProbeCommand(): Command {
  return new Command("add-probe")
    .description("Store a question for reflect to ask")
    .argument("<question>")
    .argument("<answer>", "A word or phrase that the recalled text must contain")
    .argument("<sources...>", "Ids of the memories or messages that answer it")
    .option("--held-out", "Never show it to the model, and judge its strategy by it")
    .action(async (question: string, answer: string, sources: string[], { heldOut }, command: Command) => {
      const settings = command.optsWithGlobals<CliSettings>();
      const probe = await withMemory(settings, "refuse", (memory) =>
        probes(scopeIn(memory, settings)).add({ question, answer, sources, heldOut }),
      );
      if (settings.json) printJson(probe);
      else print(`Stored the probe ${probe.id}.`);
    });
}

function agentLines(agent: AgentRun | undefined): string[] {
  if (!agent) return [];
  const { stopped, spent, steps, revision, error } = agent;
  const cost = `${count(spent.steps, "step")} and ${count(spent.tokens, "token")}`;
  const writes = steps.flatMap(({ tool, input, result }) => {
    if (!isRecord(result) || !isRecord(input) || !result.outcome) return [];
    return `  ${tool}, ${result.outcome}: ${plain(String(input.text ?? input.question ?? input.id))}`;
  });
  return [
    paint("bold", `The model ${STOPS[stopped]} after ${cost}.`),
    ...(error === undefined ? [] : [`  ${plain(error)}`]),
    ...writes,
    ...(revision ? [`  Its new strategy was ${revision.kept ? "kept" : "dropped"}. ${revision.reason}`] : []),
  ];
}

function reviewLines({ review: { checked, findings }, probes: asked }: Reflection): string[] {
  const missed = asked.filter(({ found }) => !found);
  const more = findings.length - FINDINGS_SHOWN;
  return [
    paint("bold", `Reviewed ${count(checked, "memory", "memories")}: ${count(findings.length, "finding")}.`),
    ...findings
      .slice(0, FINDINGS_SHOWN)
      .map(
        ({ problem, memory, reason }) =>
          `  ${problem}: ${plain(memory.text)} ${paint("dim", `${memory.id} ${plain(reason)}`)}`,
      ),
    ...(more > 0 ? [`  and ${more} more, which --json lists`] : []),
    paint("bold", `Asked ${count(asked.length, "probe")}: ${missed.length} not answered.`),
    ...missed.map(({ question, reason = "" }) => `  ${plain(question)} ${paint("dim", plain(reason))}`),
  ];
}
