import type { Evidence } from "../../domain/evidence.ts";
import type { Candidate } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { isRevisable } from "../../revise/excerpt.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { candidatesOf, Derivation } from "./derive.ts";

/** Derives a whole scope afresh from its ledger, up to a position. Vectors and verdicts are reused, so no model is called. */
export async function rederive(state: ScopeState, policy: Policy, lastSeq: number): Promise<ScopeState> {
  const withWhatModelsFound = (evidence: Evidence): Candidate[] =>
    candidatesOf(evidence).map((candidate) => {
      const known = state.memory(candidate.id);
      if (known?.text !== candidate.text)
        return isRevisable(candidate) ? { ...candidate, uncompared: true } : candidate;
      // What was said while it was rejected was not compared with it.
      const hasMissed = known.decision.outcome === "rejected" && isRevisable(known);
      const { embedding, verdicts, uncompared } = known;
      return { ...candidate, embedding, verdicts, uncompared: hasMissed || uncompared };
    });
  const fresh = await state.whole({ memories: false });
  const derivation = new Derivation(fresh, policy, withWhatModelsFound);
  for (const record of fresh.everyRecord()) if (record.seq <= lastSeq) await derivation.apply(record);
  return fresh;
}

/** Brings a copy of a scope to where it will be once all of its ledger is built, but for vectors and verdicts. */
export async function withUnbuilt(copy: ScopeState, policy: Policy): Promise<ScopeState> {
  const derivation = new Derivation(copy, policy, candidatesOf);
  for (const record of await copy.read(() => copy.ledger.between(copy.head.built, copy.head.seq)))
    await derivation.apply(record);
  return copy;
}
