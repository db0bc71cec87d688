import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import type { Instant } from "../../domain/time.ts";
import { termsOf } from "../../text/terms/terms.ts";
import type { ArbitratedHit, Drop, Hit, Validity } from "../hit.ts";
import { endOfTimeAsked, tenseOf } from "./past.ts";
import { heldFrom, type Timeline } from "./timeline.ts";

export interface Arbitration {
  /** Best first. */
  readonly kept: ArbitratedHit[];
  readonly dropped: Drop[];
}

/** What an earlier version scores at most, as a share of the later one's score. */
const BEHIND = 0.97;
const MOST_BROUGHT_IN = 3;

/** The hits with one entry for each thing said, however often it was said. */
class Versions {
  readonly #hits = new Map<string, ArbitratedHit>();
  readonly #validities = new Map<Memory, Validity>();
  readonly #query: Query;
  readonly #timeline: Timeline;

  constructor(query: Query, timeline: Timeline) {
    this.#query = query;
    this.#timeline = timeline;
  }

  get all(): ArbitratedHit[] {
    return [...this.#hits.values()];
  }

  validity(memory: Memory): Validity {
    const known = this.#validities.get(memory);
    if (known) return known;
    const validity = this.#timeline.validity(memory, this.#query);
    for (const occurrence of validity.occurrences) this.#validities.set(occurrence, validity);
    return validity;
  }

  get(memory: Memory): ArbitratedHit | undefined {
    return this.#hits.get(this.validity(memory).occurrences[0].id);
  }

  set(hit: Hit): void {
    const validity = this.validity(hit.memory);
    this.#hits.set(validity.occurrences[0].id, { ...hit, validity });
  }

  /** Lets a memory answer wherever `hit` does, since it is another version of the same thing. */
  bringIn(memory: Memory, { score, signals }: Hit): void {
    if (!this.#query.admits(memory) || heldFrom(memory) > (this.#query.asOf ?? Infinity)) return;
    const own = this.get(memory);
    if (!own || own.score < score) this.set({ memory: own?.memory ?? memory, score, signals });
  }

  keepBehind(older: Memory, newer: Memory): void {
    const [behind, ahead] = [this.get(older), this.get(newer)];
    if (behind && ahead && behind !== ahead)
      this.set({ ...behind, score: Math.min(behind.score, ahead.score * BEHIND) });
  }

  /** The end of a chain of replacements. */
  latest(memory: Memory): Memory {
    if (memory.evidence.key !== undefined) this.#timeline.gatherKin(memory);
    const passed = new Set<Memory>();
    let last = memory;
    for (let next: Memory | undefined = memory; next && !passed.has(next); next = this.validity(next).supersededBy) {
      passed.add(next);
      last = next;
    }
    return last;
  }
}

/** Decides between the versions of what the hits state. See docs/revision.md. */
export function arbitrate(
  hits: readonly Hit[],
  query: Query,
  timeline: Timeline,
  purpose: "search" | "recall",
): Arbitration {
  const dropped: Drop[] = [];
  const drop = (hit: Hit, reason: string): void => {
    dropped.push({ hit, step: "arbitrate", reason });
  };
  const versions = new Versions(query, timeline);
  for (const hit of hits.toSorted((a, b) => b.score - a.score)) {
    if (heldFrom(hit.memory) > (query.asOf ?? Infinity)) drop(hit, "did not hold yet");
    else if (versions.get(hit.memory)) drop(hit, "repeats a better match");
    else versions.set(hit);
  }

  const tense = tenseOf(query);
  const until = purpose === "recall" && tense === "past" ? endOfTimeAsked(query) : undefined;
  for (const hit of versions.all) {
    const { memory, validity } = hit;
    const rivals = validity.disputedBy.toSorted((a, b) => inOrderSaid(b, a));
    const earlier =
      tense === "history" || until !== undefined
        ? timeline.predecessors(memory)
        : [timeline.corrected(memory) ?? []].flat();
    const others = [...(validity.supersededBy ? [versions.latest(memory)] : rivals), ...earlier];
    for (const other of others.slice(0, MOST_BROUGHT_IN)) versions.bringIn(other, hit);
  }
  for (const hit of purpose === "recall" ? versions.all : []) {
    const sequel = timeline.sequel(hit.memory);
    if (sequel && !versions.get(sequel)) versions.bringIn(sequel, { ...hit, score: 0, signals: { passage: 1 } });
  }
  for (const { memory, validity } of versions.all.sort((a, b) => inOrderSaid(b.memory, a.memory))) {
    const later = validity.supersededBy ? [validity.supersededBy, versions.latest(memory)] : validity.disputedBy;
    for (const other of later) {
      if (
        validity.supersededBy ||
        isOutranked(memory, other) ||
        (inOrderSaid(memory, other) < 0 && !isOutranked(other, memory))
      )
        versions.keepBehind(memory, other);
    }
  }

  const kept = versions.all.filter((hit) => {
    // A list takes in what once held of the subject, but not the old editions of a document.
    const mustHold = tense === "present" || (query.wantsHistory && hit.memory.kind === "reference");
    const stale = purpose === "recall" && mustHold ? whyStale(hit, query, versions, timeline) : undefined;
    const isLater = until !== undefined && tookOverAfter(until, hit.memory, versions, timeline);
    const reason = isLater ? "did not hold yet at the time that is asked about" : stale;
    if (reason) drop(hit, reason);
    return !reason;
  });
  return { kept: kept.sort((a, b) => b.score - a.score), dropped };
}

/** Whether a memory is a later value of something that is at hand with the value that it had by then. */
function tookOverAfter(time: Instant, memory: Memory, versions: Versions, timeline: Timeline): boolean {
  if (heldFrom(memory) < time || memory.evidence.replaces || memory.dates.some(({ from }) => from < time)) return false;
  const heldByThen = (later: Memory, depth: number): boolean =>
    depth > 0 &&
    timeline
      .predecessors(later)
      .some((older) => (heldFrom(older) < time ? versions.get(older) : heldByThen(older, depth - 1)));
  return heldByThen(memory, MOST_BROUGHT_IN);
}

function isOutranked(memory: Memory, rival: Memory): boolean {
  return memory.decision.trust === "assistant" && rival.decision.trust !== "assistant";
}

function whyStale(
  { memory, validity }: ArbitratedHit,
  query: Query,
  versions: Versions,
  timeline: Timeline,
): string | undefined {
  const { status, supersededBy, disputedBy } = validity;
  if (disputedBy.some((rival) => isOutranked(memory, rival))) return "a more trusted source says otherwise";
  if (status !== "superseded") return undefined;
  if (!supersededBy) return "its time has passed";
  const explains =
    timeline.corrected(supersededBy) === memory && versions.get(supersededBy)?.validity.status === "current";
  return explains || asksOfAside(query, memory) ? undefined : "superseded";
}

/** "I live in Leeds with my two cats" may be the only word on the cats after a move. */
function asksOfAside(query: Query, { text }: Memory): boolean {
  const aside = termsOf(/ with (?:my|our|an?|two|three|\d+) (.+)/i.exec(text)?.[1] ?? "");
  return aside.length > 0 && termsOf(query.text).some((term) => aside.includes(term));
}
