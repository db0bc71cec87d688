import { isRecord } from "../../util/reply-json.ts";
import { skipped } from "../events.ts";
import type { ReadSettings } from "../options.ts";
import { Fields, type JsonObject, listOf, plainKey } from "../turns/fields.ts";
import { type Context, isExchange, isMessage, KEYS, timeOf, turnsOf } from "../turns/record.ts";
import { refDigest } from "../turns/refs.ts";
import type { Found, RawTurn } from "../turns/turn.ts";
import type { Shape } from "./shape.ts";

/** Keys under which one conversation keeps its messages. */
const MESSAGE_LISTS =
  /^(?:messages|chatmessages|turns|(?:chat)?history|dialog(?:ue)?|transcript|chat|conversations?|contents)$/;
/** Keys that only wrap a list, and so name no session. */
const WRAPPERS = /^(?:data|items|results|records|rows|entries|list|log|sessions|chats|threads)$/;
const SEARCH_DEPTH = 6;

interface JsonPosition extends Context {
  readonly where: string;
  readonly depth: number;
}

/** Messages as chat APIs, frameworks and messengers write them, alone or grouped into conversations. */
export const chatMessages: Shape = {
  format: "json",
  matches: (value, settings) => holdsMessages(value, settings, 0),
  reader: (settings) => ({
    read({ value, where, isPart }) {
      if (!holdsMessages(value, settings, 0)) return [skipped(where, "not a message")];
      const found = read(value, { where, depth: 0 }, settings);
      return isPart
        ? found.map((item) => (item.type === "turn" ? { ...item, madeUpSession: undefined } : item))
        : found;
    },
  }),
};

function holdsMessages(value: unknown, settings: ReadSettings, depth: number): boolean {
  if (typeof value !== "object" || value === null || depth > SEARCH_DEPTH) return false;
  if (isRecord(value) && messageIn(value, settings, depth)) return true;
  return Object.values(value).some((inner) => holdsMessages(inner, settings, depth + 1));
}

/** The object's fields, if it is itself a message. Logs and LangChain keep the message proper one level down. */
function messageIn(object: JsonObject, settings: ReadSettings, depth: number): Fields | undefined {
  const isList = ([key, inner]: [string, unknown]): boolean =>
    Array.isArray(inner) && inner.some(isRecord) && MESSAGE_LISTS.test(plainKey(key));
  if (Object.entries(object).some(isList)) return undefined;
  const { message, data, kwargs, ...outer } = object;
  const inner = [message, kwargs, object.type && data].find(isRecord);
  const fields = new Fields(inner ? { ...outer, ...inner, id: outer.id ?? inner.id } : object);
  const isUnsigned = settings.user !== undefined && fields.has(KEYS.text);
  return isMessage(fields) || (depth <= 2 && (isExchange(fields) || isUnsigned)) ? fields : undefined;
}

function read(value: unknown, place: JsonPosition, settings: ReadSettings): Found[] {
  if (Array.isArray(value)) return readList(value, place, settings);
  if (!isRecord(value)) return [skipped(place.where, "not a message")];
  const message = messageIn(value, settings, place.depth);
  if (message) return turnsOf(message, place.where, place, settings.user);
  const lists = Object.entries(value).filter(([, inner]) => holdsMessages(inner, settings, place.depth + 1));
  if (lists.length === 0) return [skipped(place.where, "not a message")];
  const named = lists.filter(([key]) => MESSAGE_LISTS.test(plainKey(key)));
  const fields = new Fields(value);
  const session = fields.label(KEYS.session) ?? fields.label(["uuid", "id"]) ?? place.session;
  const time = timeOf(fields) ?? fields.label(["startedat", "starttime"]) ?? place.time;
  const title = fields.label(["title"]);
  const metadata = title === undefined ? place.metadata : { title };
  const keys = new Set((named.length > 0 ? named : lists).map(([key]) => key));
  return Object.entries(value).flatMap(([key, inner]) => {
    const where = `${place.where}, ${key.slice(0, 60)}`;
    if (!keys.has(key)) {
      if (lists.some(([other]) => other === key)) return skipped(where, "messages outside the conversation's own list");
      if (/^(?:system|response)$/.test(key) && typeof inner === "string" && inner !== "")
        return skipped(where, "text outside the conversation's own list");
      return named.length === 0 && listOf(inner).some(isRecord) ? skipped(where, "not a message") : [];
    }
    // In {"monday": […], "tuesday": […]} the keys are the sessions.
    const isSession = named.length === 0 && Array.isArray(inner) && !WRAPPERS.test(plainKey(key));
    const own = isSession ? [session, key].filter(Boolean).join("/") : session;
    return read(inner, { where, depth: place.depth + 1, session: own, time, metadata }, settings);
  });
}

function readList(list: readonly unknown[], place: JsonPosition, settings: ReadSettings): Found[] {
  const found = list.flatMap((item, index) =>
    read(item, { ...place, where: `${place.where} ${index + 1}`, depth: place.depth + 1 }, settings),
  );
  // The opening exchange names a conversation that has no id, and stays the same as it grows.
  const opening = found.filter((item): item is RawTurn => item.type === "turn" && item.role !== "system").slice(0, 2);
  const madeUpSession = `chat-${refDigest(...opening.flatMap((turn) => [turn.time, turn.content])).slice(0, 12)}`;
  return found.map((item) => (item.type === "turn" ? { madeUpSession, ...item } : item));
}
