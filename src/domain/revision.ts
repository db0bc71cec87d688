import { byTimeSaid } from "./evidence.ts";
import type { Candidate } from "./memory.ts";

export const RELATIONS = ["unrelated", "repeats", "replaces", "conflicts"] as const;
export type Relation = (typeof RELATIONS)[number];

/** How a later statement stands to an earlier one. */
export interface Comparison {
  readonly relation: Relation;
  /** From 0 to 1: how likely that relation is. */
  readonly probability: number;
  /** The earlier statement is a limit of health or safety. */
  readonly safety?: true;
  /** The later one means nothing alone, as in "Sorry, I meant 45". */
  readonly elliptical?: true;
  /** The later one seems to tell of some change, if not of this one, so that more pairs are worth comparing. */
  readonly news?: true;
}

/** A comparison of two memories, as it is kept. It quotes neither. */
export interface PairVerdict extends Omit<Comparison, "news"> {
  readonly older: string;
  readonly newer: string;
  /** The comparer's name and version. */
  readonly model: string;
  /** Ids of the other memories that were read along with the newer one. */
  readonly context?: readonly string[];
}

/** The reason on a link from words such as "Actually, it's Thursday", which mean little without what they correct. */
export const BARE_CORRECTION = "a correction of what was just said";

export function isChange({ relation }: Pick<Comparison, "relation">): boolean {
  return relation === "replaces" || relation === "conflicts";
}

/** The id of the sentence after a piece of news, if the two were read together: "scrap japan. doing denmark instead". */
export function sequelOf({ id, evidence, span, verdicts = [] }: Candidate): string | undefined {
  const context = verdicts.flatMap((verdict) => (verdict.newer === id && isChange(verdict) && verdict.context) || []);
  return context.find((other) => other.startsWith(`${evidence.id}.`) && Number(other.split(".")[1]) > span.start);
}

/** The end of a link or a verdict that is not the given memory. */
export function otherEnd({ older, newer }: Pick<PairVerdict, "older" | "newer">, id: string): string {
  return newer === id ? older : newer;
}

/** Orders units by when they were said, and within a message by their place. */
export function inOrderSaid(a: Candidate, b: Candidate): number {
  return byTimeSaid(a.evidence, b.evidence) || a.span.start - b.span.start;
}

/** Orders units by their place on the ledger. */
export function inOrderStored(a: Candidate, b: Candidate): number {
  return a.evidence.seq - b.evidence.seq || a.span.start - b.span.start;
}
