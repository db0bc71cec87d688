import type { Evidence } from "../../domain/evidence.ts";
import { type Instant, MINUTE } from "../../domain/time.ts";
import type { Place, Postings } from "../../indexing/postings.ts";
import { speakerOf, type Voice } from "../../indexing/voice.ts";
import { COLUMN, saidAt, TAG } from "../../ports/lookup.ts";

/** Messages that name no session are one conversation while voices take turns, until there is a pause this long. */
export const LONGEST_PAUSE = 30 * MINUTE;

/** What is kept for each message. A conversation is named by the position of its first message to be stored. */
const FIELDS = { firstUnit: 0, length: 1, conversation: 2, previous: 3, next: 4 };
const WIDTH = 5;

const dialogues = new WeakMap<Postings, Map<number, Dialogue>>();

/**
 * Who said what after what, read from the list of units with no message fetched. A message goes by its position on the ledger, and
 * 0 stands for none. Messages may have been stored in any order.
 */
export class Dialogue {
  readonly units: Postings;
  /** How many units, messages and terms there are. */
  size = 0;
  messages = 0;
  terms = 0;
  /** The sets of tags and the voices that occur. They spare scanning for what is not there. */
  readonly tags = new Set<number>();
  readonly voices = new Set<Voice>();
  /** The first unit of each named speaker. */
  readonly speakers = new Map<number, Place>();
  readonly #rewrites: number;
  readonly #lastBySession = new Map<number, number>();
  /** The conversations that are yet to be put in order, each with its last message. */
  readonly #unordered = new Map<number, number>();
  #table = new Int32Array(0);
  #read = 0;

  private constructor(units: Postings) {
    this.units = units;
    this.#rewrites = units.rewrites;
  }

  /**
   * The dialogue of the units with a tag. It is cached with their list, and updated from what has been appended since.
   */
  static of(units: Postings, tag: number): Dialogue {
    const byTag = dialogues.get(units) ?? new Map<number, Dialogue>();
    const known = byTag.get(tag);
    const dialogue = known && known.#rewrites === units.rewrites ? known : new Dialogue(units);
    dialogues.set(units, byTag.set(tag, dialogue));
    for (; dialogue.#read < units.length; dialogue.#read++)
      if (units.has(dialogue.#read, tag)) dialogue.#add(dialogue.#read);
    for (const [conversation, last] of dialogue.#unordered) dialogue.#order(conversation, last);
    return dialogue;
  }

  /** One more than the last position. */
  get end(): number {
    return this.units.length > 0 ? this.units.seq(this.units.length - 1) + 1 : 0;
  }

  /** Where a message's first unit is in the list, or -1 if it has none. */
  firstUnit(seq: number): number {
    return this.#get(seq, FIELDS.firstUnit) - 1;
  }

  /** In terms. */
  lengthOf(seq: number): number {
    return this.#get(seq, FIELDS.length);
  }

  conversationOf(seq: number): number {
    return this.#get(seq, FIELDS.conversation);
  }

  voiceOf(seq: number): Voice {
    return this.units.column(this.firstUnit(seq), COLUMN.voice);
  }

  timeOf(seq: number): Instant {
    return saidAt(this.units, this.firstUnit(seq));
  }

  /** The message that was said `offset` turns later in the same conversation. */
  beside(seq: number, offset: number): number {
    let other = seq;
    for (let step = 0; step < Math.abs(offset); step++)
      other = this.#get(other, offset < 0 ? FIELDS.previous : FIELDS.next);
    return other;
  }

  #get(seq: number, field: number): number {
    return this.#table[seq * WIDTH + field] ?? 0;
  }

  #set(seq: number, field: number, value: number): void {
    if (seq > 0) this.#table[seq * WIDTH + field] = value;
  }

  #add(at: number): void {
    const { units } = this;
    const [seq, length] = [units.seq(at), units.column(at, COLUMN.length)];
    if (seq * WIDTH >= this.#table.length) {
      const grown = new Int32Array(Math.ceil(this.end * 1.125) * WIDTH);
      grown.set(this.#table);
      this.#table = grown;
    }
    this.size += 1;
    this.tags.add(units.column(at, 2));
    this.terms += length;
    this.#set(seq, FIELDS.length, this.lengthOf(seq) + length);
    if (this.firstUnit(seq) >= 0) return;
    this.messages += 1;
    this.#set(seq, FIELDS.firstUnit, at + 1);
    this.voices.add(this.voiceOf(seq));
    const speaker = speakerOf(this.voiceOf(seq));
    if (speaker !== 0 && !this.speakers.has(speaker)) this.speakers.set(speaker, units.place(at));
    // What a model wrote from other messages was not said, and must not come between a question and its answer.
    this.#join(seq, units.has(at, TAG.writtenUp) ? 0 : this.#lastBefore(seq, units.column(at, COLUMN.session)));
  }

  #lastBefore(seq: number, session: number): number {
    const last = this.#lastBySession.get(session) ?? 0;
    this.#lastBySession.set(session, seq);
    if (session !== 0 || last === 0) return last;
    const replies =
      this.voiceOf(last) !== this.voiceOf(seq) && Math.abs(this.timeOf(seq) - this.timeOf(last)) < LONGEST_PAUSE;
    return replies ? last : 0;
  }

  #join(seq: number, member: number): void {
    let last = member;
    while (this.beside(last, 1) !== 0) last = this.beside(last, 1);
    const conversation = this.conversationOf(last) || seq;
    this.#set(seq, FIELDS.conversation, conversation);
    this.#link(last, seq);
    if (this.#unordered.has(conversation) || (last !== 0 && this.timeOf(last) > this.timeOf(seq)))
      this.#unordered.set(conversation, seq);
  }

  #link(earlier: number, later: number): void {
    this.#set(earlier, FIELDS.next, later);
    this.#set(later, FIELDS.previous, earlier);
  }

  #order(conversation: number, last: number): void {
    const seqs: number[] = [];
    for (let seq = last; seq !== 0; seq = this.beside(seq, -1)) seqs.push(seq);
    seqs.sort((a, b) => this.timeOf(a) - this.timeOf(b) || a - b);
    for (let at = 0; at <= seqs.length; at++) this.#link(seqs[at - 1] ?? 0, seqs[at] ?? 0);
    this.#unordered.delete(conversation);
  }
}

export function isSameVoice(a: Evidence, b: Evidence): boolean {
  return a.name === b.name && a.channel === b.channel;
}
