import { readFile } from "node:fs/promises";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import { type Example, parseBearing } from "../../recall/examples/format.ts";
import { examplesSchema } from "./lessons.ts";

export type { Example };

/** Checks the application's own examples, which are a list or the path of a file. */
export async function readOwnExamples(given: readonly Example[] | string = []): Promise<Example[]> {
  if (typeof given !== "string") return parseInput(examplesSchema, given, "examples");
  const text = await readFile(given, "utf8").catch((cause) => {
    const message = `Cannot read the examples ${given}: ${messageOf(cause)}. Give the path of a text file in UTF-8.`;
    throw new MemvouchError("UNREADABLE_FILE", message, { cause });
  });
  return parseInput(examplesSchema, parseBearing(text, given), "examples");
}
