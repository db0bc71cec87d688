import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { Memo } from "../../ports/lookup.ts";
import { termsIn } from "../../text/terms/terms.ts";
import { isSameVoice } from "./dialogue.ts";
import { Meaning } from "./meaning.ts";
import type { SearchRequest } from "./request.ts";
import type { IndexedTurn, SearchIndex } from "./search-index.ts";
import type { Speaker } from "./speakers.ts";

/** What coverage counts for beside similarity, when the two are summed into one relevance. */
const KEYWORD_SHARE = 0.5;
/** The similarity that a unit with no vector is taken to have, at full coverage. */
const ASSUMED_SIMILARITY = 0.6;

/** The typical cosine between two units of one message, which gives the length of their vectors' sum. */
const UNIT_LIKENESS = 0.4;

/** How a message matches a query by itself. Only the units that the caller may see have any part in it. */
export interface Match {
  readonly turn: IndexedTurn;
  readonly speaker: Speaker | undefined;
  /** Never empty. */
  readonly units: readonly Memory[];
  readonly best: Memory;
  /** That of the best unit. */
  readonly relevance: number;
  /** A bit for each of the request's terms that it holds. */
  readonly terms: number;
  readonly length: number;
  /** BM25, where 1 is every term once in a message of average length. */
  readonly keywords: number;
  /** That of its nearest unit, and an estimate for all of its text at once. */
  readonly similarity: number;
  readonly wholeSimilarity: number;
}

/** Compares one query with units and messages, each at most once. */
export class Matcher {
  readonly index: SearchIndex;
  readonly request: SearchRequest;
  readonly meaning: Meaning | undefined;
  readonly query: Query;
  readonly #bits: ReadonlyMap<string, number>;
  /** For each message, the request's terms that the index has for it, whoever may see them. */
  readonly #indexed: Int32Array;
  readonly #terms = new Map<Memory, number>();
  readonly #admitted: Memo<Memory, boolean>;
  readonly #matches: Memo<number, Match | null>;

  private constructor(index: SearchIndex, query: Query, request: SearchRequest, meaning: Meaning | undefined) {
    this.index = index;
    this.query = query;
    this.request = request;
    this.meaning = meaning;
    this.#admitted = new Memo(index.lookup);
    this.#matches = new Memo(index.lookup);
    this.#bits = new Map(request.terms.map(({ term }, bit) => [term, 1 << bit]));
    const indexed = new Int32Array(index.dialogue.end);
    for (const [term, bit] of this.#bits) {
      index.forEachHolder(term, (seq) => {
        indexed[seq] = (indexed[seq] as number) | bit;
      });
    }
    this.#indexed = indexed;
  }

  static async open(index: SearchIndex, query: Query, request: SearchRequest): Promise<Matcher> {
    const speaker = request.speakers.length === 1 ? request.speakers[0] : undefined;
    const meaning = query.embedding && (await Meaning.of(query.embedding, index, speaker));
    return index.lookup.read(() => new Matcher(index, query, request, meaning));
  }

  admits(unit: Memory): boolean {
    return this.#admitted.get(unit, () => this.query.admits(unit));
  }

  isByExpectedSpeaker({ evidence }: IndexedTurn): boolean {
    return this.request.expects(this.index.dialogue.voiceOf(evidence.seq));
  }

  termsIn(unit: Memory): number {
    if (!this.#indexed[unit.evidence.seq]) return 0;
    const terms = this.#terms.get(unit) ?? termsIn(unit).reduce((bits, term) => bits | (this.#bits.get(term) ?? 0), 0);
    this.#terms.set(unit, terms);
    return terms;
  }

  /** The share of the query that some of its terms make up. */
  coverage(terms: number): number {
    let share = 0;
    for (let rest = terms; rest !== 0; rest &= rest - 1) share += this.request.terms[lowestBit(rest)]?.weight ?? 0;
    return share;
  }

  similarity(unit: Memory): number {
    return this.meaning?.similarity(unit) ?? ASSUMED_SIMILARITY * Math.sqrt(this.coverage(this.termsIn(unit)));
  }

  relevance(unit: Memory): number {
    return this.similarity(unit) + KEYWORD_SHARE * this.coverage(this.termsIn(unit));
  }

  /** Undefined when there is no such turn, or the caller may see none of it. */
  match(seq: number): Match | undefined {
    const compare = (): Match | null => {
      const turn = this.index.turnAt(seq);
      const units = turn?.units.filter((unit) => this.admits(unit)) ?? [];
      return turn && units.length > 0 ? this.#compare(turn, units) : null;
    };
    return this.#matches.get(seq, compare) ?? undefined;
  }

  /** Some of the request's terms, and those in what the caller may see of a message. It is fetched only if it could add one. */
  withTermsAt(seq: number, known: number): number {
    if (((this.#indexed[seq] ?? 0) & ~known) === 0) return known;
    let terms = known;
    for (const unit of this.index.turnAt(seq)?.units ?? []) {
      if ((this.termsIn(unit) & ~terms) !== 0 && this.admits(unit)) terms |= this.termsIn(unit);
    }
    return terms;
  }

  /** The units of the turn before a message that put a question to its speaker. */
  questionsBefore({ best }: Match): Memory[] {
    return this.index
      .neighbour(best, -1)
      .filter((unit) => !isSameVoice(unit.evidence, best.evidence) && isQuestion(unit) && this.admits(unit));
  }

  #compare(turn: IndexedTurn, units: readonly Memory[]): Match {
    let best = units[0] as Memory;
    let relevance = -Infinity;
    let similarity = 0;
    let total = 0;
    let terms = 0;
    let length = 0;
    for (const unit of units) {
      const own = this.relevance(unit);
      if (own > relevance) best = unit;
      relevance = Math.max(relevance, own);
      similarity = Math.max(similarity, this.similarity(unit));
      total += this.similarity(unit);
      terms |= this.termsIn(unit);
      length += termsIn(unit).length;
    }
    let keywords = 0;
    for (let rest = terms; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      let count = 0;
      for (const unit of units) if (this.termsIn(unit) & bit) count++;
      keywords += this.coverage(bit) * this.index.saturate(count, length);
    }
    const wholeSimilarity = Math.max(0, total) / Math.sqrt(units.length * (1 + (units.length - 1) * UNIT_LIKENESS));
    return {
      turn,
      speaker: this.index.speakers.behind(this.index.dialogue.voiceOf(turn.evidence.seq)),
      units,
      best,
      relevance: Math.max(0, relevance),
      terms,
      length,
      keywords,
      similarity,
      wholeSimilarity,
    };
  }
}

export function isQuestion({ text }: Memory): boolean {
  return text.endsWith("?") || text.endsWith("？");
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
