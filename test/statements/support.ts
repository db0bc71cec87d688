import { type Embedding, quantize } from "../../src/domain/embedding.ts";
import type { Evidence } from "../../src/domain/evidence.ts";
import { type Memory, type Trust, toCandidate } from "../../src/domain/memory.ts";
import { type LocalTime, parseTime } from "../../src/domain/time.ts";
import type { Embedder } from "../../src/ports/embedder.ts";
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

export interface Vectors {
  readonly embedder: string;
  readonly byText: ReadonlyMap<string, Embedding>;
}

/** The vectors of every unit of some messages. */
export async function vectorsFor(messages: readonly string[], embedder: Embedder): Promise<Vectors> {
  const texts = [...new Set(messages.flatMap((message) => propose(message).map(({ text }) => text)))];
  const vectors = await embedder.embed(texts, "passage");
  return { embedder: embedder.id, byText: new Map(texts.map((text, i) => [text, quantize(vectors[i] ?? [])])) };
}

/** The proposer, the reviser and the timeline with no store and no gate: all but filler is promoted. */
export class Notebook {
  readonly reviser = new Reviser();
  readonly timeline = new Timeline();
  readonly #vectors?: Vectors;
  #seq = 0;

  constructor(vectors?: Vectors) {
    this.#vectors = vectors;
  }

  say(content: string, at: string, more: Partial<Evidence> = {}): Memory[] {
    const evidence = evidenceOf(content, at, { id: `e${++this.#seq}`, seq: this.#seq, ...more });
    const trust = evidence.channel as Trust;
    return proposeByRules(evidence)
      .filter(({ filler }) => !filler)
      .map((proposal) => {
        const unit = toCandidate(evidence, proposal, RULE_PROPOSER);
        const candidate = { ...unit, embedding: this.#vectors?.byText.get(unit.text) };
        const links = this.reviser.linksFor(candidate, trust, this.#vectors?.embedder);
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
export function outcomeOf(
  earlier: string,
  later: string,
  order: "in order" | "reversed" = "in order",
  vectors?: Vectors,
) {
  const notebook = new Notebook(vectors);
  const sayLater = () => notebook.say(later, "2024-06-10T11:00:00Z");
  if (order === "reversed") sayLater();
  const [memory] = notebook.say(earlier, "2024-06-10T09:00:00Z");
  if (order === "in order") sayLater();
  const { status, occurrences } = notebook.standing(memory as Memory);
  return status === "current" && occurrences.length > 1 ? "repeated" : status;
}
