import { byTimeSaid } from "../../domain/evidence.ts";
import type { RecalledItem } from "../../domain/item.ts";
import type { Memory } from "../../domain/memory.ts";
import { countTokens, mostTokens } from "../../domain/tokens/count.ts";
import type { Served } from "../calibrate/verdict.ts";
import { passageOf } from "../passage.ts";
import { viewOf } from "../view.ts";
import { type Group, groupOf, HEADINGS } from "./groups.ts";
import { lineOf } from "./line.ts";
import { quotable } from "./quote.ts";

export interface Compiled {
  readonly context: string;
  readonly tokens: number;
  /** In the order of their lines. */
  readonly items: RecalledItem[];
  /** The verdicts that the budget had room for. */
  readonly shown: ReadonlySet<Served>;
}

/** The units of one message that share a line, the most wanted first. */
type Line = [Served, ...Served[]];

/** Hardly any text runs to more characters a token than this, so what is longer is passed over uncounted. */
const LONGEST_TOKEN = 16;
/** Packing ends when this many units in a row have not fitted. */
const PATIENCE = 12;

/** Writes the context: the most wanted units that fit the budget, a line for each message, grouped by influence. */
export function compile(served: readonly Served[], budget: number): Compiled {
  const wanted = served.toSorted((a, b) => b.priority - a.priority);
  for (let allowance = budget; ; ) {
    const compiled = render(pack(wanted, allowance));
    const excess = mostTokens(compiled.context, compiled.tokens) - budget;
    if (excess <= 0) return compiled;
    allowance -= excess;
  }
}

/** Picks by estimated cost. Tokens merge across joins, so the caller checks the finished text. */
function pack(wanted: readonly Served[], budget: number): Served[] {
  const chosen: Served[] = [];
  const opened = new Set<string>();
  let left = budget;
  let misses = 0;
  for (const verdict of wanted) {
    const { memory } = verdict.hit;
    const group = groupOf(verdict);
    const line = lineKey(verdict);
    let cost = memory.text.length > left * LONGEST_TOKEN ? Infinity : textCost(memory);
    if (cost <= left && !opened.has(line)) cost += frameCost(verdict);
    if (cost <= left && !opened.has(group)) cost += headingCost(group);
    if (cost > left) {
      if (++misses === PATIENCE) break;
      continue;
    }
    chosen.push(verdict);
    opened.add(group).add(line);
    left -= cost;
    misses = 0;
  }
  return chosen;
}

const textCosts = new WeakMap<Memory, number>();
const frameCosts = new WeakMap<Memory, number>();
const headingCosts: Partial<Record<Group, number>> = {};

function textCost(memory: Memory): number {
  const cost = textCosts.get(memory) ?? mostTokens(` ${quotable(memory.text)}`);
  textCosts.set(memory, cost);
  return cost;
}

/** The date, speaker and notes around a text. They are fixed while a memory has no other version. */
function frameCost({ hit }: Served): number {
  const { memory, standing } = hit;
  const isPlain = standing.status === "current" && standing.occurrences.length === 1;
  const known = isPlain ? frameCosts.get(memory) : undefined;
  const cost = known ?? mostTokens(lineOf(hit, { text: "", dates: viewOf(memory, standing).dates }));
  if (isPlain) frameCosts.set(memory, cost);
  return cost;
}

function headingCost(group: Group): number {
  headingCosts[group] ??= mostTokens(HEADINGS[group]);
  return headingCosts[group];
}

function lineKey(verdict: Served): string {
  return `${groupOf(verdict)} ${verdict.influence} ${verdict.hit.memory.evidence.id}`;
}

function render(chosen: readonly Served[]): Compiled {
  const lines = new Map<string, Line>();
  for (const verdict of chosen) {
    const key = lineKey(verdict);
    const line = lines.get(key);
    if (line) line.push(verdict);
    else lines.set(key, [verdict]);
  }
  const items: RecalledItem[] = [];
  const text: string[] = [];
  for (const [group, heading] of Object.entries(HEADINGS)) {
    const members = [...lines.values()].filter(([first]) => groupOf(first) === group);
    if (members.length > 0) text.push(heading);
    for (const line of inReadingOrder(group as Group, members)) {
      const [{ hit, influence }] = line;
      const passage = passageOf(line.map((verdict) => verdict.hit));
      const item = { ...passage, text: quotable(passage.text), influence };
      items.push(item);
      text.push(lineOf(hit, item));
    }
  }
  const context = text.join("\n");
  return { context, tokens: countTokens(context), items, shown: new Set(chosen) };
}

/** Background reads best as a story, and a dispute with the newer first. The rest keeps the most wanted first. */
function inReadingOrder(group: Group, lines: Line[]): Line[] {
  const oldestFirst = ([a]: Line, [b]: Line): number => byTimeSaid(a.hit.memory.evidence, b.hit.memory.evidence);
  if (group === "background") return lines.sort(oldestFirst);
  return group === "disputed" || group === "past" ? lines.sort(oldestFirst).reverse() : lines;
}
