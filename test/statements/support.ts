import type { Evidence } from "../../src/domain/evidence.ts";
import { type Memory, type Trust, toMemory } from "../../src/domain/memory.ts";
import { scopeOf } from "../../src/domain/scope.ts";
import { type LocalTime, parseTime } from "../../src/domain/time.ts";
import { Comparisons } from "../../src/engine/build/comparisons.ts";
import { candidatesOf } from "../../src/engine/build/derive.ts";
import { linkContext, linksFor } from "../../src/engine/build/linking.ts";
import type { Engine } from "../../src/engine/engine.ts";
import { ScopeState } from "../../src/engine/state/scope-state.ts";
import { proposeByRules } from "../../src/propose/rules.ts";

/** A Wednesday. */
export const NOW = "2024-06-12T10:00:00Z";

export function evidenceOf(content: string, at = NOW, more: Partial<Evidence> = {}): Evidence {
  return { id: "e", seq: 1, recordedAt: 0, channel: "user", content, ...(parseTime(at) as LocalTime), ...more };
}

export function propose(content: string, at = NOW, more: Partial<Evidence> = {}) {
  return proposeByRules(evidenceOf(content, at, more)).map((proposal) => ({
    ...proposal,
    text: content.slice(proposal.span.start, proposal.span.end),
  }));
}

/** The proposer, the plain comparer, the reviser and the timeline with no store and no gate: all but filler is promoted. */
export class Notebook {
  readonly #state = new ScopeState();
  #seq = 0;

  get timeline() {
    return this.#state.timeline;
  }

  async say(content: string, at: string, more: Partial<Evidence> = {}): Promise<Memory[]> {
    const state = this.#state;
    const evidence = evidenceOf(content, at, { id: `e${++this.#seq}`, seq: this.#seq, ...more });
    const decision = { outcome: "promoted", rule: "approved", trust: evidence.channel as Trust, policy: "1" } as const;
    const units = candidatesOf(evidence).filter(({ filler }) => !filler);
    const engine = { vectors: {} } as Engine;
    const compared = await new Comparisons(undefined, () => {}).attach(engine, scopeOf("t", "s"), state, units);
    return compared.map((unit) => {
      const memory = toMemory(unit, decision, linksFor(state, unit, decision, linkContext(state)));
      state.put(memory);
      return memory;
    });
  }

  validity(memory: Memory, asOf?: string) {
    return this.timeline.validity(memory, {
      now: Date.parse(NOW),
      asOf: asOf ? Date.parse(asOf) : undefined,
      admits: () => true,
    });
  }
}
