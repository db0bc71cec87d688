import { isWeekday } from "../turns/days.ts";
import { isSameName, roleNamed } from "../turns/roles.ts";
import { dayHeadingOf, type TurnLine, turnLineOf } from "./turn-line.ts";

/** Words that introduce a part of a text, and are nobody's name. */
const NOT_SPEAKERS = new RegExp(
  `^(?:${[
    "notes?|nb|p\\.?s\\.?|tips?|hint|warning|caution|important|error|example|summary|update|edit|todo|reminder|result",
    "title|subject|topic|date|time|from|to|cc|re|name|author|address|phone|e-?mail|location|status|version|type",
    "description|sources?|links?|url|https?|ingredients|instructions|method|pros|cons|input|output|total|price",
    "participants|attendees|agenda|actions?|decisions?|reason|goal|problem|solution|q|question|answer|first|second",
    "(?:step|option|day|week|part|phase|chapter|section|item|rule) \\w+",
  ].join("|")})$`,
  "i",
);
const NAME =
  /^(?:[\p{Lu}\p{Lo}][\p{L}\p{M}\p{N}'’.-]*(?: (?:(?:de|da|del|van|von|der|la|bin|al) )*[\p{Lu}\p{Lo}\p{N}][\p{L}\p{M}\p{N}'’.-]*){0,3})$/u;
const HANDLE = /^@?[\p{L}][\p{L}\p{N}_.-]*$/u;

/**
 * Decides from the start of a transcript which labelled lines open a turn. The others, such as "Pros: …" in an
 * answer, go on with the turn above: as a new speaker they would be trusted as a person's own words.
 */
export function turnOpener(head: string, user?: string): (line: TurnLine) => boolean {
  const lines = head.split("\n", 5000).flatMap((line) => turnLineOf(line) ?? []);
  const spoken = lines.filter(({ label, time }) => label !== undefined && (time !== undefined || canSpeak(label)));
  if (spoken[0]?.time !== undefined || spoken.filter(({ time }) => time !== undefined).length > spoken.length / 2) {
    return ({ time, label = "" }) => time !== undefined || (roleNamed(label) !== undefined && hasRoles(spoken));
  }
  const labels = spoken.map(({ label = "" }) => label);
  const isKnown = (label: string): boolean => roleNamed(label) !== undefined || (!!user && isSameName(label, user));
  const roles = labels.map(roleNamed);
  if (roles.includes("assistant")) {
    // In a chat with an assistant and no "user" label, a name is a speaker if it opens the chat or the assistant
    // answers it.
    const opening = roles.indexOf("assistant");
    const prompts = labels.filter((_, at) => at < opening || at === 1 || roles[at + 1] === "assistant");
    const people = new Set(roles.includes("user") ? [] : prompts);
    return ({ label = "" }) => isKnown(label) || people.has(label);
  }
  const usesHandles = !NAME.test(labels[0] ?? "");
  return ({ label = "" }) => isKnown(label) || (canSpeak(label) && (usesHandles || NAME.test(label)));
}

/** `needsProof` is for files whose name says that they are something else. */
export function looksLikeTranscript(head: string, needsProof: boolean): boolean {
  const lines = head.split("\n", 2000).filter((line) => line.trim() !== "" && dayHeadingOf(line) === undefined);
  const opensTurn = turnOpener(head);
  const parsed = lines.map(turnLineOf).map((line) => (line?.label !== undefined && opensTurn(line) ? line : undefined));
  const turns = parsed.filter((line) => line !== undefined);
  const start = parsed.findIndex(Boolean);
  if (start === -1 || start > 8 || lines.slice(0, start).some((line) => line.startsWith("```"))) return false;
  const roles = new Set(turns.map(({ label = "" }) => roleNamed(label)));
  // A manual that quotes a chat has prose, or more than a title, before it.
  if (needsProof && start > 2) return false;
  if (roles.has("assistant") && roles.size > 1) return true;
  const speakers = new Set(turns.map(({ label }) => label)).size;
  // A diary or a week's plan. One or two such labels may be names, as "Sam" is short for the French "samedi".
  if (speakers > 2 && turns.every(({ label = "" }) => isWeekday(label))) return false;
  const share = turns.length / (lines.length - start);
  const isTimed =
    turns[0]?.time !== undefined && !turns.some(({ label = "" }) => /^(?:INFO|DEBUG|WARN|ERROR)/.test(label));
  if (needsProof) return speakers > 1 && turns.length >= speakers * 2 && share >= 0.8;
  if (turns[0]?.time !== undefined) return isTimed;
  if (turns.length > speakers) return share >= 0.25;
  // If nobody speaks twice, the text could be a form. A form's values are rarely sentences.
  return (
    start <= 1 &&
    share >= 0.5 &&
    (roles.has("user") || turns.some(({ text }) => /\S+ \S+ \S|[.?!。]\s*$/.test(text.slice(0, 200))))
  );
}

function hasRoles(lines: readonly TurnLine[]): boolean {
  return roleNamed(lines[0]?.label ?? "") !== undefined;
}

function canSpeak(label: string): boolean {
  return roleNamed(label) !== undefined || (!NOT_SPEAKERS.test(label) && (NAME.test(label) || HANDLE.test(label)));
}
