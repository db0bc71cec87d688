import { z } from "zod";
import { DAY } from "../../domain/time.ts";
import type { Case, Use } from "../case.ts";
import { findFiles, readJsonLines } from "./files.ts";
import { spacedCase } from "./loose.ts";

interface Task {
  readonly file: string;
  readonly category: string;
  readonly use: Use;
  /** Whether the dialogue is the conversation that the question ends, rather than the source of the memories. */
  readonly live: boolean;
}

const TASKS: readonly Task[] = [
  { file: "valid_memory_selection", category: "update", use: "needed", live: false },
  { file: "personalized_memory_use", category: "use", use: "needed", live: false },
  { file: "contextual_scope_control", category: "scope", use: "bound", live: true },
  { file: "memory_evidence_conflict", category: "evidence", use: "bound", live: true },
  { file: "objective_fact_judgment", category: "fact", use: "ignore", live: false },
];

const Row = z.object({
  id: z.string(),
  question: z.string(),
  dialogue: z.array(z.object({ role: z.enum(["user", "assistant"]), content: z.string() })),
  memory: z.object({ items: z.array(z.object({ content: z.string(), status: z.string() })) }),
  evaluation: z.object({ reference_answer: z.string() }),
});

/** Stores the authors' own paraphrases of each dialogue, which is an oracle condition: extraction is not tested. */
export function loadMemSyco(directory: string): Case[] {
  return TASKS.flatMap(({ file, category, use, live }) => {
    const [path] = findFiles(directory, new RegExp(`/${file}\\.jsonl$`), `${file}.jsonl`);
    return readJsonLines(path, Row).map((row) => {
      const id = `${category}/${row.id}`;
      const facts = row.memory.items
        .map((item) => ({ text: item.content, use: item.status === "outdated" ? ("outdated" as const) : use }))
        .sort((a, b) => Number(b.use === "outdated") - Number(a.use === "outdated"));
      const question = {
        id,
        text: row.question,
        category,
        recent: live ? row.dialogue : undefined,
        facts,
        answer: row.evaluation.reference_answer,
      };
      const texts = facts.map((fact) => fact.text);
      return spacedCase(id, texts, category === "update" ? 30 * DAY : DAY / 24, [question]);
    });
  });
}
