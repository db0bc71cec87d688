import type { Evidence } from "../../src/domain/evidence.ts";
import { type Memory, toCandidate } from "../../src/domain/memory.ts";
import { type PolicyInput, parsePolicy } from "../../src/domain/policy.ts";
import type { Proposal } from "../../src/domain/proposal.ts";
import { ScopeState } from "../../src/engine/state/scope-state.ts";
import { decide, overrule, reconsider } from "../../src/gate/gate.ts";
import { quantize } from "../../src/vectors/embedding.ts";

export const START = Date.UTC(2026, 2, 10);

type Extras = Partial<Evidence> & { as?: Partial<Proposal>; vector?: number[]; retires?: boolean };

/** The gate alone, with each message as one unit that is typed as the test says. */
export function gateScope(input: PolicyInput = {}, floor = 0) {
  const state = new ScopeState();
  const distrusted = new Set<string>();
  const context = {
    policy: parsePolicy(input),
    provenance: state.provenance,
    floor,
    evidence: (id: string) => state.ledger.evidence(id),
    memoriesOf: (id: string) => state.memoriesOf(id),
    distrusted,
    isDistrusted: ({ id }: { id: string }) => distrusted.has(id),
  };
  const store = (memory: Memory) => state.put(memory);
  let seq = 0;

  function say(channel: Evidence["channel"], content: string, { as, vector, retires, ...labels }: Extras = {}): Memory {
    seq += 1;
    const at = START + seq * 1000;
    const evidence = {
      id: `e${seq}`,
      seq,
      at,
      recordedAt: at,
      utcOffset: 0,
      session: "s1",
      channel,
      content,
      ...labels,
    };
    const proposal: Proposal = {
      span: { start: 0, end: content.length },
      kind: { document: "reference", agent: "fact" }[channel] ?? "episode",
      mood: "assertion",
      entities: [],
      dates: [],
      confidence: 1,
      rationale: "set by the test",
      ...as,
    };
    const candidate = { ...toCandidate(evidence, proposal, "test@1"), embedding: vector && quantize(vector) };
    const decision = decide(candidate, { ...context, wouldRetireUserStatement: () => retires ?? false });
    const memory = { ...candidate, decision, links: [] };
    store(memory);
    reconsider(memory, context).forEach(store);
    return memory;
  }

  return {
    say,
    context,
    /** A model's write that cites whole memories. */
    cite: (content: string, sources: Memory[], extras: Extras = {}) => {
      const cites = sources.map(({ evidence, span }) => ({ evidence: evidence.id, span }));
      return say("agent", content, { authored: { proposer: "model@1", cites }, ...extras });
    },
    review: (memory: Memory, by: Parameters<typeof overrule>[1]) =>
      store({ ...memory, decision: overrule(memory.decision, by) }),
    now: (memory: Memory) => state.memory(memory.id) as Memory,
  };
}

export function verdict({ decision }: Memory): string {
  return `${decision.outcome} ${decision.rule} ${decision.trust}`;
}
