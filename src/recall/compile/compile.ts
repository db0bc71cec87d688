import type { Influence, RecalledItem } from "../../domain/item.ts";
import type { Memory } from "../../domain/memory.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import { countTokens, mostTokens } from "../../text/tokens/count.ts";
import { groupBy } from "../../util/group-by.ts";
import type { ArbitratedHit } from "../hit.ts";
import type { AnsweredQuestion } from "../interpretation.ts";
import { passageOf } from "../passage.ts";
import { sourceOf, viewOf } from "../view.ts";
import { lineOf } from "./line.ts";
import { quotable } from "./quote.ts";

export interface ContextSection {
  readonly heading: string;
  readonly order: "most wanted first" | "oldest first" | "newest first";
}

/** A memory that the context should show, if there is room. */
export interface ContextEntry {
  readonly hit: ArbitratedHit;
  readonly question?: AnsweredQuestion;
  readonly section: ContextSection;
  readonly influence: Influence;
  /** The exceptions to a rule. It is left out if the budget has no room for those of them that are wanted. */
  readonly exceptions?: readonly Memory[];
}

export interface Compiled {
  readonly context: string;
  readonly tokens: number;
  /** In the order of their lines. */
  readonly items: RecalledItem[];
  /** The memories that the budget had room for. */
  readonly shown: ReadonlySet<Memory>;
}

/** The units of one message that share a line, the most wanted first. */
type Line = [ContextEntry, ...ContextEntry[]];

/** Hardly any text runs to more characters a token than this, so what is longer is passed over uncounted. */
const LONGEST_TOKEN = 16;
/** Packing ends when this many units in a row have not fitted. */
const PATIENCE = 12;

/** Writes a context: as many of the memories as fit the budget, taken in their order, with a line for each message. */
export function compile(
  wanted: readonly ContextEntry[],
  sections: readonly ContextSection[],
  budget: number,
): Compiled {
  for (let allowance = budget; ; ) {
    const compiled = render(packWhole(wanted, allowance), sections);
    const excess = mostTokens(compiled.context, compiled.tokens) - budget;
    if (excess <= 0) return compiled;
    allowance -= excess;
  }
}

/** A rule and its exceptions each say something else alone, so they are packed together or not at all. */
function packWhole(wanted: readonly ContextEntry[], budget: number): ContextEntry[] {
  const groups = new Map<ContextEntry, readonly ContextEntry[]>();
  const groupOf = (entry: ContextEntry): readonly ContextEntry[] => groups.get(entry) ?? [entry];
  for (const rule of wanted.filter(({ exceptions }) => exceptions?.length)) {
    const members = [rule, ...wanted.filter(({ hit }) => rule.exceptions?.includes(hit.memory))];
    const group = [...new Set(members.flatMap(groupOf))];
    for (const member of group) groups.set(member, group);
  }
  for (let left = [...new Set(wanted.flatMap(groupOf))]; ; ) {
    const chosen = pack(left, budget);
    const cut = chosen.findLast((entry) => groups.get(entry)?.some((member) => !chosen.includes(member)));
    if (!cut) return chosen;
    left = left.filter((entry) => !groupOf(cut).includes(entry));
  }
}

/** Picks by estimated cost. Tokens merge across joins, so the caller checks the finished text. */
function pack(wanted: readonly ContextEntry[], budget: number): ContextEntry[] {
  const chosen: ContextEntry[] = [];
  const opened = new Set<string | ContextSection>();
  let left = budget;
  let misses = 0;
  for (const entry of wanted) {
    const { hit, section, question } = entry;
    const line = lineKey(entry);
    let cost = hit.memory.text.length > left * LONGEST_TOKEN ? Infinity : textCost(hit.memory);
    if (cost <= left && !opened.has(line)) cost += frameCost(hit);
    if (cost <= left && !opened.has(section)) cost += headingCost(section);
    if (cost <= left && question) cost += mostTokens(` (in reply to the assistant's “${question.text}”)`);
    if (cost > left) {
      if (++misses === PATIENCE) break;
      continue;
    }
    chosen.push(entry);
    opened.add(section).add(line);
    left -= cost;
    misses = 0;
  }
  return chosen;
}

const costs = new WeakMap<Memory | ContextSection, number>();
const frameCosts = new WeakMap<Memory, number>();

function textCost(memory: Memory): number {
  const cost = costs.get(memory) ?? mostTokens(` ${quotable(memory.text)}`);
  costs.set(memory, cost);
  return cost;
}

function headingCost(section: ContextSection): number {
  const cost = costs.get(section) ?? mostTokens(section.heading);
  costs.set(section, cost);
  return cost;
}

/** The date, speaker and notes around a text. They are fixed while a memory has no other version. */
function frameCost(hit: ArbitratedHit): number {
  const { memory, validity } = hit;
  const isPlain = validity.status === "current" && validity.occurrences.length === 1;
  const known = isPlain ? frameCosts.get(memory) : undefined;
  const cost = known ?? mostTokens(lineOf(hit, { text: "", dates: viewOf(memory, validity).dates }));
  if (isPlain) frameCosts.set(memory, cost);
  return cost;
}

function lineKey({ hit, section, influence }: ContextEntry): string {
  return `${section.heading} ${influence} ${hit.validity.status} ${hit.memory.decision.trust} ${hit.memory.evidence.id}`;
}

function render(chosen: readonly ContextEntry[], sections: readonly ContextSection[]): Compiled {
  const lines = [...groupBy(chosen, lineKey).values()] as Line[];
  const items: RecalledItem[] = [];
  const text: string[] = [];
  for (const section of sections) {
    const members = lines.filter(([first]) => first.section === section);
    if (members.length > 0) text.push(section.heading);
    if (section.order !== "most wanted first") members.sort(([a], [b]) => inOrderSaid(a.hit.memory, b.hit.memory));
    for (const line of section.order === "newest first" ? members.reverse() : members) {
      const item = itemOf(line);
      items.push(item);
      text.push(lineOf(line[0].hit, item));
    }
  }
  const context = text.join("\n");
  return { context, tokens: countTokens(context), items, shown: new Set(chosen.map(({ hit }) => hit.memory)) };
}

function itemOf(line: Line): RecalledItem {
  const passage = passageOf(line.map(({ hit }) => hit));
  const item = { ...passage, text: quotable(passage.text), influence: line[0].influence };
  const question = line.find((entry) => entry.question)?.question;
  return question ? { ...item, question: { text: quotable(question.text), source: sourceOf(question.memory) } } : item;
}
