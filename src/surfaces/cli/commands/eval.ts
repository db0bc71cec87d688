import { homedir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import type { EvalFlags } from "./eval-run.ts";

const DEFAULT_CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "memvouch", "lab");

function toNumber(text: string): number {
  if (!/^\s*(?:\d+(?:\.\d+)?|\.\d+)\s*$/.test(text)) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

function toCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

/** Repeated flags add up, and commas divide each. A shell command is taken whole. */
function toList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...(text.startsWith("exec:") ? [text] : text.split(",").map((item) => item.trim()))];
}

const EXAMPLES = `
Examples:
  memvouch eval --html report.html
  memvouch eval my-cases.yaml --min served=0.9
  memvouch eval locomo memfail --data ~/benchmarks --system memvouch,hybrid,my_memory.py:MyMemory`;

export function evalCommand(): Command {
  return new Command("eval")
    .description("Measure memory systems, and find the stage at which each miss is lost")
    .argument("[sets...]", 'sample (the default), influence, poisoning, files of your own cases, benchmarks, or "all"')
    .option("--data <dir>", "The folder that holds the benchmarks")
    .option(
      "--system <a,b>",
      "memvouch, memvouch-thorough, none, full-context, bm25, dense, hybrid, FILE.mjs, FILE.py:CLASS or exec:COMMAND (default: memvouch,bm25)",
      toList,
    )
    .option("--category <a,b>", "Only questions of these categories", toList)
    .option("--limit <count>", "At most this many questions of each set", toCount)
    .option("-k, --k <count>", "How many memories count as retrieved", toCount, 10)
    .option("--sweep <a,b>", "Further values of k (default: 1,3,5)", (text) => toList(text).map(toCount))
    .option("--budget-tokens <count>", "The budget for what is served (default: 1000)", toCount)
    .option(
      "--strictness <a,b>",
      "Measure over-use and under-use at each (default with --html: 0,.25,.5,.75,1)",
      (text) => toList(text).map(toNumber),
    )
    .option("--answer", "Also answer and judge, with the model in MEMVOUCH_LLM_URL, _MODEL and _KEY")
    .option("--judge-model <name>", "Another model of that endpoint to judge with")
    .option("--min <[set:]figure=value>", "Exit with 1 if the first system scores less", toList)
    .option("--max <[set:]figure=value>", "Exit with 1 if the first system scores more", toList)
    .option("--html <file>", "Write a report with charts and every miss")
    .option("--resume", "Take the results that an interrupted run left in the cache")
    .addOption(
      new Option("--cache <dir>", "For embeddings and results")
        .env("MEMVOUCH_LAB_CACHE")
        .default(DEFAULT_CACHE, "~/.cache/memvouch/lab"),
    )
    .option("--no-cache", "Keep nothing, so that times include embedding")
    .addOption(new Option("--python <program>", "Runs FILE.py systems").env("MEMVOUCH_PYTHON").default("python3"))
    .addHelpText("after", EXAMPLES)
    .action(async (sets: string[], _flags: unknown, command: Command) => {
      const { runEval } = await import("./eval-run.ts");
      await runEval(sets, command.optsWithGlobals<EvalFlags>());
    });
}
