import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { isSameVoice, type Turn } from "./dialogue.ts";
import { Meaning } from "./meaning.ts";
import type { SearchRequest } from "./request.ts";
import type { SearchIndex } from "./search-index.ts";

/** What coverage counts for beside similarity, when the two are summed into one relevance. */
const KEYWORD_SHARE = 0.5;
/** The similarity that a unit with no vector is taken to have, at full coverage. */
const ASSUMED_SIMILARITY = 0.6;

/** The typical cosine between two units of one message, which gives the length of their vectors' sum. */
const UNIT_LIKENESS = 0.4;

/** How a message matches a query by itself. Only the units that the caller may see have any part in it. */
export interface Match {
  readonly turn: Turn;
  /** Never empty. */
  readonly units: readonly number[];
  readonly best: number;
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
  readonly #query: Query;
  readonly #terms: Int32Array;
  /** 1 or -1 once it has been asked. */
  readonly #admitted: Int8Array;
  readonly #matches = new Map<Turn, Match | null>();

  constructor(index: SearchIndex, query: Query, request: SearchRequest) {
    this.index = index;
    this.#query = query;
    this.request = request;
    const [speaker, otherSpeaker] = this.request.speakers;
    const among = speaker && !otherSpeaker ? speaker.units : index.vectors.units;
    this.meaning = query.embedding && Meaning.of(query.embedding, index.vectors, among);
    this.#admitted = new Int8Array(index.size);
    const terms = new Int32Array(index.size);
    for (const [bit, { term }] of this.request.terms.entries()) {
      for (const unit of index.unitsWith(term)) terms[unit] = (terms[unit] as number) | (1 << bit);
    }
    this.#terms = terms;
  }

  admits(unit: number): boolean {
    this.#admitted[unit] ||= this.#query.admits(this.index.memory(unit)) ? 1 : -1;
    return this.#admitted[unit] === 1;
  }

  isByExpectedSpeaker(turn: Turn): boolean {
    return this.request.expects(this.index.turnVoices[turn.id] as number);
  }

  termsIn(unit: number): number {
    return this.#terms[unit] as number;
  }

  /** The share of the query that some of its terms make up. */
  coverage(terms: number): number {
    let share = 0;
    for (let rest = terms; rest !== 0; rest &= rest - 1) share += this.request.terms[lowestBit(rest)]?.weight ?? 0;
    return share;
  }

  similarity(unit: number): number {
    return this.meaning?.similarity(unit) ?? ASSUMED_SIMILARITY * Math.sqrt(this.coverage(this.termsIn(unit)));
  }

  relevance(unit: number): number {
    return this.similarity(unit) + KEYWORD_SHARE * this.coverage(this.termsIn(unit));
  }

  /** Undefined when there is no such turn, or the caller may see none of it. */
  match(turn: Turn | undefined): Match | undefined {
    if (!turn) return undefined;
    let match = this.#matches.get(turn);
    if (match === undefined) {
      const units = turn.units.filter((unit) => this.admits(unit));
      match = units.length > 0 ? this.#compare(turn, units) : null;
      this.#matches.set(turn, match);
    }
    return match ?? undefined;
  }

  /** The request's terms in what the caller may see of a turn. It costs far less than a match. */
  termsInTurn(turn: Turn | undefined): number {
    let terms = 0;
    for (const unit of turn?.units ?? []) {
      if ((this.termsIn(unit) & ~terms) !== 0 && this.admits(unit)) terms |= this.termsIn(unit);
    }
    return terms;
  }

  /** The units of the turn before a message that put a question to its speaker. */
  questionsBefore(match: Match): number[] {
    const previous = this.index.dialogue.beside(match.turn, -1);
    if (!previous || isSameVoice(previous.evidence, match.turn.evidence)) return [];
    return previous.units.filter((unit) => isQuestion(this.index.memory(unit)) && this.admits(unit));
  }

  #compare(turn: Turn, units: readonly number[]): Match {
    let best = -1;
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
      length += this.index.keywords.lengthOf(unit);
    }
    let keywords = 0;
    for (let rest = terms; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      let count = 0;
      for (const unit of units) if (this.termsIn(unit) & bit) count++;
      keywords += this.coverage(bit) * this.index.keywords.saturate(count, length);
    }
    const wholeSimilarity = Math.max(0, total) / Math.sqrt(units.length * (1 + (units.length - 1) * UNIT_LIKENESS));
    return {
      turn,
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
