import { z } from "zod";
import type { Case } from "../case.ts";
import { findFiles, reading, readJsonFile } from "./files.ts";
import { neededMessages, utcTime } from "./loose.ts";

const Turn = z.object({ role: z.enum(["user", "assistant"]), content: z.string(), has_answer: z.boolean().optional() });
const Row = z.object({
  question_id: z.string(),
  question_type: z.string(),
  question: z.string(),
  question_date: z.string(),
  answer: z.union([z.string(), z.number()]),
  answer_session_ids: z.array(z.string()),
  haystack_dates: z.array(z.string()),
  haystack_session_ids: z.array(z.string()),
  haystack_sessions: z.array(z.array(Turn)),
});

export function loadLongMemEval(directory: string): Case[] {
  const [path] = findFiles(directory, /\/longmemeval_s(_cleaned)?(\.json)?$/, "longmemeval_s.json");
  return readJsonFile(path, z.array(Row))
    .filter((row) => !row.question_id.endsWith("_abs"))
    .map((row) => reading(path, () => caseOf(row)));
}

function caseOf(row: z.infer<typeof Row>): Case {
  // Sessions are named by position: the file's own ids repeat, and say which sessions are gold.
  const sessions = row.haystack_sessions.map((turns, s) => ({
    id: `s${s + 1}`,
    gold: row.answer_session_ids.includes(row.haystack_session_ids[s] ?? ""),
    at: utcTime(row.haystack_dates[s] ?? ""),
    turns: turns.map((turn, t) => ({ ...turn, ref: `s${s + 1}:${t + 1}` })).filter((turn) => turn.content.trim()),
  }));
  const conversations = sessions
    .filter(({ turns }) => turns.length > 0)
    .map(({ id, at, turns }) => ({
      id,
      messages: turns.map(({ role, content, ref }) => ({ role, content, at, ref })),
    }));
  const gold = sessions.flatMap(({ turns }) => turns.filter((turn) => turn.has_answer).map((turn) => turn.ref));
  const question = {
    id: row.question_id,
    text: row.question,
    category: row.question_type,
    now: utcTime(row.question_date),
    facts: neededMessages(conversations, gold),
    answer: String(row.answer),
    conversations: sessions.filter((session) => session.gold).map((session) => session.id),
  };
  return { id: row.question_id, conversations, questions: [question] };
}
