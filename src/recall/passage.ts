import type { Item } from "../domain/item.ts";
import type { Memory } from "../domain/memory.ts";
import type { ArbitratedHit } from "./hit.ts";
import { viewOf } from "./view.ts";

/** Joins hits from one message into an item. The best of them gives it its id, kind, status and score. */
export function passageOf(hits: readonly ArbitratedHit[]): Item {
  const best = hits.reduce((a, b) => (b.score > a.score ? b : a));
  const memories = hits.map(({ memory }) => memory).sort((a, b) => a.span.start - b.span.start);
  const view = viewOf(best.memory, best.validity);
  const span = { start: memories[0]?.span.start ?? 0, end: memories.at(-1)?.span.end ?? 0 };
  return {
    ...view,
    text: joinText(memories),
    sources: view.sources.map((source, i) => (i === 0 ? { ...source, span } : source)),
    dates: [...new Set(hits.flatMap(({ memory, validity }) => viewOf(memory, validity).dates))],
    score: best.score,
  };
}

/** The words of one message's units, which must be in order, with an ellipsis wherever words are left out. */
export function joinText(memories: readonly Memory[]): string {
  return memories
    .map(({ text, span, evidence }, i) => {
      const before = memories[i - 1];
      if (!before) return text;
      const gap = evidence.content.slice(before.span.end, span.start);
      return `${/^[\s,;:.，、。；–—-]*$/.test(gap) ? gap : " … "}${text}`;
    })
    .join("");
}

/** Gathers hits by message, status and trust, in the order of each group's first hit. */
export function groupByPassage<T extends ArbitratedHit>(hits: readonly T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const hit of hits) {
    const key = `${hit.validity.status} ${hit.memory.decision.trust} ${hit.memory.evidence.id}`;
    const group = groups.get(key);
    if (group) group.push(hit);
    else groups.set(key, [hit]);
  }
  return [...groups.values()];
}

/** A memory and as many of those on either side of it as fit in so many characters, in order. */
export function around(memory: Memory, siblings: readonly Memory[], characters: number): Memory[] {
  let first = siblings.indexOf(memory);
  let last = first;
  let room = characters - memory.text.length;
  const takes = (other: Memory | undefined): boolean => {
    if (!other || other.text.length > room) return false;
    room -= other.text.length;
    return true;
  };
  for (let before = -1; before !== last - first; ) {
    before = last - first;
    if (takes(siblings[first - 1])) first--;
    if (takes(siblings[last + 1])) last++;
  }
  return siblings.slice(first, last + 1);
}
