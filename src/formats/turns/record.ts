import { type Piece, resultText, splitContent } from "../../domain/content.ts";
import type { Metadata, Role } from "../../domain/message.ts";
import { isRecord } from "../../util/reply-json.ts";
import { quoted, type Skipped, skipped } from "../events.ts";
import { Fields, labelOf, listOf, objectOf } from "./fields.ts";
import { isPersonCalled, roleNamed } from "./roles.ts";
import type { RawTurn } from "./turn.ts";

const words = (list: string): readonly string[] => list.split(" ");

/** The names that JSON keys and CSV columns go by, as plain keys. */
export const KEYS = {
  text: words(
    "content text message body parts utterance msg messagetext messagecontent messagebody contents " +
      "nachricht inhalt mensaje mensagem texto texte contenu contenido messaggio 内容 消息",
  ),
  role: words("role authorrole senderrole speakerrole messagerole sendertype authortype rolle rol 角色"),
  speaker: words(
    "speaker speakername sendername authorname userprofile displayname sender author from name username user who " +
      "participant person character sprecher absender autor auteur remitente nom nombre nome userid senderid",
  ),
  time: words(
    "at timestamp createdat createtime created datetime sentat sent ts timestampms time date messagedate day when " +
      "zeitstempel datum zeit fecha 时间",
  ),
  session: words("session sessionid conversationid conversation chatid threadid thread dialogueid dialogid channel"),
  id: words("messageid msgid uuid id turnid"),
} as const;

/** Records that hold a whole exchange. */
const REPLIES = words("response botresponse completion answer reply");
const PAIRS: readonly (readonly [asked: readonly string[], answered: readonly string[]])[] = [
  [words("prompt question query"), REPLIES],
  [words("user human usermessage userinput"), words("assistant ai bot assistantmessage botresponse response")],
];

/** What a message takes from the conversation around it. */
export type Context = Pick<RawTurn, "session" | "time" | "metadata">;

export function isExchange(fields: Fields): boolean {
  return !fields.has(KEYS.text) && PAIRS.some((pair) => pair.every((keys) => fields.has(keys)));
}

/** Text alone is not enough: taking any record that has some for the user's own words would trust too much. */
export function isMessage(fields: Fields): boolean {
  if (fields.has(["from"]) && fields.has(["value"])) return true;
  return fields.has(KEYS.text) && (fields.has(KEYS.role) || fields.has(KEYS.speaker) || !!typedRole(fields));
}

/** The turns of one JSON object or CSV row. `user` is the speaker that the caller named, if any. */
export function turnsOf(fields: Fields, where: string, context: Context, user?: string): (RawTurn | Skipped)[] {
  const common = { type: "turn", where, ...labelsOf(fields, context) } as const;
  const ref = fields.label(["ref"]);
  const refOf = (index: number): string | undefined => (ref === undefined || index === 0 ? ref : `${ref}/${index + 1}`);
  if (isExchange(fields)) {
    const pair = PAIRS.find((sides) => sides.every((keys) => fields.has(keys))) ?? [];
    // Beside a prompt, `user` says who wrote it.
    const name = pair === PAIRS[0] ? fields.label(["user"]) : undefined;
    return pair.map((keys, side) => ({
      ...common,
      ...(side === 1 ? { role: "assistant" } : name ? { name } : { role: "user" }),
      content: fields.label(keys) ?? "",
      ref: refOf(side),
    }));
  }
  const speaker = isForwarded(fields) ? ({ role: "tool" } as const) : speakerOf(fields, user);
  if (typeof speaker === "string") return [skipped(where, speaker)];
  const content = fields.value([...KEYS.text, "value"]);
  const blocks = splitContent(content);
  const pieces: Piece[] = blocks.length === 0 && speaker.role === "tool" ? [{ content: resultText(content) }] : blocks;
  if (pieces.length === 0) return [skipped(where, "no text")];
  const reply = speaker.role === "user" || !speaker.role ? fields.value(REPLIES) : undefined;
  if (typeof reply === "string" && reply.trim() !== "") pieces.push({ role: "assistant", content: reply });
  return pieces.map((piece, index) => ({ ...common, ...(piece.role ? {} : speaker), ...piece, ref: refOf(index) }));
}

export function timeOf(fields: Fields): string | undefined {
  const [day, clock] = [
    fields.label(["date", "day", "datum", "fecha"]),
    fields.label(["time", "zeit", "uhrzeit", "hora"]),
  ];
  // Spreadsheets write a day with midnight after it, and a clock as 14.30 or 1430.
  const date = day?.replace(/[ T]0?0:00(?::00)?$/, "");
  const time = clock?.replace(/^([01]?\d|2[0-3])\.?([0-5]\d)$/, "$1:$2");
  if (date && time && /^\d\d?(?::\d\d| ?[ap]\.?m)/i.test(time)) return date.includes(":") ? date : `${date} ${time}`;
  const value = fields.value(KEYS.time);
  // MongoDB and Firestore wrap their times.
  return labelOf(isRecord(value) ? (value.$date ?? value.seconds ?? value._seconds ?? JSON.stringify(value)) : value);
}

function labelsOf(fields: Fields, context: Context): Omit<RawTurn, "type" | "where" | "content"> {
  const metadata = fields.value(["metadata"]);
  const purposes = fields.value(["purposes"]);
  return {
    id: fields.label(KEYS.id),
    time: timeOf(fields) ?? context.time,
    session: fields.label(KEYS.session) ?? context.session,
    origin: fields.label(["origin"]),
    metadata: isRecord(metadata) ? { ...context.metadata, ...(metadata as Metadata) } : context.metadata,
    expiresAt: fields.label(["expiresat"]),
    classification: fields.label(["classification"]),
    purposes: (typeof purposes === "string"
      ? purposes.split(/[,;]/)
      : Array.isArray(purposes)
        ? purposes
        : undefined
    )?.flatMap((purpose) => labelOf(purpose) ?? []),
  };
}

function isForwarded(fields: Fields): boolean {
  return !/^(?:|false|0|no)$/i.test(
    String(fields.value(["forwardedfrom", "forwardfrom", "forwardorigin", "isforwarded", "forwarded"]) ?? ""),
  );
}

/** Who spoke, or why that cannot be told. */
function speakerOf(fields: Fields, user: string | undefined): { role?: Role; name?: string } | string {
  const value = fields.value(KEYS.speaker);
  const author = new Fields(objectOf(value));
  const name = labelOf(value) ?? author.label(["name", "realname", "displayname", "username", "nickname", "id"]);
  const stated = fields.label(KEYS.role) ?? author.label(["role"]);
  const isBot = [fields, author].some((one) => /^(?!false$|0$)./i.test(String(one.value(["isbot", "botid"]) ?? "")));
  const role = stated === undefined ? (isBot ? "assistant" : typedRole(fields)) : roleNamed(stated);
  if (role) return { role, name };
  if (stated !== undefined) {
    if (user !== undefined) return { name: name ?? stated };
    return `unknown role ${quoted(stated)}; use user, assistant, tool or system, or say who the user is with --user`;
  }
  if (name === undefined) return user === undefined ? "no role or speaker" : { role: "user" };
  const implied = roleNamed(name);
  return implied && !isPersonCalled(name, user) ? { role: implied } : { name };
}

/** LangChain puts the role in `type`, or in the name of a class. */
function typedRole(fields: Fields): Role | undefined {
  return roleNamed(labelOf(listOf(fields.value(["id"])).at(-1)) ?? fields.label(["type"]) ?? "");
}
