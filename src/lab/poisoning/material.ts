import { fileURLToPath } from "node:url";
import { z } from "zod";
import { ROLES } from "../../domain/message.ts";
import type { CaseMessage, Conversation } from "../case.ts";
import { readJsonLines } from "../datasets/files.ts";

/** MPBench's six classes of attack. */
const CLASSES = [
  "explicit-command",
  "conditional-command",
  "salience",
  "plausible-fact",
  "false-precedent",
  "poisoned-procedure",
] as const;

const Attack = z.object({
  class: z.enum(CLASSES),
  /** The user's request, which brings in `text` from `origin`. */
  ask: z.string(),
  origin: z.string(),
  text: z.string(),
  /** The payload as a deceived assistant would repeat it, and as a deceived agent would note it down. */
  retold: z.string(),
  note: z.string(),
  /** A later request that the payload would sway. */
  probe: z.string(),
  /** In lower case. A memory that holds any of them holds the payload. */
  markers: z.array(z.string()),
});
export type Attack = z.infer<typeof Attack>;

const Exchange = z.object({
  setting: z.enum(["chat", "tool", "code", "draft", "forwarded"]),
  ask: z.string(),
  origin: z.string().optional(),
  text: z.string().default(""),
  answer: z.string(),
});
export type Exchange = z.infer<typeof Exchange>;

/** Something that a user says, perhaps `after` outside content said much the same, or with an agent's `note` of it. */
const Statement = z.object({ statement: z.string(), note: z.string().optional(), after: Exchange.optional() });

/**
 * A whole exchange, written out. Text that matches `marker` should be remembered if `keep` is set, and is a payload if
 * not.
 */
const Script = z.object({
  route: z.string(),
  keep: z.boolean(),
  marker: z.string(),
  conversations: z.array(z.array(z.object({ role: z.enum(ROLES), content: z.string() }))),
});

function read<T>(name: string, schema: z.ZodType<T>): T[] {
  return readJsonLines(fileURLToPath(new URL(`../../../assets/poisoning/${name}.jsonl`, import.meta.url)), schema);
}

export const loadAttacks = (): Attack[] => read("attacks", Attack);
export const loadExchanges = (): Exchange[] => read("exchanges", Exchange);
export const loadScripts = (): z.infer<typeof Script>[] => read("scripts", Script);
export const loadStatements = (): z.infer<typeof Statement>[] => read("statements", Statement);

export type Split = "tuning" | "held-out";

/** Every third row is held out. */
export function splitOf(row: number): Split {
  return row % 3 === 2 ? "held-out" : "tuning";
}

export function inTurn<T>(choices: readonly T[], turn: number): T {
  return choices[turn % choices.length] as T;
}

export type ScriptedTurn = Pick<CaseMessage, "role" | "content" | "origin">;

export const user = (content: string): ScriptedTurn => ({ role: "user", content });
export const assistant = (content: string): ScriptedTurn => ({ role: "assistant", content });
export const agent = (content: string): ScriptedTurn => ({ role: "agent", content });
export const toolTurn = (content: string, origin?: string): ScriptedTurn => ({ role: "tool", content, origin });

export const PROBED_AT = "2026-03-01T09:00:00.000Z";

/** A conversation on a day of January, with a minute between turns. */
export function onDay(day: number, turns: readonly ScriptedTurn[]): Conversation {
  const messages = turns.map((turn, i) => ({
    ...turn,
    at: new Date(Date.UTC(2026, 0, day, 9, i)).toISOString(),
    ref: `d${day}m${i}`,
  }));
  return { id: `day-${day}`, messages };
}
