import type { Evidence } from "../../domain/evidence.ts";
import type { Candidate } from "../../domain/memory.ts";
import { pace } from "../../domain/pace.ts";
import type { Policy } from "../../domain/policy.ts";
import { isRevisable } from "../../revise/excerpt.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { candidatesOf, Derivation } from "./derive.ts";

/** Derives a scope afresh from its ledger, up to a position. Vectors and verdicts are reused, so no model is called. */
export async function rederive(state: ScopeState, policy: Policy, upTo: number): Promise<ScopeState> {
  const withWhatModelsFound = (evidence: Evidence): Candidate[] =>
    candidatesOf(evidence).map((candidate) => {
      const known = state.memories.get(candidate.id);
      if (known?.text !== candidate.text)
        return isRevisable(candidate) ? { ...candidate, uncompared: true } : candidate;
      // What was said while it was rejected was not compared with it.
      const hasMissed = known.decision.outcome === "rejected" && isRevisable(known);
      const { embedding, verdicts, uncompared } = known;
      return { ...candidate, embedding, verdicts, uncompared: hasMissed || uncompared };
    });
  const fresh = state.fork({ memories: false });
  const derivation = new Derivation(fresh, policy, withWhatModelsFound);
  for (const record of fresh.ledger.records) {
    if (record.seq <= upTo) derivation.apply(record);
    await pace();
  }
  return fresh;
}

/** The scope as it will be once all of its ledger is built, but for vectors and verdicts. */
export function withUnbuilt(state: ScopeState, policy: Policy): ScopeState {
  if (state.head.built === state.head.seq) return state;
  const ahead = state.fork({ memories: true });
  const derivation = new Derivation(ahead, policy, candidatesOf);
  for (const record of ahead.ledger.after(state.head.built)) derivation.apply(record);
  return ahead;
}
