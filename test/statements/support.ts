import type { Evidence } from "../../src/domain/evidence.ts";
import { type Memory, type Trust, toCandidate } from "../../src/domain/memory.ts";
import { type LocalTime, parseTime } from "../../src/domain/time.ts";
import { proposeByRules, RULE_PROPOSER } from "../../src/propose/rules.ts";
import { Timeline } from "../../src/recall/arbitrate/timeline.ts";
import { Reviser } from "../../src/revise/reviser.ts";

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

/** The proposer, the reviser and the timeline with no store and no gate: all but filler is promoted. */
export class Notebook {
  readonly reviser = new Reviser();
  readonly timeline = new Timeline();
  #seq = 0;

  say(content: string, at: string, more: Partial<Evidence> = {}): Memory[] {
    const evidence = evidenceOf(content, at, { id: `e${++this.#seq}`, seq: this.#seq, ...more });
    const trust = evidence.channel as Trust;
    return proposeByRules(evidence)
      .filter(({ filler }) => !filler)
      .map((proposal) => {
        const candidate = toCandidate(evidence, proposal, RULE_PROPOSER);
        const links = this.reviser.linksFor(candidate, trust);
        const memory: Memory = {
          ...candidate,
          links,
          decision: { outcome: "promoted", rule: "test", trust, policy: "1" },
        };
        this.reviser.add(memory);
        this.timeline.add(memory);
        return memory;
      });
  }

  standing(memory: Memory, asOf?: string) {
    return this.timeline.standing(memory, {
      now: Date.parse(NOW),
      asOf: asOf ? Date.parse(asOf) : undefined,
      admits: () => true,
    });
  }
}

/** What becomes of an earlier message once a later one is known, when they arrive in the given order. */
export function outcomeOf(earlier: string, later: string, order: "in order" | "reversed" = "in order") {
  const notebook = new Notebook();
  const sayLater = () => notebook.say(later, "2024-06-10T11:00:00Z");
  if (order === "reversed") sayLater();
  const [memory] = notebook.say(earlier, "2024-06-10T09:00:00Z");
  if (order === "in order") sayLater();
  const { status, occurrences } = notebook.standing(memory as Memory);
  return status === "current" && occurrences.length > 1 ? "repeated" : status;
}
