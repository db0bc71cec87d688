import type { Comparison } from "../domain/revision.ts";

export interface Statement {
  readonly text: string;
  /** The assistant's question, if the text is a short reply to one. */
  readonly question?: string;
}

/** Two things that one person said, in the order in which they held. */
export interface StatementPair {
  readonly earlier: Statement;
  readonly later: Statement;
}

/** Says how a later statement stands to an earlier one. What follows from that is for policy to decide. */
export interface Comparer {
  /** Names the model and its version. It is recorded with each verdict. */
  readonly id: string;
  /** One comparison for each pair, in order. Rejects with MODEL_UNAVAILABLE when the model cannot be had for now. */
  compare(pairs: readonly StatementPair[]): Promise<readonly Comparison[]>;
}
