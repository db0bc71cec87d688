import { withoutDebris } from "../turns/clean.ts";
import { readTime } from "../turns/times.ts";

/** A line that may open a turn. Whether it does depends on the rest of the transcript. */
export interface TurnLine {
  /** Missing on a timed line with no speaker, such as a messenger's own notice. */
  readonly label?: string;
  readonly time?: string;
  readonly text: string;
}

const DATE = String.raw`\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}`;
const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]\.?\s?m\b\.?)?(?:Z|\s?(?:UTC|GMT)|\s?[+-]\d\d:?\d\d)?`;
const BRACKETED_TIME = /^[[(]([^\])]{4,60})[\])]\s*(?:[-–—]\s+)?/;
const BARE_TIME = new RegExp(String.raw`^(${DATE}(?:(?:,?\s|T)${CLOCK})?|${CLOCK})\s+(?:[-–—|]\s+)?`, "i");
/** "Ana:", "**Ana:**", "**Ana**:" and "Ana (10:32):". */
const LABEL =
  /^(?:#{1,4} )?(\*\*|__|)([^\s:：*_[\]()>#|"-][^:：*[\]()]{0,49}?)\s?(?:[[(]([^\])]{1,60})[\])])?\1\s?(?::\1?(?=\s|$|\p{L})|：)/u;
const BOLD_LABEL = /^\*\*([^:*]{1,50}):\*\*/;
const IRC_LABEL = /^<[@+]?([^\s<>/]{1,40})>\s/;

export function turnLineOf(raw: string): TurnLine | undefined {
  // Messengers put direction marks around times and names.
  const line = withoutDebris(raw).replace(/^[\u200e\u200f]+/, "");
  const prefix = BRACKETED_TIME.exec(line) ?? BARE_TIME.exec(line);
  const before = prefix?.[1] !== undefined && isTime(prefix[1]) ? prefix[1] : undefined;
  const rest = (before === undefined ? line : line.slice(prefix?.[0].length)).replace(BOLD_LABEL, "$1:");
  const nick = before === undefined ? null : IRC_LABEL.exec(rest);
  if (nick) return { label: nick[1], time: before, text: rest.slice(nick[0].length) };
  const match = LABEL.exec(rest);
  if (!match) return before === undefined ? undefined : { time: before, text: rest };
  const [whole, , name = "", aside] = match;
  const time = before ?? (aside !== undefined && isTime(aside) ? aside : undefined);
  return { label: name.replace(/[\u200e\u200f\u202a-\u202e]|^~\s?/g, "").trim(), time, text: rest.slice(whole.length) };
}

/** The day that a line such as "--- 3 March 2024 ---" or "Date: 2024-03-03" announces. */
export function dayHeadingOf(line: string): string | undefined {
  if (line.length > 80 || !/\d/.test(line)) return undefined;
  const text = line.replace(/^[\s#*=[—–-]+|[\s#*=\]—–:-]+$/g, "").replace(/^(?:date|day):\s*/i, "");
  const words = text.replace(/\d(?:st|nd|rd|th)\b/g, "").match(/\p{L}{3,}/gu) ?? [];
  // A weekday may stand beside the date, but no sentence.
  const isBare = words.length <= (new RegExp(DATE).test(text) ? 1 : 2) && !/[\p{L}]:/u.test(text);
  return isBare && !isClock(text) && isTime(text) ? text : undefined;
}

export function isClock(time: string): boolean {
  return new RegExp(`^${CLOCK}$`, "i").test(time.trim());
}

/** A numeric date counts even if it does not exist, so that its line is reported and not run into the turn above. */
function isTime(text: string): boolean {
  if (isClock(text) || BARE_TIME.exec(`${text} `)?.[1] === text) return true;
  return (
    !/^[\d.]{1,9}$/.test(text) &&
    (["dmy", "mdy"] as const).some((dateOrder) => typeof readTime(text, { dateOrder, utcOffset: 0 }) === "object")
  );
}
