import { isStatement } from "../../domain/proposal.ts";
import type { ListedMemory, RecalledItem, RecallResult } from "../../index.ts";
import { fitted, type Line, quotedForPrompt } from "../prompt-text.ts";
import type { PlanStep, Task } from "./scratchpad.ts";

export function taskSection({ goal, plan, next, findings, obstacles }: Task, budget: number): string {
  const stepLines = (step: PlanStep, depth: number): Line[] => {
    const result = step.result === undefined ? "" : `: ${quotedForPrompt(step.result)}`;
    const text = `${"  ".repeat(depth)}- [${step === next ? "next" : step.status}] ${quotedForPrompt(step.text)}${result}`;
    const beneath = step.status === "open" ? step.steps.flatMap((child) => stepLines(child, depth + 1)) : [];
    return [{ text, rank: step === next ? 1 : step.status === "done" ? 4 : 3 }, ...beneath];
  };
  const lines = [
    ...(goal === undefined ? [] : [{ text: `Goal: ${quotedForPrompt(goal)}`, rank: 0 }]),
    ...plan.flatMap((step) => stepLines(step, 0)),
    ...findings.map((text) => ({ text: `Found: ${quotedForPrompt(text)}`, rank: 3 })),
    ...obstacles.map(({ text }) => ({ text: `Obstacle: ${quotedForPrompt(text)}`, rank: 2 })),
  ];
  return fitted("Your own notes on the task (not the user's words):", lines, budget);
}

/** What the user said earlier and that still holds, verbatim and oldest first: rules, then statements, then the rest. */
export function digestSection(earlier: readonly ListedMemory[], budget: number): string {
  const rankOf = ({ kind }: ListedMemory, index: number): number => {
    if (kind === "constraint" || kind === "instruction") return 0;
    // The opening line usually says what the conversation is for.
    return index === 0 || isStatement(kind) ? 1 : 2;
  };
  const lines = earlier.map((memory, index) => ({
    text: `- ${quotedForPrompt(memory.text, memory.text.length)}`,
    rank: rankOf(memory, index),
  }));
  return fitted("Earlier in this conversation the user said:", lines, budget);
}

/** A recall without some of its items. Each item is one line that starts with a dash, under a heading. */
export function withoutItems(
  { context, items }: RecallResult,
  isRepeat: (item: RecalledItem) => boolean,
): Pick<RecallResult, "context" | "items"> {
  const kept = items.filter((item) => !isRepeat(item));
  if (kept.length === items.length) return { context, items };
  const waiting = [...items];
  const isItem = (line = ""): boolean => line.startsWith("- ");
  const withoutRepeats = (part: string): string[] => {
    const lines = part.split("\n").filter((line) => !isItem(line) || kept.includes(waiting.shift() as RecalledItem));
    // A shared part opens with a line that says whose it is, and then has headings of its own.
    const owner = isItem(part.split("\n")[1]) ? undefined : lines[0];
    const shown = lines.filter((line, index) => line === owner || isItem(line) || isItem(lines[index + 1]));
    return shown.some(isItem) ? [shown.join("\n")] : [];
  };
  return { context: context.split("\n\n").flatMap(withoutRepeats).join("\n\n"), items: kept };
}
