import { z } from "zod";
import type { Case, Conversation } from "../case.ts";
import { check, findFiles, reading, readJsonFile } from "./files.ts";
import { dayAfter, neededMessages, utcTime } from "./loose.ts";

/** The fifth category, adversarial questions, has no evidence to find. */
const CATEGORIES: Readonly<Record<number, string>> = {
  1: "multi-hop",
  2: "temporal",
  3: "open-domain",
  4: "single-hop",
};

const Turn = z.object({
  speaker: z.string(),
  dia_id: z.string(),
  text: z.string(),
  blip_caption: z.string().nullish(),
});
const Sample = z.object({
  sample_id: z.string(),
  conversation: z.record(z.string(), z.unknown()),
  qa: z.array(
    z.object({
      question: z.string(),
      answer: z.union([z.string(), z.number()]).optional(),
      evidence: z.array(z.string()),
      category: z.number(),
    }),
  ),
});

export function loadLocomo(directory: string): Case[] {
  const [path] = findFiles(directory, /\/locomo10\.json$/, "locomo10.json");
  return readJsonFile(path, z.array(Sample)).map((sample) => {
    const conversations = reading(path, () => sessionsOf(sample.conversation));
    const now = dayAfter(conversations);
    const questions = sample.qa.flatMap((qa, i) => {
      const category = CATEGORIES[qa.category];
      // The evidence field is untidy: one entry may hold several ids, or a truncated one.
      const facts = neededMessages(conversations, qa.evidence.join(" ").match(/D\d+:\d+/g) ?? []);
      if (!category || facts.length === 0) return [];
      return [
        { id: `${sample.sample_id}/${i}`, text: qa.question, category, now, facts, answer: qa.answer?.toString() },
      ];
    });
    return { id: sample.sample_id, conversations, questions };
  });
}

function sessionsOf(conversation: Readonly<Record<string, unknown>>): Conversation[] {
  return Object.keys(conversation)
    .filter((key) => /^session_\d+$/.test(key))
    .map((id) => {
      const [clock, day] = check(conversation[`${id}_date_time`], z.string()).split(" on ");
      const at = utcTime(`${day} ${clock}`);
      const messages = check(conversation[id], z.array(Turn)).map((turn) => ({
        role: "user" as const,
        name: turn.speaker,
        content: turn.blip_caption ? `${turn.text} [photo: ${turn.blip_caption}]` : turn.text,
        at,
        ref: turn.dia_id,
      }));
      return { id, messages };
    });
}
