export interface Reranker {
  readonly id: string;
  /** How well each passage answers the query, as a logit: above 0 is more likely than not. */
  score(query: string, passages: readonly string[]): Promise<readonly number[]>;
}
