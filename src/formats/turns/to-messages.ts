import { LIMITS } from "../../domain/limits.ts";
import type { Message } from "../../domain/message.ts";
import { DAY } from "../../domain/time.ts";
import { quoted, type ReadEvent, skipped } from "../events.ts";
import { IMPORT_LIMITS } from "../limits.ts";
import type { ReadSettings } from "../options.ts";
import { clean } from "./clean.ts";
import { Doubts } from "./doubts.ts";
import { withoutModelMarks } from "./model-marks.ts";
import { Refs } from "./refs.ts";
import { goesBy } from "./roles.ts";
import type { DigestCounter } from "./tally.ts";
import { readTime, writeTime } from "./times.ts";
import type { Found, RawTurn } from "./turn.ts";

/**
 * Settles each turn's role, time and ref. Ambiguous turns are held back, so that a refusal comes before any of them is
 * stored.
 */
export async function* toMessages(
  found: AsyncIterable<Found>,
  file: string,
  settings: ReadSettings,
  seen: DigestCounter,
): AsyncGenerator<ReadEvent> {
  const doubts = new Doubts(file, settings);
  const refs = new Refs(seen);
  const settle = (item: Found): ReadEvent =>
    item.type === "turn" ? toMessage(item, { ...settings, dateOrder: doubts.dateOrder }, doubts.user, refs) : item;
  let waiting: Found[] = [];
  let characters = 0;
  for await (const item of found) {
    waiting.push(item);
    if (item.type === "format") doubts.isWorkspace = item.format === "slack";
    if (item.type === "turn") {
      doubts.consider(item);
      characters += item.content.length;
    }
    const hasRoom = waiting.length < IMPORT_LIMITS.lookaheadMessages && characters < IMPORT_LIMITS.lookaheadCharacters;
    if (doubts.remain && hasRoom) continue;
    for (const doubt of doubts.insist()) yield doubt;
    for (const ready of waiting) yield settle(ready);
    [waiting, characters] = [[], 0];
  }
  yield* doubts.insist();
  for (const ready of waiting) yield settle(ready);
}

function toMessage(raw: RawTurn, settings: ReadSettings, user: string | undefined, refs: Refs): ReadEvent {
  const shown = raw.role === "assistant" ? withoutModelMarks(raw.content) : raw.content;
  const turn = { ...raw, content: clean(shown), name: raw.name && clean(raw.name) };
  const { where, content, name, owner } = turn;
  if (content === "") return skipped(where, shown === raw.content ? "no text" : "the model's reasoning");
  if (owner !== undefined && settings.user !== undefined && owner !== settings.user) {
    return skipped(where, `belongs to ${quoted(owner)}`);
  }
  const excess = excessOf(turn);
  if (excess) return skipped(where, excess);
  const [at, expiry] = [readTime(turn.time ?? "", settings), readTime(turn.expiresAt ?? "", settings)];
  if (at === "unreadable" || expiry === "unreadable") {
    const value = quoted(String(at === "unreadable" ? turn.time : turn.expiresAt));
    const order = settings.dateOrder ? ` in ${settings.dateOrder} order` : "";
    return skipped(where, `cannot read the time ${value}${order}; write it like 2024-01-31T09:30:00+01:00`);
  }
  const ref = refs.of(turn, at === "none" ? undefined : at.at);
  if (typeof ref !== "string") return ref;
  const labels: Partial<Message> = {
    name,
    at: at === "none" ? undefined : writeTime({ ...at, at: at.at + (turn.daysLater ?? 0) * DAY }),
    session: turn.session ?? settings.session ?? turn.madeUpSession,
    origin: turn.origin,
    metadata: turn.metadata,
    expiresAt: expiry === "none" ? undefined : writeTime(expiry),
    classification: turn.classification,
    purposes: turn.purposes,
  };
  const given = Object.fromEntries(Object.entries(labels).filter(([, value]) => value));
  // Other people's words are kept under their names, but say nothing about the user.
  const role = turn.role ?? (goesBy(turn, user) ? "user" : "assistant");
  const isChosen = turn.role === undefined && settings.user !== undefined;
  return { type: "message", where, message: { role, content, ...given, ref }, ...(isChosen && { isChosen }) };
}

/** One message past a limit would have `remember` refuse its whole batch. */
function excessOf(turn: RawTurn): string | undefined {
  const lengths: readonly (readonly [label: string, text: string | undefined, limit: number])[] = [
    ["text", turn.content, LIMITS.messageCharacters],
    ["speaker", turn.name, LIMITS.nameCharacters],
    ["session", turn.session, LIMITS.nameCharacters],
    ["ref", turn.ref, LIMITS.nameCharacters],
    ["origin", turn.origin, LIMITS.originCharacters],
    ["metadata", JSON.stringify(turn.metadata), LIMITS.metadataCharacters],
  ];
  const over = lengths.find(([, text, limit]) => text !== undefined && text.length > limit);
  if (over) return `its ${over[0]} is over ${over[2]} characters long`;
  return depthOf(turn.metadata) > LIMITS.metadataDepth
    ? `its metadata is nested over ${LIMITS.metadataDepth} deep`
    : undefined;
}

function depthOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((deepest: number, inner) => Math.max(deepest, depthOf(inner)), 0);
}
