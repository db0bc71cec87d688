import type { Payloads } from "../../domain/entry.ts";
import type { Memory } from "../../domain/memory.ts";
import { RULE_REF } from "../../domain/message.ts";
import type { Instant } from "../../domain/time.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { evidenceLabelled } from "./lineage.ts";

/** A document's passages that a new edition ends or brings back, as they are afterwards. */
export function passagesChangedBy(state: ScopeState, edition: Payloads["edition"], at: Instant): Memory[] {
  const kept = new Set(edition.evidence);
  const editionTimes = new Set([at, ...state.ledger.ofType("edition").map(({ recordedAt }) => recordedAt)]);
  return evidenceLabelled(state, { origin: edition.origin })
    .flatMap(({ seq }) => state.memoriesAt(seq))
    .flatMap((memory) => {
      const { channel, ref, reworded } = memory.evidence;
      const isRule = channel === "user" && ref?.startsWith(RULE_REF);
      if (channel !== "document" && !isRule) return [];
      // A reworded passage lasts as long as the passage does.
      const { id } = (state.memory(reworded?.of ?? "") ?? memory).evidence;
      // A rule may name its own last day, which no edition takes away.
      if (isRule && memory.validTo !== undefined && !editionTimes.has(memory.validTo) && kept.has(id)) return [];
      const holds = memory.validTo === undefined;
      return kept.has(id) === holds ? [] : { ...memory, validTo: holds ? at : undefined };
    });
}
