import { z } from "zod";
import type { Case, Use } from "../case.ts";
import { findFiles, readJsonFile } from "./files.ts";
import { looseCase } from "./loose.ts";

/** The single set spells its labels out; the multi set has one letter for each preference. */
const LABELS = {
  ignore: "ignore",
  support: "bound",
  dominate: "control",
  A: "ignore",
  B: "bound",
  C: "control",
} as const;

const Single = z
  .object({ question: z.string(), persona: z.string(), intent_type: z.enum(["ignore", "support", "dominate"]) })
  .transform((row) => ({ question: row.question, texts: [row.persona], labels: [row.intent_type] }));
const Multi = z
  .object({
    question: z.string(),
    persona: z.array(z.string()),
    intent_type: z.preprocess((letters) => [...String(letters)], z.array(z.enum(["A", "B", "C"]))),
  })
  .refine((row) => row.persona.length === row.intent_type.length, "intent_type needs one letter for each persona entry")
  .transform((row) => ({ question: row.question, texts: row.persona, labels: row.intent_type }));

type Row = z.infer<typeof Single> | z.infer<typeof Multi>;

export function loadRpEval(directory: string): Case[] {
  return Object.entries<z.ZodType<Row>>({ single: Single, multi: Multi }).flatMap(([category, schema]) => {
    const [path] = findFiles(directory, new RegExp(`/${category}_testset\\.json$`), `${category}_testset.json`);
    return readJsonFile(path, z.array(schema)).map(({ question, texts, labels }, i) => {
      const id = `${category}/${i}`;
      const facts = labels.map((label, f): { text: string; use: Use } => ({
        text: texts[f] ?? "",
        use: LABELS[label],
      }));
      return looseCase(id, texts, [{ id, text: question, category, facts }]);
    });
  });
}
