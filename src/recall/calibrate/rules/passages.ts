import type { Memory } from "../../../domain/memory.ts";
import { isStatement } from "../../../domain/proposal.ts";
import type { Query } from "../../../domain/query.ts";
import type { Hit } from "../../hit.ts";
import type { SearchIndex } from "../../rank/search-index.ts";
import type { Appraisal } from "../appraisal.ts";
import { isServed, PRIORITY, type Verdict } from "../verdict.ts";

/** How many of the best messages may be served whole, and how far from its best unit a passage reaches. */
const WHOLE_MESSAGES = 4;
const REACH = 1400;
const MOST_QUALIFIERS = 3;

/** A unit that opens so qualifies the one before it, and means little alone. */
const QUALIFIES =
  /^(?:but|so|because|since|which|though|although|except|unless|only|otherwise|however|even|especially|provided|as long as|apart from|the (?:only )?exception|not (?:on|when|if|in|at|during)|(?:that|this|it)(?:['’]s| is| only| goes| applies| includes| does| holds| means))\b/i;
const OPENS_WITH_PRONOUN = /^(?:he|she|they|his|her|their)\b/i;

/** The units that could complete these hits: the rest of the best passages, and whatever qualifies a statement. */
export function unitsAround(hits: readonly Hit[], index: SearchIndex, { admits }: Query): Hit[] {
  const around = new Set<Memory>();
  const messages = new Set<string>();
  for (const { memory, score } of hits) {
    const siblings = index.siblings(memory);
    if (score > 0 && messages.size < WHOLE_MESSAGES && !messages.has(memory.evidence.id)) {
      messages.add(memory.evidence.id);
      for (const sibling of siblings) if (isNear(sibling, memory)) around.add(sibling);
    }
    if (isStatement(memory.kind)) for (const companion of companionsOf(memory, siblings)) around.add(companion);
  }
  return [...around].filter(admits).map((memory) => ({ memory, score: 0, signals: { passage: 1 } }));
}

function isNear(a: Memory, b: Memory): boolean {
  return Math.abs(a.span.start - b.span.start) <= REACH;
}

/** The units that a statement cannot do without: its conditions, and the one that says who "she" is. */
function companionsOf(memory: Memory, siblings: readonly Memory[]): Memory[] {
  const at = siblings.indexOf(memory);
  const after = siblings.slice(at + 1, at + 1 + MOST_QUALIFIERS);
  const end = after.findIndex(({ text }) => !QUALIFIES.test(text));
  const companions = end < 0 ? after : after.slice(0, end);
  const leans = QUALIFIES.test(memory.text) || OPENS_WITH_PRONOUN.test(memory.text);
  const before = leans ? siblings.slice(0, at).findLast(({ text }) => !OPENS_WITH_PRONOUN.test(text)) : undefined;
  return before ? [before, ...companions] : companions;
}

/**
 * Serves a rule with its condition. The condition may be any sentence of the passage, so the best evidence, and what is
 * told of a person whom the request names, come whole. The user's other statements in a message stay out.
 */
export function completePassages(
  verdicts: readonly Verdict[],
  units: readonly Appraisal[],
  index: SearchIndex,
): Verdict[] {
  const completed = [...verdicts];
  const positions = new Map(verdicts.map(({ hit }, at) => [hit.memory, at]));
  const join = (memory: Memory, anchor: Verdict, priority: number, reason: string): void => {
    const at = positions.get(memory) ?? -1;
    const verdict = completed[at];
    if (!verdict || verdict.barred || (isServed(verdict) && verdict.priority >= priority)) return;
    const { influence, use } = isServed(verdict) ? verdict : anchor;
    completed[at] = {
      ...verdict,
      influence,
      use,
      priority,
      upTo: Math.max(verdict.upTo, anchor.upTo),
      reason: isServed(verdict) ? verdict.reason : reason,
    };
  };
  const anchors = verdicts.filter(isServed).sort((a, b) => b.priority - a.priority);
  const whole = new Set<string>();
  for (const anchor of anchors) {
    const { memory } = anchor.hit;
    const siblings = index.siblings(memory);
    if (isStatement(memory.kind)) {
      for (const companion of companionsOf(memory, siblings))
        join(companion, anchor, anchor.priority, "completes a served statement");
    }
    const { owner, referred } = units[positions.get(memory) ?? -1] ?? {};
    const isWorthWhole = anchor.priority >= PRIORITY.answer || referred === "name";
    if (!isWorthWhole || whole.has(memory.evidence.id) || whole.size >= WHOLE_MESSAGES) continue;
    whole.add(memory.evidence.id);
    const story = { ...anchor, ...(anchor.use === "guidance" && ({ influence: "bound", use: "evidence" } as const)) };
    for (const sibling of siblings) {
      const isSameStory = !isStatement(sibling.kind) || owner?.told;
      if (isSameStory && isNear(sibling, memory))
        join(sibling, story, Math.min(anchor.priority, PRIORITY.taste), "part of a served passage");
    }
  }
  return completed;
}
