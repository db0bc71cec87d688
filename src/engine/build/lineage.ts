import type { Memory } from "../../domain/memory.ts";
import type { ScopeState } from "../state/scope-state.ts";

/** The chosen memories, and all that repeat or cite one of them, however indirectly. */
export function withDependants(state: ScopeState, isChosen: (memory: Memory) => boolean): Set<Memory> {
  const reached = new Set<Memory>();
  const dependants = new Map<string, Memory[]>();
  for (const memory of state.memories.values()) {
    if (isChosen(memory)) reached.add(memory);
    for (const id of sourcesOf(state, memory)) {
      const known = dependants.get(id);
      if (known) known.push(memory);
      else dependants.set(id, [memory]);
    }
  }
  for (const { id } of reached) for (const dependant of dependants.get(id) ?? []) reached.add(dependant);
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
