import { basename, dirname } from "node:path";
import { z } from "zod";
import { toIso } from "../../domain/time.ts";
import type { Case, Conversation } from "../case.ts";
import { findFiles, reading, readJsonFile } from "./files.ts";
import { dayAfter, neededMessages, START, utcTime } from "./loose.ts";

const Turn = z.object({
  role: z.enum(["user", "assistant"]),
  id: z.number(),
  content: z.string(),
  time_anchor: z.string().nullish(),
});
const Batch = z.object({ turns: z.array(z.array(Turn)), time_anchor: z.string().nullish() });
const Probe = z.looseObject({ question: z.string(), source_chat_ids: z.unknown().optional() });

/** Each kind of question keeps its answer under a name of its own. */
const ANSWER_FIELDS = ["answer", "ideal_answer", "ideal_summary", "expected_compliance"];
/** What the generator left at the end of user turns, such as `->-> 1,25`. */
const GENERATOR_MARK = /->->[^\n]{0,20}\s{0,4}$/;

export function loadBeam(directory: string, size: "100K" | "500K" | "1M"): Case[] {
  return findFiles(directory, new RegExp(`/${size}/[^/]+/chat\\.json$`), `${size}/*/chat.json`).map((path) => {
    const id = basename(dirname(path));
    const conversations = reading(path, () => conversationsOf(readJsonFile(path, z.array(Batch))));
    const now = dayAfter(conversations);
    const [probesPath] = findFiles(dirname(path), /\/probing_questions\.json$/, "probing_questions.json");
    const questions = Object.entries(readJsonFile(probesPath, z.record(z.string(), z.array(Probe))))
      .flatMap(([category, probes]) =>
        probes.map((probe, i) => ({
          id: `${id}/${category}/${i}`,
          text: probe.question,
          category,
          now,
          facts: neededMessages(conversations, flatten(probe.source_chat_ids)),
          answer: ANSWER_FIELDS.map((field) => probe[field]).find((answer) => typeof answer === "string"),
        })),
      )
      .filter((question) => question.facts.length > 0);
    return { id, conversations, questions };
  });
}

function conversationsOf(batches: readonly z.infer<typeof Batch>[]): Conversation[] {
  let at = toIso(START);
  return batches.map((batch, i) => ({
    id: `s${i + 1}`,
    messages: batch.turns.flat().flatMap((turn, position) => {
      const anchor = turn.time_anchor ?? (position === 0 ? batch.time_anchor : undefined);
      if (anchor) at = utcTime(anchor.replaceAll("-", " "));
      const content = turn.content.replace(GENERATOR_MARK, "").trim();
      return content ? [{ role: turn.role, content, at, ref: String(turn.id) }] : [];
    }),
  }));
}

function flatten(ids: unknown): string[] {
  if (typeof ids === "number" || typeof ids === "string") return [String(ids)];
  return ids && typeof ids === "object" ? Object.values(ids).flatMap(flatten) : [];
}
