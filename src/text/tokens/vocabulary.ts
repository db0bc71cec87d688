/**
 * A byte-pair vocabulary as a hash table that is used just as it lies in its file. Tokenizer libraries build theirs at
 * every start, which takes longer than loading the embedding model. The file holds, as little-endian 32-bit words, the
 * number of tokens and of slots, where each token starts, and the slots; then the tokens' bytes, in order of rank.
 */
export class Vocabulary {
  readonly #starts: Int32Array;
  /** A token's rank plus one, or 0 where the slot is free. */
  readonly #slots: Int32Array;
  readonly #bytes: Uint8Array;

  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    const [tokens = 0, slots = 0] = new Int32Array(buffer, byteOffset, 2);
    const words = new Int32Array(buffer, byteOffset, 2 + tokens + 1 + slots);
    this.#starts = words.subarray(2, 2 + tokens + 1);
    this.#slots = words.subarray(2 + tokens + 1);
    this.#bytes = new Uint8Array(buffer, byteOffset + words.byteLength, byteLength - words.byteLength);
  }

  /** The rank of the token that these bytes spell, or Infinity if they spell none. */
  rankOf(text: Uint8Array, from: number, to: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = hash(text, from, to) & mask; ; slot = (slot + 1) & mask) {
      const rank = (this.#slots[slot] as number) - 1;
      if (rank < 0) return Infinity;
      if (this.#spells(rank, text, from, to)) return rank;
    }
  }

  #spells(rank: number, text: Uint8Array, from: number, to: number): boolean {
    const shift = (this.#starts[rank] as number) - from;
    if (this.#starts[rank + 1] !== to + shift) return false;
    for (let at = from; at < to; at++) if (text[at] !== this.#bytes[at + shift]) return false;
    return true;
  }
}

/** The file for some tokens, given in order of rank. */
export function packVocabulary(tokens: readonly Uint8Array[]): Uint8Array {
  const starts = new Int32Array(tokens.length + 1);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * tokens.length)));
  for (const [rank, token] of tokens.entries()) {
    starts[rank + 1] = (starts[rank] as number) + token.length;
    let slot = hash(token, 0, token.length) & (slots.length - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = rank + 1;
  }
  const words = [Int32Array.of(tokens.length, slots.length), starts, slots];
  return Buffer.concat([...words.map(({ buffer }) => new Uint8Array(buffer)), ...tokens]);
}

/** FNV-1a. */
function hash(text: Uint8Array, from: number, to: number): number {
  let value = 0x811c9dc5;
  for (let at = from; at < to; at++) value = Math.imul(value ^ (text[at] as number), 0x01000193);
  return value;
}
