import { LIMITS } from "../../domain/limits.ts";
import { skipped } from "../events.ts";
import { linesOf } from "../input/lines.ts";
import type { ReadSettings } from "../options.ts";
import { isPersonCalled, roleNamed } from "../turns/roles.ts";
import type { Found } from "../turns/turn.ts";
import { HeadedDay } from "./headed-day.ts";
import { turnOpener } from "./speakers.ts";
import { dayHeadingOf, type TurnLine, turnLineOf } from "./turn-line.ts";

/** What messengers write in place of a message. */
const PLACEHOLDER =
  /^\u200e?(?:<Media omitted>|<attached: [^>]*>|(?:image|video|audio|sticker|GIF|document) omitted|This message was deleted\.?|You deleted this message\.?|Messages and calls are end-to-end encrypted.*)$/;

interface OpenTurn extends TurnLine {
  readonly where: string;
  readonly daysLater?: number;
  text: string;
}

/** Reads `Name: text` lines. A turn goes on until the next speaker. */
export async function* readTranscript(
  text: AsyncIterable<string>,
  head: string,
  name: string,
  settings: ReadSettings,
): AsyncGenerator<Found> {
  yield { type: "format", format: "transcript", file: name };
  const opensTurn = turnOpener(head, settings.user);
  let open: OpenTurn | undefined;
  let day: HeadedDay | undefined;
  // A date on a line of its own is a heading only if a turn follows. Until that shows, its lines are held back.
  let nextDay: string | undefined;
  let held = "";
  let [number, inFence, afterBlank] = [0, false, true];
  for await (const lines of linesOf(text, name)) {
    for (const raw of lines) {
      const [line, where] = [raw.trimEnd(), `${name} line ${++number}`];
      const isSetOff = afterBlank || open === undefined || /^[-=#[—]/.test(line);
      const heading = !inFence && isSetOff ? dayHeadingOf(line) : undefined;
      const start = heading === undefined ? turnLineOf(line) : undefined;
      // A time prefix is proof enough of a new turn, even if a code fence was left open.
      const opens = start !== undefined && opensTurn(start) && (!inFence || (!!start.time && !!open?.time));
      if (heading) [nextDay, held] = [heading, `${held}\n${line}`];
      else if (nextDay && line === "") held += "\n";
      else if (opens) {
        if (open) yield close(open, settings);
        [day, nextDay, held] = [nextDay ? new HeadedDay(nextDay) : day, undefined, ""];
        open = { ...start, where, ...day?.timeOf(start.time) };
        inFence = /^\s*```[^`]*$/.test(start.text);
      } else if (open) {
        // Past the limit the turn will be skipped, so there is no need to keep more.
        if (open.text.length <= 2 * LIMITS.messageCharacters) open.text += `${held}\n${line}`;
        [nextDay, held] = [undefined, ""];
        if (/^\s*```[^`]*$/.test(line)) inFence = !inFence;
      } else if (/[\p{L}\p{N}]/u.test(line)) yield skipped(where, "no speaker");
      afterBlank = line === "";
    }
  }
  if (open) yield close(open, settings);
}

function close({ label, time, daysLater, text, where }: OpenTurn, { user }: ReadSettings): Found {
  if (label === undefined) return skipped(where, "no speaker");
  const content = text.trim().replace(/\n(?:-{3,}|={3,}|\*{3,})$/, "");
  if (PLACEHOLDER.test(content)) return skipped(where, "a notice from the app, not a message");
  const role = roleNamed(label);
  const isPerson = role === undefined || isPersonCalled(label, user);
  return { type: "turn", where, time, daysLater, content, ...(isPerson ? { name: label } : { role }) };
}
