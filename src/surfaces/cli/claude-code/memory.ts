import type { MemoryStore } from "../../../engine/memory-store.ts";
import type { ScopedMemory } from "../../../engine/scoped-memory.ts";
import { sharePerson } from "../repository.ts";
import { type CliSettings, scopeIn } from "../settings.ts";
import { type HookEvent, hasPrivate, messagesIn, withoutPrivate } from "./events.ts";

/** The longest context from a hook that Claude Code passes to the model. */
const MOST_CHARACTERS = 9999;
const BUDGET_TOKENS = { SessionStart: 1800, UserPromptSubmit: 800 };
const QUERY_CHARACTERS = 4000;
const HEADING = "From memvouch, your memory of this repository:";
const PRIVATE_SESSIONS = "memvouch/private-sessions";

export type RecallEvent = Extract<HookEvent, { name: keyof typeof BUDGET_TOKENS }>;

export function isRecallEvent(event: HookEvent): event is RecallEvent {
  return event.name in BUDGET_TOKENS;
}

/** What the model should know as a session starts or a prompt arrives. Empty when nothing helps. */
export async function contextFor(memory: MemoryStore, settings: CliSettings, event: RecallEvent): Promise<string> {
  const alongside = await sharePerson(memory, settings);
  for (let budget = BUDGET_TOKENS[event.name]; ; budget = Math.floor(budget / 2)) {
    const parts = (await served(scopeIn(memory, settings), event, budget, alongside)).filter(Boolean);
    const context = parts.length > 0 ? [HEADING, ...parts].join("\n\n") : "";
    if (context.length <= MOST_CHARACTERS) return context;
  }
}

async function served(
  scope: ScopedMemory,
  event: RecallEvent,
  budget: number,
  alongside?: string[],
): Promise<string[]> {
  if (event.name === "UserPromptSubmit") {
    const request = withoutPrivate(event.prompt).trim().slice(0, QUERY_CHARACTERS);
    return request === "" ? [] : [(await scope.recall(request, { budgetTokens: budget, alongside })).context];
  }
  const profile = await scope.profile({ budgetTokens: Math.floor((budget * 2) / 3), alongside });
  // A resumed session still has its own transcript.
  if (event.source === "resume" || event.source === "fork") return [profile.context];
  const which = event.source === "compact" ? { session: event.session_id } : { exceptSession: event.session_id };
  return [profile.context, (await scope.recap({ ...which, budgetTokens: Math.floor(budget / 3) })).context];
}

/** Stores what an event holds, dated when the hook heard it. */
export async function storeEvent(
  memory: MemoryStore,
  settings: CliSettings,
  event: HookEvent,
  at: string,
): Promise<void> {
  const [repository, person] = [scopeIn(memory, settings), scopeIn(memory, { ...settings, subject: settings.person })];
  // The mark is the person's, so that it holds wherever the session goes. Older marks are the repository's.
  const mark = { collection: PRIVATE_SESSIONS, key: event.session_id };
  if (hasPrivate(event)) await person.notes.set({ ...mark, value: {}, session: event.session_id });
  const isPrivateSession = ((await person.notes.get(mark)) ?? (await repository.notes.get(mark))) !== undefined;
  for (const { everywhere, ...message } of messagesIn(event, isPrivateSession))
    await (everywhere ? person : repository).remember({ ...message, at });
}
