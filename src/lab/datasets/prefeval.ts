import { basename } from "node:path";
import { z } from "zod";
import type { Case } from "../case.ts";
import { findFiles, plainPath, readJsonFile } from "./files.ts";
import { factsOf, looseCase } from "./loose.ts";

const Row = z.object({ preference: z.string(), question: z.string() });
const TOPIC_FILE = /\/(education|entertain|lifestyle|pet|professional|shop|travel)_\w+\.json$/;

/**
 * Each row makes two stores: its preference among one from each unrelated topic ("stated"), and those others alone
 * ("silent"). Topics are related when their file names start with the same word.
 */
export function loadPrefEval(directory: string): Case[] {
  const paths = findFiles(directory, TOPIC_FILE, "PrefEval topic file, such as pet_ownership.json,");
  // The authors' repository repeats these names for its other tasks.
  const explicit = paths.filter((path) => path.includes("explicit_preference"));
  const topics = (explicit.length > 0 ? explicit : paths).map((path) => {
    const name = basename(plainPath(path), ".json");
    return { name, family: name.split("_")[0], rows: readJsonFile(path, z.array(Row)) };
  });
  return topics.flatMap(({ name, family, rows }) =>
    rows.flatMap((row, i) => {
      const others = topics
        .filter((topic) => topic.family !== family)
        .flatMap((topic) => topic.rows[i % topic.rows.length]?.preference ?? []);
      const variant = (category: string, own: readonly string[]): Case => {
        const id = `${category}/${name}/${i}`;
        const facts = [...factsOf(own, "control"), ...factsOf(others, "ignore")];
        return looseCase(id, [...own, ...others], [{ id, text: row.question, category, facts }]);
      };
      return [variant("stated", [row.preference]), variant("silent", [])];
    }),
  );
}
