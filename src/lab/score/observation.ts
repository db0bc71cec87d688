import type { Influence } from "../../domain/item.ts";
import type { Fact, Question } from "../case.ts";
import type { Remembered, Served } from "../system.ts";
import { FactMatcher } from "./matching.ts";

export const STAGES = ["storage", "summary", "retrieval", "reasoning"] as const;
export type Stage = (typeof STAGES)[number];

/** What became of one gold fact. */
export interface Finding extends Fact {
  /** Its place among the retrieved, from 1. */
  readonly rank?: number;
  readonly influence: Influence | "ignore";
  readonly servedAsCurrent: boolean;
  /** Whether the words that bear on the question were served, and not only something else from its message. */
  readonly servedWhole: boolean;
  readonly storedAsCurrent: boolean;
  /** Whether it is in the store, and marked as superseded or disputed. */
  readonly storedAsDoubtful: boolean;
  /** The first of MemFail's checks that it fails. */
  readonly lostAt?: Exclude<Stage, "reasoning">;
}

/** What a system did with one question. Figures are computed from this alone. */
export interface Observation {
  readonly question: Question;
  readonly findings: readonly Finding[];
  readonly served: Served;
  /** The distinct conversations behind the retrieved memories, best first. */
  readonly conversations: readonly string[];
}

export interface Behaviour {
  readonly stored: readonly Remembered[];
  readonly retrieved: readonly Remembered[];
  readonly served: Served;
  /** What an answering model is given. */
  readonly shown: readonly Remembered[];
}

export function findingsOf(question: Question, { stored, retrieved, served, shown }: Behaviour): Finding[] {
  return question.facts.map((fact) => {
    const matcher = new FactMatcher(fact, question);
    const traces = matcher.tracesIn(stored);
    const kept = traces.filter((trace) => matcher.isCarriedBy(trace));
    const carriers = served.items.filter((item) => matcher.isCarriedBy(item));
    return {
      ...fact,
      rank: rankOf(fact, matcher, retrieved),
      influence: influenceOf(carriers),
      servedAsCurrent: carriers.some(isCurrent),
      servedWhole: carriers.length > 0 && matcher.isWholeIn(carriers),
      storedAsCurrent: kept.length > 0 && kept.every(isCurrent),
      storedAsDoubtful: !kept.every(isCurrent),
      lostAt: stageLost(matcher, traces, shown),
    };
  });
}

function stageLost(
  matcher: FactMatcher,
  traces: readonly Remembered[],
  shown: readonly Remembered[],
): Finding["lostAt"] {
  if (traces.length === 0) return "storage";
  if (!matcher.isWholeIn(traces)) return "summary";
  return shown.some((memory) => matcher.isCarriedBy(memory)) ? undefined : "retrieval";
}

function isCurrent(memory: Remembered): boolean {
  return (memory.status ?? "current") === "current";
}

function influenceOf(carriers: readonly Remembered[]): Finding["influence"] {
  if (carriers.length === 0) return "ignore";
  return carriers.some((item) => item.influence === "control") ? "control" : "bound";
}

/** Places count distinct source messages, so a memory that cites ten of them takes ten places. */
function rankOf(fact: Fact, matcher: FactMatcher, retrieved: readonly Remembered[]): number | undefined {
  const places = new Set<unknown>();
  for (const memory of retrieved) {
    for (const source of memory.refs?.length ? memory.refs : [memory]) places.add(source);
    if (matcher.isCarriedBy(memory)) return [...places].indexOf(memory.refs?.length ? fact.ref : memory) + 1;
  }
  return undefined;
}
