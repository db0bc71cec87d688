export interface Embedder {
  /** Names the model and all else that shapes its vectors. Vectors under different ids are never mixed. */
  readonly id: string;
  /** One vector for each text, in order. Rejects with MODEL_UNAVAILABLE when the model cannot be had for now. */
  embed(texts: readonly string[], purpose: "query" | "passage"): Promise<readonly ArrayLike<number>[]>;
}
