import type { Evidence } from "../../domain/evidence.ts";
import { type Labelled, labelsOf } from "../../domain/labels.ts";
import type { Memory } from "../../domain/memory.ts";
import { memoriesAt } from "../../ports/lookup.ts";
import { groupBy } from "../../util/group-by.ts";
import type { ScopeState } from "../state/scope-state.ts";

/** The messages with a session, an origin or a proposer. */
export function evidenceLabelled({ ledger }: ScopeState, label: Labelled): Evidence[] {
  return ledger.filed("label", labelsOf(label)[0] ?? "").flatMap((record) => ledger.evidenceIn(record) ?? []);
}

/** The memories that are linked to a message's own, were compared with them, or derive from them. */
export function referringTo(state: ScopeState, evidenceId: string): Memory[] {
  const written = state.ledger
    .naming(evidenceId)
    .flatMap((record) => state.memoriesAt(state.ledger.evidenceIn(record)?.seq ?? 0));
  return [...memoriesAt(state, state.list("reference", evidenceId).places()), ...written];
}

/** The chosen memories, and all that repeat or cite one of them, however indirectly. */
export function withDependants(state: ScopeState, chosen: Iterable<Memory>): Set<Memory> {
  const reached = new Set(chosen);
  const dependants = new Map<string, Map<string, { memory: Memory }[]>>();
  for (const { id, evidence } of reached) {
    if (!dependants.has(evidence.id)) {
      const pairs = referringTo(state, evidence.id).flatMap((memory) =>
        sourcesOf(state, memory).map((source) => ({ source, memory })),
      );
      dependants.set(
        evidence.id,
        groupBy(pairs, ({ source }) => source),
      );
    }
    for (const { memory } of dependants.get(evidence.id)?.get(id) ?? []) reached.add(memory);
  }
  return reached;
}

function sourcesOf(state: ScopeState, { decision, evidence }: Memory): string[] {
  const cited = (evidence.authored?.cites ?? []).flatMap(({ evidence: id, span }) =>
    state.memoriesOf(id).filter((source) => source.span.start < span.end && span.start < source.span.end),
  );
  // The user's correction stands by itself. Any other still speaks for the source of what it rewords.
  const reworded = evidence.reworded && decision.trust !== "user" ? [evidence.reworded.of] : [];
  return [...(decision.derivesFrom ?? []), ...reworded, ...cited.map(({ id }) => id)];
}
