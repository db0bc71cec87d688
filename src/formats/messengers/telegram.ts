import { isRecord } from "../../util/reply-json.ts";
import { skipped } from "../events.ts";
import type { Shape } from "../json/shape.ts";
import { type JsonObject, labelOf, listOf, objectOf } from "../turns/fields.ts";
import { writeTime } from "../turns/times.ts";
import type { Found } from "../turns/turn.ts";

/** Telegram Desktop's `result.json`, of one chat or of a whole account. */
export const telegram: Shape = {
  format: "telegram",
  matches: (value) =>
    "personal_information" in objectOf(value) ||
    chatsIn(objectOf(value)).some(({ messages }) => listOf(messages).some(isTelegrams)) ||
    isTelegrams(value),
  reader: () => ({
    *read({ value, where }) {
      const account = objectOf(value);
      const self = labelOf(objectOf(account.personal_information).user_id);
      if (isTelegrams(account)) return yield readMessage(account, {}, self, where);
      for (const [index, chat] of chatsIn(account).entries()) {
        const place = chat === account ? where : `${where}, chat ${index + 1}`;
        const messages = listOf(chat.messages);
        if (messages.length === 0) yield skipped(place, "an empty conversation");
        for (const [at, message] of messages.entries())
          yield readMessage(objectOf(message), chat, self, `${place}, message ${at + 1}`);
      }
    },
  }),
};

function isTelegrams(value: unknown): boolean {
  const { type, date, text, text_entities, from_id, actor_id } = objectOf(value);
  const isMarked = text_entities !== undefined || from_id !== undefined || actor_id !== undefined;
  return (type === "message" || type === "service") && date !== undefined && text !== undefined && isMarked;
}

function chatsIn(account: JsonObject): JsonObject[] {
  const chats = [account.chats, account.left_chats].flatMap((group) => listOf(objectOf(group).list));
  return chats.length > 0 ? chats.map(objectOf) : [account];
}

function readMessage(message: JsonObject, chat: JsonObject, self: string | undefined, where: string): Found {
  if (message.type === "service") return skipped(where, "a notice from the app, not a message");
  const title = labelOf(chat.name);
  const turn = {
    type: "turn",
    where,
    content: textOf(message.text),
    id: labelOf(message.id),
    time: timeOf(message),
    session: labelOf(chat.id),
    metadata: title ? { title } : undefined,
  } as const;
  // The value is null where the first sender has deleted their account.
  const source = ["forwarded_from", "saved_from", "via_bot"].find((key) => key in message);
  if (source) return { ...turn, role: "tool", origin: `forwarded from ${labelOf(message[source]) ?? "someone"}` };
  // Older versions wrote a number, with the kind of sender in its high bits.
  const sender = labelOf(typeof message.from_id === "number" ? message.from_id % 2 ** 32 : message.from_id) ?? "";
  const name = labelOf(message.from) ?? labelOf(sender);
  if (name === undefined) return skipped(where, "no speaker");
  if (self !== undefined) return { ...turn, name, role: sender.replace(/^user/, "") === self ? "user" : "assistant" };
  return { ...turn, name, aliases: [sender], role: sender.startsWith("channel") ? "assistant" : undefined };
}

/** `date` is on the clock of whoever exported it, so the two together give the offset. */
function timeOf({ date, date_unixtime }: JsonObject): string | undefined {
  const at = Number(date_unixtime) * 1000;
  const utcOffset = Math.round((Date.parse(`${labelOf(date)}Z`) - at) / 60_000);
  return Math.abs(utcOffset) <= 14 * 60 ? writeTime({ at, utcOffset }) : labelOf(date_unixtime ?? date);
}

/** Entities are consecutive stretches of one text, which may begin and end inside a word. */
function textOf(text: unknown): string {
  return [text]
    .flat()
    .map((entity) => (isRecord(entity) ? markedUp(entity) : (entity ?? "")))
    .join("");
}

/** Quotations and code keep their marks, by which they are known not to be the sender's own words. */
function markedUp({ type, text, href }: JsonObject): string {
  const words = typeof text === "string" ? text : "";
  if (/blockquote$/.test(labelOf(type) ?? "")) return `\n${words.replace(/^/gm, "> ")}\n`;
  if (type === "pre") return `\n\`\`\`\n${words}\n\`\`\`\n`;
  if (type === "strikethrough") return `~~${words}~~`;
  return type === "text_link" && labelOf(href) ? `${words} (${labelOf(href)})` : words;
}
