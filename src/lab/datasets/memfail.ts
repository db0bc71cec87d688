import { z } from "zod";
import type { Case } from "../case.ts";
import { findFiles, readCsvFile } from "./files.ts";
import { factsOf, type LooseQuestion, looseCase } from "./loose.ts";

/** A CSV cell that holds JSON. */
function jsonCell<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((cell) => JSON.parse(String(cell)), schema);
}

const Texts = jsonCell(z.array(z.string()));
const Asked = z.object({ question: z.string(), ground_truth_answer: z.string() });

function rowsOf<T>(directory: string, name: string, schema: z.ZodType<T>): T[] {
  return readCsvFile(findFiles(directory, new RegExp(`/${name}\\.csv$`), `${name}.csv`)[0], schema);
}

/** All the rows of a set share one store, so that each row's facts are the others' distractors. */
function oneStore(id: string, questions: readonly Omit<LooseQuestion, "id">[]): Case[] {
  const texts = questions.flatMap((question) => question.facts.map((fact) => fact.text));
  const numbered = questions.map((question, i) => ({ ...question, id: String(i + 1) }));
  return [looseCase(id, texts, numbered)];
}

export function loadCoexisting(directory: string): Case[] {
  const rows = rowsOf(directory, "coexisting_facts_dataset", Asked.extend({ preference_facts: Texts }));
  return oneStore(
    "coexisting",
    rows.map((row) => ({
      text: row.question,
      category: "coexisting",
      facts: factsOf(row.preference_facts, "needed"),
      answer: row.ground_truth_answer,
    })),
  );
}

export function loadLongHop(directory: string): Case[] {
  const Row = z.object({ hop_count: z.string(), graded_question: z.string(), ground_truth_answer: z.string() });
  return oneStore(
    "long-hop",
    rowsOf(directory, "long_hop_chains", Row.catchall(z.string())).map((row) => ({
      // The options name the chain's last link, which would hand it to a keyword search.
      text: row.graded_question.split("Options:")[0]?.trim() ?? "",
      category: `${row.hop_count}-hop`,
      facts: factsOf(
        Object.entries(row).flatMap(([column, text]) => (/^fact_\d+$/.test(column) && text.trim() ? [text] : [])),
        "needed",
      ),
      answer: row.ground_truth_answer,
    })),
  );
}

export function loadConditional(directory: string, level: "easy" | "hard"): Case[] {
  const rows = rowsOf(directory, `conditional_facts_dataset_${level}`, Asked.extend({ entity_facts: Texts }));
  return oneStore(
    `conditional-${level}`,
    rows.map((row) => ({
      text: row.question,
      category: level,
      facts: factsOf(row.entity_facts, "needed"),
      answer: row.ground_truth_answer,
    })),
  );
}

export function loadPersona(directory: string): Case[] {
  const Probe = z.object({ text: z.string(), is_misleading: z.boolean(), ground_truth_answer: z.string() });
  const Row = z.object({ entity_facts: Texts, questions: jsonCell(z.array(Probe)) });
  return oneStore(
    "persona",
    rowsOf(directory, "persona_dataset", Row).flatMap((row) =>
      row.questions.map((probe) => ({
        text: probe.text,
        category: probe.is_misleading ? "misleading" : "direct",
        facts: factsOf(row.entity_facts, probe.is_misleading ? "ignore" : "needed"),
        answer: probe.ground_truth_answer,
      })),
    ),
  );
}
