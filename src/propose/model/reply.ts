import { LIMITS } from "../../domain/limits.ts";
import type { Candidate } from "../../domain/memory.ts";
import type { Kind } from "../../domain/proposal.ts";
import type { Completion } from "../../ports/language-model.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { isRecord, jsonIn } from "../../util/reply-json.ts";
import { mostMemories, WRITTEN_KINDS } from "./prompt.ts";

/** A statement that a model wrote, with the units that it rests on. The gate has yet to check that they bear it out. */
export interface Draft {
  readonly text: string;
  /** Absent if the model named none that it may write, in which case the rules type it. */
  readonly kind?: Kind;
  readonly sources: readonly Candidate[];
}

export type ReplyFault = "no-json" | "cut-off" | "malformed" | "ungrounded";

export interface ParsedReply {
  readonly drafts: readonly Draft[];
  readonly faults: readonly ReplyFault[];
}

const LIST_KEYS = ["memories", "facts"];
const TEXT_KEYS = ["text", "memory", "fact"];

/** Keeps every whole statement of a reply, and names what was wrong with the rest. */
export function readReply(reply: Pick<Completion, "text" | "truncated">, units: readonly Candidate[]): ParsedReply {
  const { values, isBroken } = jsonIn(reply.text);
  const faults: ReplyFault[] = [];
  if (reply.truncated || isBroken) faults.push(reply.truncated ? "cut-off" : "malformed");
  else if (values.length === 0) faults.push("no-json");

  const drafts = new Map<string, Draft>();
  for (const item of values.flatMap(itemsIn)) {
    const draft = toDraft(item, units);
    if (typeof draft === "string") faults.push(draft);
    else if (!drafts.has(draft.text)) drafts.set(draft.text, draft);
  }
  const most = mostMemories(units.length);
  if (drafts.size > most) faults.push("cut-off");
  return { drafts: [...drafts.values()].slice(0, most), faults };
}

function itemsIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const list = isRecord(value) && LIST_KEYS.map((key) => value[key]).find(Array.isArray);
  return list || [value];
}

function toDraft(item: unknown, units: readonly Candidate[]): Draft | ReplyFault {
  const fields = isRecord(item) ? item : { text: item };
  const text = TEXT_KEYS.map((key) => fields[key])
    .find((value) => typeof value === "string")
    ?.trim();
  if (!text || text.length > LIMITS.proposalCharacters) return "malformed";
  const numbers = [fields.lines ?? []].flat();
  const sources = numbers.length > 0 ? cited(numbers, units) : closest(text, units);
  if (sources.length === 0) return "ungrounded";
  return { text, kind: WRITTEN_KINDS.find((kind) => kind === fields.kind), sources };
}

/** Nothing, if any of the numbers names no line. */
function cited(numbers: readonly unknown[], units: readonly Candidate[]): Candidate[] {
  const named = numbers.map((number) => (typeof number === "object" ? undefined : units[Number(number) - 1]));
  return named.includes(undefined) ? [] : units.filter((unit) => named.includes(unit));
}

/** A model that cites nothing is taken to mean the line with the most of its words. */
function closest(text: string, units: readonly Candidate[]): Candidate[] {
  const terms = new Set(termsOf(text));
  const overlaps = units.map((unit) => new Set(termsOf(unit.text).filter((term) => terms.has(term))).size);
  const most = Math.max(...overlaps);
  return most > 0 ? units.filter((_, index) => index === overlaps.indexOf(most)) : [];
}
