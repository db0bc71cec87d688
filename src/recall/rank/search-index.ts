import type { Evidence } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import type { Postings } from "../../indexing/postings.ts";
import { type Lookup, memoriesAt, saidAt, TAG } from "../../ports/lookup.ts";
import { Dialogue } from "./dialogue.ts";
import { Speakers } from "./speakers.ts";

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.6;

/** A message with its searchable units, in the order of the text. */
export interface IndexedTurn {
  readonly evidence: Evidence;
  readonly units: readonly Memory[];
}

/** One scope's memories with some tag, as search sees them. Its statistics are its own, so no other scope's text can move a score. */
export class SearchIndex {
  readonly lookup: Lookup;
  readonly tag: number;
  readonly dialogue: Dialogue;
  readonly speakers: Speakers;

  private constructor(lookup: Lookup, units: Postings, tag: number) {
    this.lookup = lookup;
    this.tag = tag;
    this.dialogue = Dialogue.of(units, tag);
    const names = (): string[] =>
      memoriesAt(lookup, this.dialogue.speakers.values()).flatMap(({ evidence }) => evidence.name ?? []);
    this.speakers = lookup.memo(`speakers ${tag}`, () => new Speakers(names()));
  }

  static async open(lookup: Lookup, tag = TAG.searchable): Promise<SearchIndex> {
    const units = await lookup.read(() => lookup.list("unit"));
    return lookup.read(() => new SearchIndex(lookup, units, tag));
  }

  get size(): number {
    return this.dialogue.size;
  }

  get units(): Postings {
    return this.dialogue.units;
  }

  /** Whether the unit at a position of the list is of this index, and whether the query might admit it. */
  mayHold(at: number, mayAdmit?: Query["mayAdmit"]): boolean {
    const { units } = this;
    return (
      units.has(at, this.tag) &&
      (mayAdmit?.({ seq: units.seq(at), tags: units.column(at, 2), at: saidAt(units, at) }) ?? true)
    );
  }

  /** Where a message's units are in the list. */
  unitsAt(seq: number): number[] {
    const [first, found] = [this.dialogue.firstUnit(seq), [] as number[]];
    for (let at = first; at >= 0 && at < this.units.length && this.units.seq(at) === seq; at++)
      if (this.mayHold(at)) found.push(at);
    return found;
  }

  /** Whether the entry just before a message is a question of the assistant's. */
  followsQuestion(seq: number): boolean {
    return this.unitsAt(seq - 1).some((at) => this.units.has(at, TAG.asks));
  }

  turnAt(seq: number): IndexedTurn | undefined {
    if (this.dialogue.firstUnit(seq) < 0) return undefined;
    const turns = this.lookup.memo(`turns ${this.tag}`, () => new Map<number, IndexedTurn>());
    if (!turns.has(seq)) {
      const units = memoriesAt(
        this.lookup,
        this.unitsAt(seq).map((at) => this.units.place(at)),
      );
      if (units[0]) turns.set(seq, { evidence: units[0].evidence, units });
    }
    return turns.get(seq);
  }

  /** The searchable units of a memory's message, itself included. The caller applies `admits`. */
  siblings(memory: Memory): readonly Memory[] {
    return this.neighbour(memory, 0);
  }

  /** Those of the message `offset` turns later in the same conversation. */
  neighbour({ evidence }: Memory, offset: number): readonly Memory[] {
    return this.turnAt(this.dialogue.beside(evidence.seq, offset))?.units ?? [];
  }

  /** Calls back for each message that holds a term, with how many of its units do. */
  forEachHolder(term: string, found: (seq: number, count: number) => void): void {
    const list = this.lookup.list("term", term);
    for (let at = 0, count = 0; at < list.length; at++) {
      if (list.has(at, this.tag)) count++;
      if (count === 0 || (at + 1 < list.length && list.seq(at + 1) === list.seq(at))) continue;
      found(list.seq(at), count);
      count = 0;
    }
  }

  /** How many messages hold a term. */
  frequency(term: string): number {
    return this.lookup.memo(`frequency ${this.tag} ${term}`, () => {
      let messages = 0;
      this.forEachHolder(term, () => messages++);
      return messages;
    });
  }

  /** How rare a term is among the scope's messages. */
  idf(term: string): number {
    const { messages } = this.dialogue;
    const frequency = Math.min(messages, this.frequency(term));
    return Math.log(1 + (messages - frequency + 0.5) / (frequency + 0.5));
  }

  /** BM25's factor for a term in `count` units of a message of `length` terms: 1 for one, at the average length. */
  saturate(count: number, length: number): number {
    const relativeLength = (length * this.dialogue.messages) / (this.dialogue.terms || 1);
    return (count * (SATURATION + 1)) / (count + SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength));
  }

  /** BM25 for every message, by its position. Each term's weight includes its idf. */
  score(terms: readonly { readonly term: string; readonly weight: number }[]): Float32Array {
    const scores = new Float32Array(this.dialogue.end);
    for (const { term, weight } of terms) {
      this.forEachHolder(term, (seq, count) => {
        scores[seq] = (scores[seq] as number) + weight * this.saturate(count, this.dialogue.lengthOf(seq));
      });
    }
    return scores;
  }
}
