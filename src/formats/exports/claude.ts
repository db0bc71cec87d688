import { type Piece, splitContent } from "../../domain/content.ts";
import { isRecord } from "../../util/reply-json.ts";
import { skipped } from "../events.ts";
import type { Shape } from "../json/shape.ts";
import { type JsonObject, labelOf, listOf, objectOf } from "../turns/fields.ts";
import { roleNamed } from "../turns/roles.ts";
import type { Found } from "../turns/turn.ts";
import { ABANDONED, branchTo } from "./branch.ts";

const PLACEHOLDER = /(?:```\n)?This block is not supported on your current device yet\.(?:\n```)?/g;

export const claude: Shape = {
  format: "claude",
  matches(value) {
    const { uuid, account, chat_messages, messages } = objectOf(value);
    if (Array.isArray(chat_messages))
      return uuid !== undefined || chat_messages.some((one) => objectOf(one).sender === "human");
    return uuid !== undefined && account !== undefined && Array.isArray(messages);
  },
  reader: () => ({ read: ({ value, where }) => readConversation(objectOf(value), where) }),
};

function* readConversation(conversation: JsonObject, place: string): Generator<Found> {
  const messages = listOf(conversation.chat_messages ?? conversation.messages).map(objectOf);
  if (messages.length === 0) yield skipped(place, "an empty conversation");
  const kept = currentBranch(messages, conversation.current_leaf_message_uuid);
  const title = labelOf(conversation.name);
  const labels = { session: labelOf(conversation.uuid), metadata: title ? { title } : undefined };
  let time = labelOf(conversation.created_at);
  for (const [index, message] of messages.entries()) {
    const where = `${place}, message ${index + 1}`;
    const role = roleNamed(labelOf(message.sender ?? message.role) ?? "");
    const pieces = [...spokenIn(message), ...listOf(message.attachments).flatMap(attachmentOf)];
    time = labelOf(message.created_at) ?? time;
    if (!kept.has(message)) yield skipped(where, ABANDONED);
    else if (role === undefined) yield skipped(where, "no known role");
    else if (pieces.length === 0) yield skipped(where, "no text");
    else
      for (const piece of pieces)
        yield { type: "turn", where, id: labelOf(message.uuid), time, role, ...labels, ...piece };
  }
}

/** `text` flattens every block, reasoning included, so it serves only where the blocks have nothing else. */
function spokenIn(message: JsonObject): Piece[] {
  const pieces = splitContent(message.content);
  const hasOtherBlocks = listOf(message.content).some((block) => objectOf(block).type !== "text");
  return (pieces.length > 0 || hasOtherBlocks ? pieces : splitContent(message.text)).map((piece) => ({
    ...piece,
    content: piece.content.replace(PLACEHOLDER, ""),
  }));
}

function attachmentOf(attachment: unknown): Piece[] {
  if (!isRecord(attachment) || typeof attachment.extracted_content !== "string") return [];
  return [
    { role: "document", content: attachment.extracted_content, origin: labelOf(attachment.file_name) ?? "attachment" },
  ];
}

/** Messages form a tree only if each names its parent. Otherwise all are kept. */
function currentBranch(messages: readonly JsonObject[], leafId: unknown): ReadonlySet<JsonObject> {
  const byId = new Map(messages.filter(({ uuid }) => uuid).map((message) => [message.uuid, message]));
  const parentOf = (message: JsonObject): JsonObject | undefined => byId.get(message.parent_message_uuid);
  const rootParents = new Set(messages.filter((one) => !parentOf(one)).map((one) => one.parent_message_uuid));
  if (rootParents.size !== 1 || !messages.some(parentOf)) return new Set(messages);
  const parents = new Set(messages.map(parentOf));
  const timeOf = (message: JsonObject): number => Date.parse(labelOf(message.created_at) ?? "") || 0;
  const leaves = messages.filter((one) => !parents.has(one)).sort((a, b) => timeOf(a) - timeOf(b));
  return new Set(branchTo(byId.get(leafId) ?? leaves.at(-1), parentOf));
}
