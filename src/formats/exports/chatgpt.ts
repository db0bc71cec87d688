import { isRecord } from "../../util/reply-json.ts";
import { skipped } from "../events.ts";
import type { Shape } from "../json/shape.ts";
import { type JsonObject, labelOf, listOf, objectOf } from "../turns/fields.ts";
import { roleNamed } from "../turns/roles.ts";
import type { Found, RawTurn } from "../turns/turn.ts";
import { ABANDONED, branchTo } from "./branch.ts";

const NOT_SPOKEN = new Map([
  ["user_editable_context", "custom instructions"],
  ["model_editable_context", "ChatGPT's own context"],
  ["thoughts", "the model's reasoning"],
  ["reasoning_recap", "the model's reasoning"],
]);

export const chatGpt: Shape = {
  format: "chatgpt",
  matches: (value) => conversationsIn(value).some(isConversation),
  reader: () => ({
    read: ({ value, where }) => conversationsIn(value).flatMap((one) => [...readConversation(objectOf(one), where)]),
  }),
};

function conversationsIn(value: unknown): readonly unknown[] {
  const { conversations } = objectOf(value);
  return Array.isArray(conversations) && conversations.length > 0 ? conversations : [value];
}

function isConversation(value: unknown): boolean {
  const { mapping, current_node } = objectOf(value);
  if (!isRecord(mapping)) return false;
  return current_node !== undefined || Object.values(mapping).some((node) => "message" in objectOf(node));
}

function* readConversation(conversation: JsonObject, place: string): Generator<Found> {
  const nodes = new Map(Object.entries(objectOf(conversation.mapping)).map(([id, node]) => [id, objectOf(node)]));
  const known = (id: unknown): string | undefined => (typeof id === "string" && nodes.has(id) ? id : undefined);
  const branch = branchTo(known(conversation.current_node) ?? newestLeaf(nodes), (id) => known(nodes.get(id)?.parent));
  const title = labelOf(conversation.title);
  const session = labelOf(conversation.conversation_id ?? conversation.id);
  let time = labelOf(conversation.create_time);
  const madeUpSession = `chatgpt-${time ?? branch[0]}`;
  let isEmpty = true;
  for (const id of branch) {
    const message = nodes.get(id)?.message;
    if (!isRecord(message)) continue;
    isEmpty = false;
    time = labelOf(message.create_time) ?? time;
    const where = `${place}, message ${id.slice(0, 40)}`;
    const said = speechIn(message);
    if (typeof said === "string") yield skipped(where, said);
    else
      yield { type: "turn", where, id, time, session, madeUpSession, metadata: title ? { title } : undefined, ...said };
  }
  if (isEmpty) yield skipped(place, "an empty conversation");
  const kept = new Set(branch);
  for (const [id, node] of nodes) {
    if (!kept.has(id) && isRecord(node.message)) yield skipped(`${place}, message ${id.slice(0, 40)}`, ABANDONED);
  }
}

/** For an export with no `current_node`. */
function newestLeaf(nodes: ReadonlyMap<string, JsonObject>): string | undefined {
  const parents = new Set([...nodes.values()].map((node) => node.parent));
  const timeOf = (id: string): number => Number(objectOf(nodes.get(id)?.message).create_time) || 0;
  const leaves = [...nodes.keys()].filter((id) => !parents.has(id));
  return leaves.sort((a, b) => timeOf(a) - timeOf(b)).at(-1);
}

/** What was said and on which channel, or why it is left out. */
function speechIn(message: JsonObject): Pick<RawTurn, "role" | "content" | "origin"> | string {
  const [author, content, metadata] = [objectOf(message.author), objectOf(message.content), objectOf(message.metadata)];
  const kind = labelOf(content.content_type) ?? "text";
  const notSpoken = NOT_SPOKEN.get(kind) ?? (metadata.is_user_system_message ? "custom instructions" : undefined);
  if (notSpoken) return notSpoken;
  if (metadata.is_visually_hidden_from_conversation) return "hidden from the conversation";
  const role = /^(?:tether_|execution_output)/.test(kind) ? "tool" : roleNamed(labelOf(author.role) ?? "");
  if (role === undefined) return "no known role";
  const parts = [...listOf(content.parts), content.text, content.result];
  const text = parts
    .map((part) => (isRecord(part) ? part.text : part))
    .filter((part) => typeof part === "string" && part !== "")
    .join("\n\n");
  // The first reasoning models reported their thoughts as a tool of this name.
  if (author.name === "a8km123") return "the model's reasoning";
  if (role === "tool") return { role, content: text, origin: labelOf(content.url) ?? labelOf(author.name) };
  if (role !== "assistant") return { role, content: text };
  const recipient = labelOf(message.recipient) ?? "all";
  // "bio" is the tool with which ChatGPT writes its own memory.
  if (recipient === "bio") return { role: "agent", content: text, origin: "chatgpt:bio" };
  if (recipient !== "all") return "a tool call";
  const isReasoning = message.channel === "analysis" || metadata.is_thinking_preamble_message;
  return isReasoning ? "the model's reasoning" : { role, content: text };
}
