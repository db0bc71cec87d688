import type { Payloads } from "../../domain/entry.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Instant } from "../../domain/time.ts";
import type { ScopeState } from "../state/scope-state.ts";

/** A document's passages that a new edition ends or brings back, as they are afterwards. */
export function passagesChangedBy(state: ScopeState, edition: Payloads["edition"], at: Instant): Memory[] {
  const kept = new Set(edition.evidence);
  return [...state.memories.values()].flatMap((memory) => {
    const { channel, origin, reworded } = memory.evidence;
    if (channel !== "document" || origin !== edition.origin) return [];
    // A reworded passage lasts as long as the passage does.
    const { id } = (state.memories.get(reworded?.of ?? "") ?? memory).evidence;
    const holds = memory.validTo === undefined;
    return kept.has(id) === holds ? [] : { ...memory, validTo: holds ? at : undefined };
  });
}
