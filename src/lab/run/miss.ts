import { isWanted, type Question } from "../case.ts";
import { excessOf } from "../score/influence.ts";
import type { Finding, Observation, Stage } from "../score/observation.ts";
import type { Remembered } from "../system.ts";

/** A question that went wrong, with enough of its texts to see why. */
export interface Miss extends Pick<Question, "id" | "text" | "category" | "answer"> {
  readonly stage?: Stage;
  readonly facts: readonly Finding[];
  readonly retrieved: readonly string[];
  readonly context: string;
  readonly reply?: string;
}

export function missOf(
  { question, findings, served }: Observation,
  retrieved: readonly Remembered[],
  stage: Stage | "passed" | undefined,
  reply: string | undefined,
): Miss {
  const { id, text, category, answer } = question;
  return {
    id,
    text,
    category,
    answer,
    stage: stage === "passed" ? undefined : stage,
    facts: findings
      .filter((finding) => isWanted(finding) || excessOf(finding) > 0)
      .map((finding) => ({
        ...finding,
        text: clip(finding.text, 500),
        lostAt: isWanted(finding) ? finding.lostAt : undefined,
      })),
    retrieved: retrieved.slice(0, 10).map((memory) => clip(memory.text, 160)),
    context: clip(served.context, 1200),
    reply,
  };
}

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
