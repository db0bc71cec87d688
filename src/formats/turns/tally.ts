/** Counts digests in 12 bytes a slot. A Map of strings would take most of a gigabyte for a large file's messages. */
export class DigestCounter {
  #keys = new Float64Array(256);
  #counts = new Uint32Array(256);
  #size = 0;

  /** Counts a hexadecimal digest, and says how often it had been counted before. */
  add(digest: string): number {
    const key = Number.parseInt(digest.slice(0, 13), 16);
    const slot = this.#slotOf(key);
    const before = this.#counts[slot] ?? 0;
    this.#keys[slot] = key;
    this.#counts[slot] = before + 1;
    if (before === 0 && ++this.#size > this.#keys.length * 0.75) this.#grow();
    return before;
  }

  #slotOf(key: number): number {
    const mask = this.#keys.length - 1;
    let slot = key & mask;
    while (this.#counts[slot] !== 0 && this.#keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  #grow(): void {
    const [keys, counts] = [this.#keys, this.#counts];
    this.#keys = new Float64Array(keys.length * 2);
    this.#counts = new Uint32Array(keys.length * 2);
    counts.forEach((count, old) => {
      if (count === 0) return;
      const key = keys[old] ?? 0;
      const slot = this.#slotOf(key);
      this.#keys[slot] = key;
      this.#counts[slot] = count;
    });
  }
}
