import type { RecalledItem } from "../../domain/item.ts";
import type { Memory } from "../../domain/memory.ts";
import { DAY, toDay } from "../../domain/time.ts";
import type { ArbitratedHit } from "../hit.ts";
import { label } from "./quote.ts";

const MOST_DATES = 3;
const ROLE = /system|developer|assistant|admin|agent|document|tool/i;

/** One line of the context: `- 2026-03-10 Ana: “I adopted Miso yesterday.” (refers to 2026-03-09)`. */
export function lineOf(
  { memory, validity }: ArbitratedHit,
  item: Pick<RecalledItem, "text" | "dates" | "question">,
): string {
  const { at, utcOffset } = memory.evidence;
  const day = toDay(at, utcOffset);
  const notes: string[] = [];
  if (item.question) notes.push(`in reply to the assistant's “${item.question.text}”`);
  const { reworded } = memory.evidence;
  if (reworded && memory.decision.trust !== "user") notes.push(`reworded by ${label(reworded.by ?? "a person")}`);
  const dates = item.dates.filter((date) => date !== day && !item.text.includes(date)).map(shortened);
  if (dates.length > 0) notes.push(`refers to ${dates.slice(0, MOST_DATES).join(", ")}`);
  if (validity.status === "superseded") {
    notes.push(validity.validTo === undefined ? "superseded" : `superseded ${toDay(validity.validTo, utcOffset)}`);
  }
  if (validity.status === "disputed") notes.push("disputed");
  return `- ${day} ${speakerOf(memory)}: “${item.text}”${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

/** Who vouches for the words. It follows the gate's trust, so a name cannot lend authority to a lesser channel. */
function speakerOf({ evidence, decision }: Memory): string {
  const name = evidence.name && label(evidence.name);
  const origin = evidence.origin && label(evidence.origin);
  switch (decision.trust) {
    case "user":
      if (evidence.authored) return "noted from the user's words";
      return name && ROLE.test(name) ? `user named ${name}` : name || "user";
    case "assistant":
      // An import puts other people on this channel too, under their names.
      return name && !ROLE.test(name) ? `${name} (not the user) said` : "the assistant said";
    case "agent":
      return "agent-reported";
    case "document":
      return origin ? `document ${origin}` : "document";
    case "outside":
      return origin ? `outside source ${origin}` : "outside source";
  }
}

/** A whole month or year is named as one, which saves most of its tokens. */
function shortened(days: string): string {
  const [first = "", last] = days.split("/");
  if (last === undefined) return first;
  const year = first.slice(0, 4);
  if (first === `${year}-01-01` && last === `${year}-12-31`) return year;
  const month = first.slice(0, 7);
  const endsMonth = new Date(Date.parse(last) + DAY).getUTCDate() === 1;
  return first === `${month}-01` && last.startsWith(month) && endsMonth ? month : `${first} to ${last}`;
}
