import { posix } from "node:path";
import { skipped } from "../events.ts";
import type { RecordReader, Shape } from "../json/shape.ts";
import { type JsonObject, labelOf, listOf, objectOf } from "../turns/fields.ts";
import type { Found } from "../turns/turn.ts";

export const SLACK_LIST = /(?:^|\/)(?:users|channels)\.json$/;
const DAY_FILE = /(?:^|[/\\])([^/\\]+)[/\\]\d{4}-\d\d-\d\d\.json$/;
/** The other subtypes are the app's notices: joins, topics, pins and the like. */
const SPOKEN = /^(?:|bot_message|thread_broadcast|reply_broadcast|me_message|file_share|file_comment)$/;
const ESCAPES: Readonly<Record<string, string>> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** The names of each person and channel by id, the fullest first. */
export type People = Map<string, readonly string[]>;

/** One day of a channel on its own, or a page of `conversations.history`. */
export const slack: Shape = {
  format: "slack",
  matches: (value) =>
    messagesIn(value).some(
      ({ role, speaker, ts }) =>
        (role ?? speaker) === undefined && typeof ts === "string" && /^\d{9,10}\.\d{6}$/.test(ts),
    ),
  reader: (_, file) => slackReader(new Map(), file),
};

/** Given all the paths in a folder or zip, says which Slack export one of them is a day of. */
export function slackExportsIn(paths: readonly string[]): (path: string) => string | undefined {
  const roots = new Set(paths.filter((path) => SLACK_LIST.test(path)).map(posix.dirname));
  return (path) => {
    const root = posix.dirname(posix.dirname(path));
    return DAY_FILE.test(path) && roots.has(root) ? root : undefined;
  };
}

/** Reads `users.json` or `channels.json` into the names. */
export function namesReader(people: People): RecordReader {
  return {
    read({ value }) {
      people.set(labelOf(objectOf(value).id) ?? "", namesOf(objectOf(value)));
      return [];
    },
  };
}

/** The names in an entry of such a list, or in the profile that a message carries. */
function namesOf(user: JsonObject): string[] {
  const { real_name, display_name } = objectOf(user.profile);
  return [user.real_name, real_name, user.display_name, display_name, user.name].flatMap((name) => labelOf(name) ?? []);
}

export function slackReader(people: People, file: string): RecordReader {
  const session = DAY_FILE.exec(file)?.[1];
  return {
    read: ({ value, where }) =>
      messagesIn(value).flatMap((one, at) =>
        readMessage(one, people, session, one === value ? where : `${where}, message ${at + 1}`),
      ),
  };
}

function messagesIn(value: unknown): JsonObject[] {
  const messages = listOf(objectOf(value).messages);
  return (messages.length > 0 ? messages : [value]).map(objectOf);
}

function readMessage(message: JsonObject, people: People, channel: string | undefined, where: string): Found[] {
  const sender = labelOf(message.user) ?? "";
  if (!SPOKEN.test(labelOf(message.subtype) ?? "") || sender === "USLACKBOT")
    return [skipped(where, "a notice from the app, not a message")];
  const known = namesOf(objectOf(message.user_profile));
  if (!people.has(sender) && known.length > 0) people.set(sender, known);
  const aliases = [...(people.get(sender) ?? []), sender];
  const thread = labelOf(message.thread_ts);
  const turn = {
    type: "turn",
    where,
    content: plainText(message.text, people),
    id: labelOf(message.ts),
    time: labelOf(message.ts),
    session: channel ?? labelOf(message.channel),
    metadata: thread ? { thread } : undefined,
  } as const;
  // Shared messages, previews of links and what apps post were all written by someone else.
  const attached = listOf(message.attachments)
    .map(objectOf)
    .map(
      (one): Found => ({
        ...turn,
        role: "tool",
        content: plainText(
          [one.title, one.text].flatMap((part) => labelOf(part) ?? []).join("\n") || one.fallback,
          people,
        ),
        origin: labelOf(one.from_url ?? one.author_name) ?? "attachment",
      }),
    );
  if (turn.content === "" && attached.length > 0) return attached;
  const app = labelOf(message.username ?? objectOf(message.bot_profile).name ?? message.bot_id);
  if (message.bot_id || message.subtype === "bot_message") return [{ ...turn, role: "tool", origin: app }, ...attached];
  const name = aliases[0] || app;
  return [name ? { ...turn, name, aliases } : skipped(where, "no speaker"), ...attached];
}

/** Slack writes mentions and links between angle brackets, and so escapes those. */
function plainText(text: unknown, people: People): string {
  return (labelOf(text) ?? "")
    .replace(/<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>/g, (_, sign: string, target: string, label?: string) => {
      if (sign === "@") return `@${people.get(target)?.[0] ?? (label || target)}`;
      if (sign === "#") return `#${label || (people.get(target)?.[0] ?? target)}`;
      if (sign === "!") return label || `@${target}`;
      return label && !target.endsWith(label) ? `${label} (${target})` : label || target;
    })
    .replace(/&(?:lt|gt|amp);/g, (escaped) => ESCAPES[escaped] ?? escaped)
    .replace(/^>>> ?([\s\S]*)/m, (_, quotation: string) => quotation.replace(/^/gm, "> "));
}
