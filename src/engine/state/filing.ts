import type { LedgerRecord } from "../../domain/entry.ts";
import { recordOf } from "../../domain/evidence.ts";
import { type Labelled, labelsOf } from "../../domain/labels.ts";
import { evidenceIdOf, type Memory } from "../../domain/memory.ts";
import { DAY, MINUTE } from "../../domain/time.ts";
import { needsEmbedding } from "../../gate/gate.ts";
import { queueKeysOf } from "../../gate/review-queue.ts";
import { recentKeysOf } from "../../gate/trust/provenance.ts";
import { isDistrusted, isKnown, isRetold, isWithheld } from "../../gate/trust/sources.ts";
import { signsOf, signWords } from "../../indexing/sign-codes.ts";
import { voiceOf } from "../../indexing/voice.ts";
import { type EntryIndex, type MemoryIndex, MOST_DATES, TAG } from "../../ports/lookup.ts";
import { circumstancesIn } from "../../recall/arbitrate/dependence.ts";
import { isRetelling } from "../../recall/retellings.ts";
import { isRevisable, mayReply } from "../../revise/excerpt.ts";
import { slotsIn } from "../../revise/plain/slots.ts";
import { lastQuestionIn } from "../../text/question.ts";
import { termsIn } from "../../text/terms/terms.ts";
import { hashOf } from "../../util/digest.ts";

// What each index holds. It all follows from the memory or the entry alone, so `verify` can check it, and an erasure can find it
// again. A change to the keys or the columns, or to `termsOf`, needs a migration that has every store indexed anew.

/** A key, and the columns of its posting after the place. */
export type Filed = readonly [key: string, columns: readonly number[]];
type MemoryFiling = (memory: Memory, tags: number, centre: Float32Array | undefined) => Filed[];

/**
 * Tags that change after a memory is stored. Term postings omit them, or each change would rewrite all of its terms.
 */
const PASSING = TAG.embedded | TAG.linked | TAG.compared;

const under = (keys: Iterable<string>, ...columns: number[]): Filed[] => Array.from(keys, (key) => [key, columns]);

export const MEMORY_INDEXES: Readonly<Record<MemoryIndex, MemoryFiling>> = {
  /** Every promoted memory, in one list, with all that is needed to scan them. */
  unit(memory, tags, centre) {
    if (!isPromoted(memory)) return [];
    const { evidence, embedding } = memory;
    const session = evidence.session === undefined ? 0 : hashOf(evidence.session) | 1;
    const signs = !centre ? [] : embedding ? signsOf(embedding, centre) : new Int32Array(signWords(centre));
    const columns = [
      tags & ~(TAG.linked | TAG.compared),
      ...timeOf(memory),
      termsIn(memory).length,
      voiceOf(evidence),
      session,
    ];
    return under([""], ...columns, ...signs);
  },
  term: (memory, tags) =>
    isPromoted(memory) || tags & (TAG.known | TAG.withheld) ? under(new Set(termsIn(memory)), tags & ~PASSING) : [],
  /** By its exact words. */
  text: (memory, tags) => (memory.filler ? [] : under([memory.text], tags & ~PASSING, ...timeOf(memory))),
  /** By the record that it is a version of. */
  version: (memory, tags) =>
    isPromoted(memory) && tags & TAG.keyed ? under([recordOf(memory.evidence)], 0, ...timeOf(memory)) : [],
  /** By each message that it is linked to, was compared with or derives from. */
  reference({ id, links, verdicts = [], decision }, tags) {
    const named = [
      ...[...links, ...verdicts].flatMap(({ older, newer }) => [older, newer]),
      ...verdicts.flatMap(({ context = [] }) => context),
      ...(decision.derivesFrom ?? []),
    ];
    return under(new Set(named.filter((other) => other !== id).map(evidenceIdOf)), tags & (TAG.linked | TAG.compared));
  },
  /** The periods that it mentions, in minutes: the first under "0", the second under "1", and so on. */
  date: (memory, tags) =>
    (isPromoted(memory) ? memory.dates.slice(0, MOST_DATES) : []).map(({ from, to }, n) => [
      String(n),
      [tags & ~PASSING, Math.floor(from / MINUTE), Math.ceil(to / MINUTE)],
    ]),
  slot: ({ text }, tags) => (tags & TAG.revisable ? under(new Set(slotsIn(text)), 0) : []),
  /** Homes and jobs, by the names in them. */
  circumstance: (memory) => (isPromoted(memory) ? under(new Set(circumstancesIn(memory)), 0) : []),
  /** What the gate looks back on, by its sort and by its conversation. */
  recent: (memory) => under(recentKeysOf(memory), 0),
  state(memory) {
    const { embedding, uncompared, decision } = memory;
    const states = [
      decision.outcome === "held" && "held",
      isWithheld(memory) && "withheld",
      isDistrusted(memory) && "distrusted",
      !embedding && needsEmbedding(memory) && "unembedded",
      uncompared && decision.outcome !== "rejected" && "uncompared",
      isPromoted(memory) && memory.kind === "instruction" && "instruction",
    ];
    return under([...states.filter((state) => typeof state === "string"), ...queueKeysOf(memory)], 0);
  },
};

export const ENTRY_INDEXES: Readonly<Record<EntryIndex, (record: LedgerRecord) => string[]>> = {
  /** All but messages and notes. A resolution and what is left of a message count as types of their own. */
  type({ type, payload }) {
    if (!payload || type === "note") return [];
    if (type === "evidence") return payload.standsFor === undefined ? [] : ["remainder"];
    return [type === "review" && payload.resolves ? "resolution" : type];
  },
  /** By its collection, and by its collection and key. */
  note: ({ type, payload }) =>
    type === "note" && payload
      ? [JSON.stringify([payload.collection]), JSON.stringify([payload.collection, payload.key])]
      : [],
  /** By each message that it names, or names a memory of. */
  naming({ type, payload }) {
    if (!payload) return [];
    if (type === "evidence") {
      const { standsFor = [], authored, reworded } = payload;
      return [
        standsFor,
        authored?.cites.map(({ evidence }) => evidence) ?? [],
        reworded ? evidenceIdOf(reworded.of) : [],
      ].flat();
    }
    const memory = "memory" in payload && payload.memory !== undefined ? [evidenceIdOf(payload.memory)] : [];
    return [...memory, ...(type === "note" ? (payload.cites ?? []) : [])];
  },
  /** By what callers filter and erase by. */
  label: ({ payload }) => (payload ? labelsOf(payload as Labelled) : []),
};

export function isPromoted(memory: Memory): boolean {
  return memory.decision.outcome === "promoted";
}

export function tagsOf(memory: Memory): number {
  const { evidence, kind, decision, shelf } = memory;
  const promoted = isPromoted(memory);
  // A memory that is shelved out of search still supersedes what it replaced.
  const isAtHand = promoted && (shelf === undefined || shelf === "hidden");
  const when = (holds: unknown, tag: number): number => (holds ? tag : 0);
  return (
    TAG[kind] |
    TAG[decision.trust] |
    when(promoted, TAG.promoted) |
    when(isAtHand, isRetelling(memory) ? TAG.retelling : TAG.searchable) |
    when(isKnown(memory), TAG.known) |
    when(isWithheld(memory), TAG.withheld) |
    when(isRetold(memory), TAG.retold) |
    when(evidence.channel === "system", TAG.prompt) |
    when(promoted && isRevisable(memory), TAG.revisable) |
    when(promoted && evidence.channel === "assistant" && lastQuestionIn(memory.text), TAG.asks) |
    when(mayReply(evidence), TAG.short) |
    when(evidence.key !== undefined, TAG.keyed) |
    when(evidence.authored?.cites.length, TAG.writtenUp) |
    when(memory.validFrom !== undefined, TAG.dated) |
    when(memory.embedding, TAG.embedded) |
    when(memory.links.length, TAG.linked) |
    when(memory.verdicts?.length, TAG.compared)
  );
}

function timeOf({ evidence: { at } }: Memory): [day: number, millisecond: number] {
  const day = Math.floor(at / DAY);
  return [day, at - day * DAY];
}
