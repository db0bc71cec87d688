import type { Outcome } from "../../domain/memory.ts";
import { DAY, type Instant, toDay } from "../../domain/time.ts";
import type { Measurements } from "../../ports/measurements.ts";
import { type Metric, percentile, type Tally } from "../../util/tally.ts";
import type { Engine } from "../engine.ts";
import { type Reach, rangeOf } from "../reach.ts";

const DAYS_SHOWN = 30;
const SLOPE_DAYS = 7;

export interface Latency {
  readonly calls: number;
  readonly totalMs: number;
  readonly p50Ms: number;
  readonly p95Ms: number;
}

/** What memory cost over some time: to build, to look up, and in the prompts that it went into. */
export interface Costs {
  readonly remember: Latency;
  /** Cutting, embedding and gating, by the batch. Unless a write is deferred, it is part of `remember`. */
  readonly build: Latency;
  readonly recall: Latency;
  readonly search: Latency;
  readonly embeddedTexts: number;
  readonly contextTokens: number;
  readonly modelCalls: number;
  readonly modelTokens: number;
  /** Writes refused for their input, and a model's proposals that were malformed or ungrounded. */
  readonly invalidWrites: number;
}

export interface DayStats {
  readonly day: string;
  /** The ledger's length and the bytes at the end of that day, less what has been erased since. */
  readonly entries: number;
  readonly bytes: number;
  /** Candidates from that day that still wait for review, and entries that still wait to be built. */
  readonly held: number;
  readonly unbuiltEntries: number;
  readonly costs: Costs;
}

export interface Stats {
  readonly subjects: number;
  /** Ledger entries, the erased ones included. */
  readonly entries: number;
  readonly erasedEntries: number;
  /** Entries that are durable, but not yet built into memory. */
  readonly unbuiltEntries: number;
  /** How long the oldest of those has waited. */
  readonly lagMs: number;
  readonly memories: Readonly<Record<Outcome, number>>;
  /** Promoted memories with no vector, which only keywords find until `reindex` or later calls embed them. */
  readonly unembeddedMemories: number;
  /** How long the oldest held candidate has waited. */
  readonly reviewAgeMs: number;
  /** Payloads, memories and vectors, without the database's own overhead. */
  readonly bytes: number;
  readonly bytesPerSubject: number;
  /** Its growth in a day, as a mean over the last seven. */
  readonly bytesPerSubjectPerDay: number;
  readonly costs: Costs;
  /** The last thirty days, oldest first, in UTC. */
  readonly days: readonly DayStats[];
  readonly embedder?: string;
  readonly policy: string;
}

function sum<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

export async function stats(engine: Engine, reach: Reach = {}): Promise<Stats> {
  await engine.activity.flush();
  const measured = await engine.store.measure(rangeOf(reach));
  const { subjects, entries, memories, tallies } = measured;
  const now = engine.now();
  const today = Math.floor(now / DAY);
  const ageOf = (times: Instant[]): number => now - Math.min(now, ...times);
  const countOf = (outcome: Outcome): number => sum(memories, (group) => (group.outcome === outcome ? group.count : 0));
  const bytes = bytesBy(measured, Infinity);
  return {
    subjects,
    entries: sum(entries, ({ count }) => count),
    erasedEntries: sum(entries, ({ erased }) => erased),
    unbuiltEntries: sum(entries, ({ unbuilt }) => unbuilt),
    lagMs: ageOf(entries.flatMap(({ unbuiltSince }) => unbuiltSince ?? [])),
    memories: { promoted: countOf("promoted"), held: countOf("held"), rejected: countOf("rejected") },
    unembeddedMemories: sum(memories, ({ outcome, unembedded }) => (outcome === "promoted" ? unembedded : 0)),
    reviewAgeMs: ageOf(memories.flatMap(({ outcome, since }) => (outcome === "held" ? since : []))),
    bytes,
    bytesPerSubject: Math.round(bytes / (subjects || 1)),
    bytesPerSubjectPerDay: Math.round((bytes - bytesBy(measured, today - SLOPE_DAYS)) / SLOPE_DAYS / (subjects || 1)),
    costs: costsOf(tallies),
    days: Array.from({ length: DAYS_SHOWN }, (_, index) => dayStats(measured, today - DAYS_SHOWN + 1 + index)),
    embedder: await engine.vectors.stored(),
    policy: engine.policy.version,
  };
}

function bytesBy({ entries, memories }: Measurements, day: number): number {
  return sum([...entries, ...memories], (group) => (group.day <= day ? group.bytes : 0));
}

function dayStats(measured: Measurements, day: number): DayStats {
  return {
    day: toDay(day * DAY),
    entries: sum(measured.entries, (group) => (group.day <= day ? group.count : 0)),
    bytes: bytesBy(measured, day),
    held: sum(measured.memories, (group) => (group.day === day && group.outcome === "held" ? group.count : 0)),
    unbuiltEntries: sum(measured.entries, (group) => (group.day === day ? group.unbuilt : 0)),
    costs: costsOf(measured.tallies.filter((tally) => tally.day === day)),
  };
}

function costsOf(tallies: readonly Tally[]): Costs {
  const of = (metric: Metric): Tally[] => tallies.filter(({ name }) => name === metric);
  const total = (metric: Metric): number => sum(of(metric), (tally) => tally.total);
  const latency = (metric: Metric): Latency => ({
    calls: sum(of(metric), ({ count }) => count),
    totalMs: total(metric),
    p50Ms: percentile(of(metric), 0.5),
    p95Ms: percentile(of(metric), 0.95),
  });
  return {
    remember: latency("rememberMs"),
    build: latency("buildMs"),
    recall: latency("recallMs"),
    search: latency("searchMs"),
    embeddedTexts: total("embeddedTexts"),
    contextTokens: total("contextTokens"),
    modelCalls: total("modelCalls"),
    modelTokens: total("modelTokens"),
    invalidWrites: total("invalidWrites"),
  };
}
