// The events are those of `HookInput` in @anthropic-ai/claude-agent-sdk.
import { z } from "zod";
import { MemvouchError } from "../../../domain/errors.ts";
import { parseInput } from "../../../domain/input.ts";
import type { Message } from "../../../domain/message.ts";
import { digestOf } from "../../../util/digest.ts";

const common = z.object({
  session_id: z.string(),
  cwd: z.string(),
  prompt_id: z.string().optional(),
  agent_id: z.string().optional(),
});
const toolCall = common.extend({ tool_name: z.string(), tool_use_id: z.string(), tool_input: z.unknown() });

const EVENTS = {
  SessionStart: common.extend({ source: z.string() }),
  UserPromptSubmit: common.extend({ prompt: z.string(), source: z.string().optional() }),
  PostToolUse: toolCall.extend({ tool_response: z.unknown() }),
  PostToolUseFailure: toolCall.extend({ error: z.string() }),
  Stop: common.extend({ last_assistant_message: z.string().optional() }),
};

export type EventName = keyof typeof EVENTS;
export type HookEvent = { [Name in EventName]: z.output<(typeof EVENTS)[Name]> & { name: Name } }[EventName];
type HookEventNamed<Name extends EventName> = Extract<HookEvent, { name: Name }>;

/** The event in a hook's input, or nothing if it is of no concern to memory. */
export function parseEvent(input: string): HookEvent | undefined {
  let value: unknown;
  try {
    value = JSON.parse(input);
  } catch {
    // The parser's own message quotes the input, which may be private.
    throw new MemvouchError("INVALID_INPUT", "The event is not JSON. Pipe in what Claude Code gives a hook.");
  }
  const { hook_event_name: name } = parseInput(z.object({ hook_event_name: z.string() }), value, "event");
  if (!Object.hasOwn(EVENTS, name)) return undefined;
  return { ...parseInput(EVENTS[name as EventName], value, "event"), name } as HookEvent;
}

/**
 * The most that is stored of a tool result, a paste or a reply, since every later prompt has to load what is stored.
 */
const MOST_CHARACTERS = 8000;
/**
 * Replaces private text in a tool result. Without it, a page could mark itself private and leave no record that it was
 * read.
 */
const LEFT_OUT = "[A passage marked private was removed before storage.]";
const PRIVATE_TAG = /(<\/?private>)/i;
/** From the first opening to the last closing, so that no tag within a paste can end it early. */
const PASTE = /<pasted_content\b(?:.*<\/pasted_content\b[^>]*>|.*)/s;
const EVERYWHERE = /^\s*everywhere:/i;
/**
 * Sources of prompts that the person's own scripts and schedules wrote. Other automated sources may carry a stranger's
 * words.
 */
const SCRIPTED = ["sdk", "loop_wakeup", "schedule_wakeup"];

/** A text without what it marks `<private>`. A mark that is not closed runs to the end. */
export function withoutPrivate(text: string, mark = ""): string {
  let depth = 0;
  const pieces = text.split(PRIVATE_TAG).map((piece, index) => {
    if (index % 2 === 0) return depth === 0 ? piece : "";
    depth = piece.startsWith("</") ? Math.max(0, depth - 1) : depth + 1;
    return depth === 1 ? mark : "";
  });
  return pieces.join("");
}

export function hasPrivate(event: HookEvent): boolean {
  return event.name === "UserPromptSubmit" && PRIVATE_TAG.test(event.prompt);
}

export interface Heard extends Message {
  /** Set on what the person wants to hold in every repository. */
  readonly everywhere?: boolean;
}

/** What an event gives to memory. Once a session has had private text, its replies and tool results may repeat it. */
export function messagesIn(event: HookEvent, isPrivateSession: boolean): Heard[] {
  const id = "tool_use_id" in event ? event.tool_use_id : event.prompt_id;
  return heardIn(event, isPrivateSession)
    .filter(({ content }) => content.trim() !== "")
    .map((message) => ({
      ...message,
      content: message.role === "user" ? message.content.trim() : message.content.slice(0, MOST_CHARACTERS),
      session: event.session_id,
      // A project hook and a user hook may both receive an event. The same ref stores it once.
      ref: id && digestOf([event.session_id, id, message.role, message.content]),
    }));
}

function heardIn(event: HookEvent, isPrivateSession: boolean): Heard[] {
  if (event.name === "SessionStart") return [];
  if (event.name === "UserPromptSubmit") return partsOf(event);
  if (event.name === "Stop")
    return isPrivateSession ? [] : [{ role: "assistant", content: withoutPrivate(event.last_assistant_message ?? "") }];
  // What memory has served is not outside content.
  if (event.tool_name.startsWith("mcp__memvouch__")) return [];
  if (isPrivateSession) return [{ role: "tool", origin: event.tool_name, content: LEFT_OUT }];
  const { url } = z.object({ url: z.url().max(2000) }).safeParse(event.tool_input).data ?? {};
  const content = withoutPrivate(event.name === "PostToolUse" ? textIn(event.tool_response) : event.error, LEFT_OUT);
  // The URL is the origin only for WebFetch. Another tool's result may not come from the URL that it was given.
  return [{ role: "tool", origin: (event.tool_name === "WebFetch" && url) || event.tool_name, content }];
}

function partsOf({ prompt, source, agent_id }: HookEventNamed<"UserPromptSubmit">): Heard[] {
  // Where the author is not named, the program's own prompts are known by the lower-case tag that they open with.
  const author = source ?? (/^\s*<(?!private>|pasted_content\b)[a-z][\w-]*[ >]/.test(prompt) ? "system" : "user");
  if (author !== "user" || agent_id !== undefined) {
    const content = withoutPrivate(prompt, LEFT_OUT);
    return [{ role: SCRIPTED.includes(author) ? "system" : "tool", origin: `prompt:${author}`, content }];
  }
  const text = withoutPrivate(prompt);
  const typed = text.replace(PASTE, "");
  return [
    { role: "user", content: typed.replace(EVERYWHERE, ""), everywhere: EVERYWHERE.test(typed) },
    { role: "tool", origin: "paste", content: PASTE.exec(text)?.[0] ?? "" },
  ];
}

/** All the strings in a tool's response, whatever its shape, since any of them can influence the model. */
function textIn(value: unknown): string {
  if (typeof value === "string") return value;
  return typeof value === "object" && value !== null ? Object.values(value).map(textIn).filter(Boolean).join("\n") : "";
}
