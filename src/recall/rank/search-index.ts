import type { Memory } from "../../domain/memory.ts";
import { termsOf } from "../../domain/terms.ts";
import { VectorIndex } from "../../domain/vectors/vector-index.ts";
import { Dialogue, type Turn } from "./dialogue.ts";
import { KeywordIndex } from "./keyword-index.ts";
import { Speakers, type Voice, voiceOf } from "./speakers.ts";
import { TimeIndex } from "./time-index.ts";

/** One scope's promoted memories, arranged for search. A unit is a memory's position in the order of adding. */
export class SearchIndex {
  readonly memories: Memory[] = [];
  readonly dialogue = new Dialogue();
  readonly keywords = new KeywordIndex();
  readonly vectors = new VectorIndex();
  readonly speakers = new Speakers();
  readonly times = new TimeIndex();
  readonly unitVoices: Voice[] = [];
  readonly turnVoices: Voice[] = [];
  readonly #turns: Turn[] = [];

  get size(): number {
    return this.memories.length;
  }

  add(memory: Memory): void {
    const { evidence } = memory;
    const unit = this.memories.push(memory) - 1;
    const speaker = evidence.name ? this.speakers.add(evidence.name, unit) : undefined;
    const voice = voiceOf(speaker, evidence.channel);
    this.unitVoices.push(voice);
    let turn = this.dialogue.find(evidence);
    if (!turn) {
      turn = this.dialogue.add(evidence, speaker);
      this.turnVoices.push(voice);
      this.times.addMessage(evidence.at);
    }
    const before = turn.units.findLastIndex((other) => this.memory(other).span.start < memory.span.start);
    turn.units.splice(before + 1, 0, unit);
    this.#turns.push(turn);
    this.keywords.add(termsOf(memory.text), turn.id);
    this.vectors.add(memory.embedding);
    this.times.addMentions(unit, memory.dates);
  }

  memory(unit: number): Memory {
    return this.memories[unit] as Memory;
  }

  turnOf(unit: number): Turn {
    return this.#turns[unit] as Turn;
  }

  /** The promoted units of a memory's message, itself included, in order. The caller applies `admits`. */
  siblings(memory: Memory): readonly Memory[] {
    return this.#memoriesOf(this.dialogue.find(memory.evidence));
  }

  /** The promoted units of the message `offset` turns later in the same conversation. The caller applies `admits`. */
  neighbour(memory: Memory, offset: number): readonly Memory[] {
    const turn = this.dialogue.find(memory.evidence);
    return this.#memoriesOf(turn && this.dialogue.beside(turn, offset));
  }

  /** The units that hold a term, in ascending order. */
  unitsWith(term: string): readonly number[] {
    return this.keywords.postings(term).units;
  }

  /** How many messages hold a term. */
  frequency(term: string): number {
    return this.keywords.postings(term).messages;
  }

  /** How rare a term is among the scope's messages. */
  idf(term: string): number {
    return this.keywords.idf(term);
  }

  #memoriesOf(turn: Turn | undefined): Memory[] {
    return turn?.units.map((unit) => this.memory(unit)) ?? [];
  }
}
