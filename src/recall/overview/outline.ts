import { groupBy } from "../../domain/group-by.ts";
import type { Influence, RecalledItem } from "../../domain/item.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import { countTokens, mostTokens } from "../../domain/tokens/count.ts";
import { lineOf } from "../compile/line.ts";
import { quotable } from "../compile/quote.ts";
import type { ArbitratedHit } from "../hit.ts";
import { passageOf } from "../passage.ts";

/** A memory that an overview would like to show. */
export interface Wanted {
  readonly hit: ArbitratedHit;
  readonly heading: string;
  readonly influence: Influence;
}

export interface Overview {
  readonly context: string;
  readonly tokens: number;
  readonly items: RecalledItem[];
  /** How many memories the budget had no room for. */
  readonly omitted: number;
}

/** Packing ends when this many memories in a row have not fitted. */
const PATIENCE = 12;

/**
 * Writes the most wanted memories that fit the budget under their headings, oldest first. A new memory thus leaves the
 * text before it as it was, which prompt caches reward.
 */
export function outline(wanted: readonly Wanted[], headings: readonly string[], budget: number): Overview {
  for (let allowance = budget; ; ) {
    const chosen = pack(wanted, allowance);
    const { context, items } = render(chosen, headings);
    const tokens = countTokens(context);
    const excess = mostTokens(context, tokens) - budget;
    if (excess <= 0) return { context, tokens, items, omitted: wanted.length - chosen.length };
    allowance -= excess;
  }
}

function pack(wanted: readonly Wanted[], budget: number): Wanted[] {
  const chosen: Wanted[] = [];
  const opened = new Set<string>();
  let [left, misses] = [budget, 0];
  for (const entry of wanted) {
    const { hit, heading } = entry;
    const text = quotable(hit.memory.text);
    const line = opened.has(lineKey(entry)) ? ` … ${text}` : lineOf(hit, { ...passageOf([hit]), text });
    const cost = mostTokens(opened.has(heading) ? line : `${heading}\n${line}`);
    if (cost > left && ++misses === PATIENCE) break;
    if (cost > left) continue;
    chosen.push(entry);
    opened.add(heading).add(lineKey(entry));
    [left, misses] = [left - cost, 0];
  }
  return chosen;
}

function lineKey({ hit, heading, influence }: Wanted): string {
  return `${heading} ${influence} ${hit.standing.status} ${hit.memory.evidence.id}`;
}

function render(chosen: readonly Wanted[], headings: readonly string[]): Pick<Overview, "context" | "items"> {
  const oldestFirst = chosen.toSorted((a, b) => inOrderSaid(a.hit.memory, b.hit.memory));
  const sections = groupBy(oldestFirst, ({ heading }) => heading);
  const items: RecalledItem[] = [];
  const text: string[] = [];
  for (const heading of headings.filter((name) => sections.has(name))) {
    text.push(heading);
    for (const line of groupBy(sections.get(heading) ?? [], lineKey).values()) {
      const [{ hit, influence }] = line as [Wanted];
      const passage = passageOf(line.map((entry) => entry.hit));
      const item = { ...passage, text: quotable(passage.text), influence };
      items.push(item);
      text.push(lineOf(hit, item));
    }
  }
  return { context: text.join("\n"), items };
}
