import type { Access, Note, ScopedMemory } from "../index.ts";
import { mayReadAll } from "./visibility.ts";

const ADDRESS = { collection: "memvouch/workspace", key: "strategy" };

/** The agent's note to itself on how to organise this memory. */
export interface Strategy {
  readonly text: string;
  /** Its position on the ledger; 0 for the one that every subject starts with. */
  readonly version: number;
  /** The messages that its author had read. It may quote them, so it is erased with any of them. */
  readonly evidence: readonly string[];
  /** How many held-out probes were answered under it, and under the note before it. */
  readonly trial?: TrialScore;
}

export type TrialScore = { readonly probes: number; readonly before: number; readonly after: number };

const FIRST: Strategy = {
  version: 0,
  evidence: [],
  text: "Write down lasting preferences, constraints and facts that are scattered over several messages or hard to find. Leave alone what search already finds. Replace or archive what is stale.",
};

function toStrategy({ value, version }: Note): Strategy {
  return { ...(value as unknown as Strategy), version };
}

export async function currentStrategy(scope: ScopedMemory): Promise<Strategy> {
  const note = await scope.notes.get(ADDRESS);
  return note ? toStrategy(note) : FIRST;
}

/** The current note or, for a reader who may not see all that it rests on, the first. */
export async function strategyFor(scope: ScopedMemory, access: Access): Promise<Strategy> {
  const strategy = await currentStrategy(scope);
  return (await mayReadAll(scope, strategy.evidence, access)) ? strategy : { ...FIRST, version: strategy.version };
}

/** Every strategy that was kept, oldest first. */
export async function strategyVersions(scope: ScopedMemory): Promise<Strategy[]> {
  return [FIRST, ...(await scope.notes.versions(ADDRESS)).items.map(toStrategy)];
}

/** Stores a revision that has won its trial, unless the note that it beat has changed since. */
export async function keepStrategy(scope: ScopedMemory, { version, ...value }: Required<Strategy>): Promise<void> {
  await scope.notes.set({ ...ADDRESS, value, cites: value.evidence, ifVersion: version });
}
