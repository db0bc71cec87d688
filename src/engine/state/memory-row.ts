import type { Evidence } from "../../domain/evidence.ts";
import { type Decision, type Link, type Memory, toCandidate } from "../../domain/memory.ts";
import type { Proposal } from "../../domain/proposal.ts";
import type { MemoryRow } from "../../ports/store.ts";

type Lists = Pick<Memory, "entities" | "dates" | "links">;

/** What a row holds beside its columns. Empty lists are left out, as most are. */
interface Detail extends Omit<Proposal, "span" | keyof Lists>, Partial<Lists> {
  readonly end: number;
  readonly proposer: string;
  readonly decision: Omit<Decision, "outcome">;
}

const NONE: readonly never[] = Object.freeze([]);

function unlessEmpty<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}

export function toRow(memory: Memory): MemoryRow {
  const { id: _id, text: _text, evidence, span, embedding, entities, dates, links, ...rest } = memory;
  const { outcome, ...decision } = memory.decision;
  const detail: Detail = {
    ...rest,
    decision,
    end: span.end,
    entities: unlessEmpty(entities),
    dates: unlessEmpty(dates),
    links: unlessEmpty<Link>(links),
  };
  return { seq: evidence.seq, start: span.start, outcome, detail: JSON.stringify(detail), embedding };
}

export function fromRow({ start, outcome, detail, embedding }: MemoryRow, evidence: Evidence): Memory {
  const {
    end,
    proposer,
    decision,
    entities = NONE,
    dates = NONE,
    links = NONE,
    ...rest
  } = JSON.parse(detail) as Detail;
  const candidate = toCandidate(evidence, { ...rest, span: { start, end }, entities, dates }, proposer);
  return { ...candidate, embedding, decision: { ...decision, outcome }, links };
}
