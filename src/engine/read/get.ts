import { z } from "zod";
import type { Evidence } from "../../domain/evidence.ts";
import { nameSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import { otherEnd, type PairVerdict } from "../../domain/revision.ts";
import type { Scope } from "../../domain/scope.ts";
import { toIso } from "../../domain/time.ts";
import type { Viewpoint } from "../../recall/arbitrate/timeline.ts";
import { conflictsOf } from "../build/linking.ts";
import type { Engine } from "../engine.ts";
import { isPromoted } from "../state/filing.ts";
import { notFound } from "./find.ts";
import { type ListedMemory, toListed, validities, validityOf } from "./listing.ts";
import { accessSchema, contentWithout, openReader, type ScopeView, withheldIn } from "./reader.ts";

export const getOptionsSchema = z.strictObject(accessSchema.shape);
export type GetOptions = z.input<typeof getOptionsSchema>;

export interface MemoryDetail extends ListedMemory {
  /** Ids of the memories that it cites or repeats. */
  readonly derivesFrom: string[];
  readonly confidence: number;
  /** Why the proposer read it so. */
  readonly rationale: string;
  /** The whole text of each source, and of what it cites. Parts that the caller may not see are blank. */
  readonly evidence: readonly { readonly id: string; readonly content: string }[];
  /** What it is in dispute with or, while it is held, what approving it would displace. */
  readonly conflicts: readonly ListedMemory[];
  /** What a comparer found when it arrived, and which comparer that was. */
  readonly verdicts: readonly PairVerdict[];
  readonly reviews: readonly { verdict: "approved" | "rejected"; reviewer: string; note?: string; at: string }[];
}

interface MemoryInView extends ScopeView {
  readonly memory: Memory;
  readonly view: Viewpoint;
}

/** Looks at a memory, if it is there and the caller may see it. */
async function lookUp<T>(
  engine: Engine,
  scope: Scope,
  id: string,
  options: GetOptions,
  look: (found: MemoryInView) => T,
): Promise<T | undefined> {
  const now = engine.now();
  const reader = await openReader(engine, scope, parseInput(getOptionsSchema, options, "options"));
  const view = { now, admits: (memory: Memory): boolean => reader.refusal(memory) === undefined };
  return reader.state.read(() => {
    const memory = reader.state.memory(parseInput(nameSchema, id, "id"));
    return memory && view.admits(memory) ? look({ ...reader, memory, view }) : undefined;
  });
}

export function get(
  engine: Engine,
  scope: Scope,
  id: string,
  options: GetOptions = {},
): Promise<MemoryDetail | undefined> {
  return lookUp(engine, scope, id, options, (found) => detailOf(found, options));
}

function detailOf(found: MemoryInView, options: GetOptions): MemoryDetail {
  const { state, memory, view } = found;
  const validity = validityOf(state, memory, view);
  const { authored } = memory.evidence;
  const evidenceIds = [
    ...validity.occurrences.map(({ evidence }) => evidence.id),
    ...(authored?.cites ?? []).map(({ evidence }) => evidence),
  ];
  const conflicts = memory.decision.outcome === "held" ? conflictsOf(state, memory) : validity.disputedBy;
  const hiddenIn = (evidence: Evidence): Memory[] => [
    ...withheldIn(found, evidence),
    // What the gate kept from an agent must not reach it as the surroundings of what it let through.
    ...(options.actor?.role === "agent" ? state.memoriesOf(evidence.id).filter((unit) => !isPromoted(unit)) : []),
  ];
  return {
    ...toListed(state, memory, validity),
    derivesFrom: [...(memory.decision.derivesFrom ?? [])],
    confidence: memory.confidence,
    rationale: authored?.rationale ?? memory.rationale,
    evidence: [...new Set(evidenceIds)]
      .flatMap((evidenceId) => state.ledger.evidence(evidenceId) ?? [])
      .map((evidence) => ({ id: evidence.id, content: contentWithout(evidence, hiddenIn(evidence)) })),
    conflicts: conflicts
      .filter(view.admits)
      .map((other) => toListed(state, other, validityOf(state, other, view)))
      .filter(({ status }) => status !== "superseded"),
    verdicts: structuredClone(memory.verdicts ?? []).filter((verdict) => {
      const other = state.memory(otherEnd(verdict, memory.id));
      return other && view.admits(other);
    }),
    reviews: state.ledger.reviewsOf(memory.id).map(({ payload: { verdict, reviewer, note }, recordedAt }) => ({
      verdict,
      reviewer,
      note,
      at: toIso(recordedAt),
    })),
  };
}

/** Every version of what a memory states, oldest first. */
export async function history(
  engine: Engine,
  scope: Scope,
  id: string,
  options: GetOptions = {},
): Promise<{ items: ListedMemory[] }> {
  const items = await lookUp(engine, scope, id, options, versionsOf);
  if (!items) throw notFound("memory", id);
  return { items };
}

function versionsOf({ state, memory, view }: MemoryInView): ListedMemory[] {
  const versions = isPromoted(memory) ? state.timeline.versions(memory, view) : [memory];
  const validityOfFirst = validities(state, view);
  return versions.flatMap((version) => {
    const validity = validityOfFirst(version);
    return validity.occurrences[0] === version ? toListed(state, version, validity) : [];
  });
}
