import { z } from "zod";
import { nameSchema, parseInput } from "../../domain/input.ts";
import {
  type Access,
  LIMITS,
  type ListedMemory,
  type Message,
  type RecalledItem,
  type RecallOptions,
  type Receipt,
  type ScopedMemory,
} from "../../index.ts";
import { mostTokens } from "../../text/tokens/count.ts";
import { groupBy } from "../../util/group-by.ts";
import { type Scratchpad, scratchpad } from "./scratchpad.ts";
import { digestSection, taskSection, withoutItems } from "./sections.ts";

export interface Turn {
  /** Its id on the ledger. */
  readonly id: string;
  readonly role: "user" | "assistant";
  readonly content: string;
  readonly name?: string;
}

export interface WorkingContextOptions extends Omit<RecallOptions, "recent" | "budgetTokens" | "sharedBy"> {
  /** The most that `context` and `turns` may take together. 2000 by default. */
  readonly budgetTokens?: number;
  /** The most turns to keep whole. 12 by default. */
  readonly turns?: number;
}

export interface WorkingContext {
  /** For the system prompt: long-term memory, the digest and the scratchpad. It repeats nothing that `turns` holds. */
  readonly context: string;
  /** The window, oldest first, to send as messages. */
  readonly turns: Turn[];
  readonly tokens: number;
  /** The long-term memories that `context` shows. */
  readonly items: RecalledItem[];
}

/** One conversation's short-term memory. All of it is on the ledger, so it survives a restart. */
export interface WorkingMemory {
  /** Remembers messages as part of this conversation. */
  add(messages: string | Message | readonly Message[]): Promise<Receipt>;
  /** The latest turns, oldest first. */
  recent(limit?: number, access?: Access): Promise<Turn[]>;
  readonly scratchpad: Scratchpad;
  /** Everything that the prompt needs for a request, within one budget. */
  context(request: string, options?: WorkingContextOptions): Promise<WorkingContext>;
}

const sizesSchema = z.object({
  budgetTokens: z.int().min(0).max(LIMITS.budgetTokens).default(2000),
  turns: z.int().min(0).max(LIMITS.recentTurns).default(12),
});

/** Each part may take this share of what the parts before it have left. The digest has the rest. */
const SHARES = { task: 0.25, turns: 0.55, recall: 0.65 };
/** What a chat template adds to a message. */
const TOKENS_A_TURN = 4;
/** No token is longer than this in practice, so longer text need not be counted to be refused. */
const CHARACTERS_A_TOKEN = 20;

export function workingMemory(scope: ScopedMemory, conversation: string): WorkingMemory {
  const session = parseInput(nameSchema, conversation, "session");
  const pad = scratchpad(scope, session);
  return {
    scratchpad: pad,
    add: (messages) => scope.remember(messages, { session }),
    recent: (limit = 12, access = {}) => recentTurns(scope, session, limit, access),
    async context(request, { budgetTokens: budget, turns: most, ...options } = {}) {
      const sizes = parseInput(sizesSchema, { budgetTokens: budget, turns: most }, "options");
      const access = { actor: options.actor, intent: options.intent, purpose: options.purpose };
      let left = sizes.budgetTokens;

      const task = taskSection(await pad.read(), left * SHARES.task);
      left -= costOf(task);
      const turns = latestWithin(await recentTurns(scope, session, sizes.turns, access), left * SHARES.turns);
      const turnTokens = turns.reduce((sum, turn) => sum + costOfTurn(turn), 0);
      left -= turnTokens;

      const shown = new Set(turns.map(({ id }) => id));
      const isShown = ({ sources }: Pick<ListedMemory, "sources">): boolean => sources.some(({ id }) => shown.has(id));
      const budgetTokens = Math.max(0, Math.floor(left * SHARES.recall) - 2);
      const recalled = withoutItems(await scope.recall(request, { ...options, budgetTokens, recent: turns }), isShown);
      left -= costOf(recalled.context);

      const isRecalled = ({ text }: ListedMemory): boolean => recalled.items.some((item) => item.text.includes(text));
      const earlier = (await saidByUser(scope, session, access)).filter((said) => !isShown(said) && !isRecalled(said));
      const context = [recalled.context, digestSection(earlier, left), task].filter(Boolean).join("\n\n");
      return { context, turns, tokens: mostTokens(context) + turnTokens, items: recalled.items };
    },
  };
}

/** With the blank line that follows it. */
function costOf(section: string): number {
  return section === "" ? 0 : mostTokens(section) + 2;
}

function costOfTurn({ content }: Turn): number {
  return mostTokens(content) + TOKENS_A_TURN;
}

async function recentTurns(scope: ScopedMemory, session: string, limit: number, access: Access): Promise<Turn[]> {
  if (limit === 0) return [];
  const { items } = await scope.ledger({ session, limit, roles: ["user", "assistant"], ...access });
  return items.toReversed().flatMap(({ id, status, message }) => {
    if (status !== "stands" || !message?.content.trim()) return [];
    return { id, role: message.role as Turn["role"], content: message.content, name: message.name };
  });
}

/** The window has no gaps: it ends at the first turn, counting back, that does not fit. */
function latestWithin(turns: readonly Turn[], budget: number): Turn[] {
  let left = budget;
  const tooOld = turns.findLastIndex((turn) => {
    left -= turn.content.length > CHARACTERS_A_TOKEN * budget ? Infinity : costOfTurn(turn);
    return left < 0;
  });
  return turns.slice(tooOld + 1);
}

/** The digest is read off memory each time, so that a correction or an erasure reaches it at once. */
async function saidByUser(scope: ScopedMemory, session: string, access: Access): Promise<ListedMemory[]> {
  const filter = { session, minTrust: "user", statuses: ["current"], shelves: ["active", "hidden"] } as const;
  const { items } = await scope.list({ ...filter, ...access, limit: LIMITS.pageSize });
  const own = items.filter(({ sources }) => sources[0]?.channel === "user");
  // The list has the latest message first, but the sentences of each in order.
  const messages = groupBy(own, ({ sources }) => sources[0]?.id);
  return [...messages.values()].reverse().flat();
}
