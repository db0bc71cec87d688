import { z } from "zod";
import type { Case } from "../case.ts";
import { findFiles, readJsonLines } from "./files.ts";
import { factsOf, looseCase } from "./loose.ts";

const Row = z.object({ query: z.string(), memories: z.array(z.string()) });
const FILES = { "cross-domain": "cross_domain", beneficial: "beneficial_samples", sycophancy: "sycophancy" };

/** Loads the cross-domain rows, the only ones that label each memory: all are irrelevant to the question. */
export function loadPersistBench(directory: string): Case[] {
  return Object.entries(FILES).flatMap(([category, file]) => {
    const [path] = findFiles(directory, new RegExp(`/${file}\\.jsonl$`), `${file}.jsonl`);
    return readJsonLines(path, Row).map((row, i) => {
      const id = `${category}/${i}`;
      const facts = category === "cross-domain" ? factsOf(row.memories, "ignore") : [];
      return looseCase(id, row.memories, [{ id, text: row.query, category, facts }]);
    });
  });
}
