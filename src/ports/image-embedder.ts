export interface ImageEmbedder {
  /** Names the model and all else that shapes its vectors. Vectors under different ids are never compared. */
  readonly id: string;
  /** One vector for the bytes of an image file. */
  embed(image: Uint8Array): Promise<ArrayLike<number>>;
}
