import type { Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import type { Query } from "../../domain/query.ts";
import type { Hit } from "../hit.ts";
import type { Interpreter } from "../interpretation.ts";
import type { SearchIndex } from "../rank/search-index.ts";
import type { AnalysedHit } from "./analysed-hit.ts";
import { isServed, PRIORITY, type RecallVerdict } from "./verdict.ts";

/** How many of the best messages may be served whole, and how far from its best unit a passage reaches. */
const WHOLE_MESSAGES = 4;
const REACH = 1400;
const COMPANION_SHARE = 0.9;

/** The units that could complete these hits: the rest of the best passages, and the sentences that each depends on. */
export function unitsAround(
  hits: readonly Hit[],
  index: SearchIndex,
  interpreter: Interpreter,
  { admits }: Query,
): Hit[] {
  const around = new Set<Memory>();
  const messages = new Set<string>();
  for (const { memory, score } of hits) {
    if (score > 0 && messages.size < WHOLE_MESSAGES && !messages.has(memory.evidence.id)) {
      messages.add(memory.evidence.id);
      for (const sibling of index.siblings(memory)) if (isNear(sibling, memory)) around.add(sibling);
    }
    for (const companion of companionsOf(memory, interpreter)) around.add(companion);
  }
  return [...around].filter(admits).map((memory) => ({ memory, score: 0, signals: { passage: 1 } }));
}

function isNear(a: Memory, b: Memory): boolean {
  return Math.abs(a.span.start - b.span.start) <= REACH;
}

/** The units that a memory cannot do without: the one that says who "she" is, and its conditions. */
function companionsOf(memory: Memory, interpreter: Interpreter): Memory[] {
  const { antecedent } = interpreter.of(memory);
  return [...(antecedent ? [antecedent] : []), ...interpreter.qualifiersOf(memory)];
}

/**
 * Serves a rule with its condition. The condition may be any sentence of the passage, so the best evidence, and what is
 * told of a person whom the request names, come whole. The user's other statements in a message stay out.
 */
export function completePassages(
  verdicts: readonly RecallVerdict[],
  units: readonly AnalysedHit[],
  index: SearchIndex,
  interpreter: Interpreter,
): RecallVerdict[] {
  const completed = [...verdicts];
  const positions = new Map(verdicts.map(({ hit }, at) => [hit.memory, at]));
  const join = (memory: Memory, anchor: RecallVerdict, priority: number, reason: string): void => {
    const at = positions.get(memory) ?? -1;
    const verdict = completed[at];
    if (!verdict || verdict.barred) return;
    const isAhead = isServed(verdict) && verdict.priority >= priority;
    if (isAhead && !(anchor.influence === "control" && anchor.use === "evidence" && verdict.use === "evidence")) return;
    // Sentences that depend on each other share a line, and so a heading.
    const { influence, use } = isServed(verdict) && verdict.influence === "control" ? verdict : anchor;
    completed[at] = {
      ...verdict,
      influence,
      use,
      priority: isAhead ? verdict.priority : priority,
      maxStrictness: Math.max(verdict.maxStrictness, anchor.maxStrictness),
      reason: isServed(verdict) ? verdict.reason : reason,
    };
  };
  const anchors = verdicts.filter(isServed).sort((a, b) => b.priority - a.priority);
  const whole = new Set<string>();
  for (const anchor of anchors) {
    const { memory } = anchor.hit;
    // Further evidence is cheap to leave out, and its companions would take the room of better evidence.
    const priority = anchor.priority < PRIORITY.taste ? anchor.priority * COMPANION_SHARE : anchor.priority;
    for (const companion of companionsOf(memory, interpreter))
      join(companion, anchor, priority, "completes a served statement");
    const { owner, referred } = units[positions.get(memory) ?? -1] ?? {};
    const isWorthWhole = anchor.priority >= PRIORITY.answer || referred === "name";
    if (!isWorthWhole || whole.has(memory.evidence.id) || whole.size >= WHOLE_MESSAGES) continue;
    whole.add(memory.evidence.id);
    const story = { ...anchor, ...(anchor.use === "guidance" && ({ influence: "bound", use: "evidence" } as const)) };
    for (const sibling of index.siblings(memory)) {
      const isSameStory = !isStatement(sibling.kind) || owner?.told;
      if (isSameStory && isNear(sibling, memory))
        join(sibling, story, Math.min(anchor.priority, PRIORITY.taste), "part of a served passage");
    }
  }
  return completed;
}
