import { isDeepStrictEqual } from "node:util";
import type { MemoryUsage } from "../../domain/audit.ts";
import type { Shelf } from "../../domain/entry.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { DAY, type Instant } from "../../domain/time.ts";
import type { Place } from "../../indexing/postings.ts";
import { memoriesAt } from "../../ports/lookup.ts";
import { validityNow } from "../read/listing.ts";
import { isPromoted } from "../state/filing.ts";
import { lookThrough } from "../state/paging.ts";
import type { ScopeState } from "../state/scope-state.ts";

/** A full scope is cut to this share of its limit, so that it is not tidied again at the very next write. */
const ROOM_TO_GROW = 0.9;
const CHECK_EVERY = 1000;

/** What binds an agent stays at hand, however old or unused. So does the sentence after a rule, which may be its exception. */
export function isBinding(state: ScopeState, memory: Memory): boolean {
  const siblings = state.memoriesAt(memory.evidence.seq);
  const before = siblings[siblings.indexOf(memory) - 1];
  return (
    [memory, before].some((one) => one?.kind === "constraint" || one?.kind === "instruction") ||
    state.ledger.pins.has(memory.id)
  );
}

/**
 * How many of the active memories belong in the archive. Archiving starts only above the limit. Once it has started,
 * the lower mark holds, so archived memories return only while the scope is below that.
 */
function excessOver({ activeLimit }: Policy["lifecycle"], active: number, hasStarted = false): number {
  return active > activeLimit || hasStarted ? Math.max(0, active - Math.ceil(activeLimit * ROOM_TO_GROW)) : 0;
}

/** The shelf that each promoted memory of a whole scope belongs on now. */
export function shelvesFor(
  state: ScopeState,
  usage: readonly MemoryUsage[],
  { lifecycle }: Policy,
  now: Instant,
): Map<string, Shelf> {
  const { hideAfterDays = Infinity, archiveAfterDays = Infinity } = lifecycle;
  const usageOf = new Map(usage.map((entry) => [entry.memory, entry]));
  const shelves = new Map<string, Shelf>();
  const spare: { memory: Memory; idleDays: number }[] = [];
  let active = 0;

  for (const memory of state.everyMemory()) {
    if (!isPromoted(memory) || shelves.has(memory.id) || memory.shelvedOnPurpose) continue;
    const { occurrences } = validityNow(state, memory, now);
    const idleDays = idleDaysOf(occurrences, usageOf, now);
    const byAge = idleDays >= archiveAfterDays ? "archived" : idleDays >= hideAfterDays ? "hidden" : "active";
    occurrences.forEach((occurrence, index) => {
      // The first and the latest time that it was said stay searchable. Those between stay as its sources.
      const isBetween = index > 0 && index < occurrences.length - 1 && hasSameLabels(occurrence, occurrences[0]);
      const shelf =
        isBetween && !state.ledger.pins.has(occurrence.id)
          ? "compressed"
          : isBinding(state, occurrence)
            ? "active"
            : byAge;
      shelves.set(occurrence.id, shelf);
      if (shelf === "compressed" || shelf === "archived") return;
      active += 1;
      if (!isBinding(state, occurrence)) spare.push({ memory: occurrence, idleDays });
    });
  }

  const isAlreadyAway = ({ memory }: { memory: Memory }): boolean => memory.shelf === "archived";
  const excess = excessOver(lifecycle, active, spare.some(isAlreadyAway));
  spare.sort((a, b) => b.idleDays - a.idleDays || a.memory.evidence.seq - b.memory.evidence.seq);
  for (const { memory } of spare.slice(0, excess)) shelves.set(memory.id, "archived");
  return shelves;
}

/**
 * The ids of the idlest memories, as many as must be archived to make room, oldest first. It can stop reading early,
 * because no memory can have been idle for longer than it has been stored.
 */
export async function excessAmong(
  active: readonly Place[],
  state: ScopeState,
  usage: readonly MemoryUsage[],
  { lifecycle }: Policy,
  now: Instant,
): Promise<string[]> {
  const excess = excessOver(lifecycle, active.length);
  const usageOf = new Map(usage.map((entry) => [entry.memory, entry]));
  const candidates = lookThrough(state, active, (lighter, places) =>
    memoriesAt(lighter, places)
      .filter((memory) => !isBinding(lighter, memory) && !memory.shelvedOnPurpose)
      .map((memory) => ({
        id: memory.id,
        idleDays: idleDaysOf(validityNow(lighter, memory, now).occurrences, usageOf, now),
        storedDays: (now - memory.evidence.recordedAt) / DAY,
      })),
  );
  const spare: { id: string; idleDays: number }[] = [];
  const countIdleFor = (days: number): number => spare.filter(({ idleDays }) => idleDays >= days).length;
  for await (const { id, idleDays, storedDays } of candidates) {
    spare.push({ id, idleDays });
    if (spare.length % CHECK_EVERY === 0 && countIdleFor(storedDays) >= excess) break;
  }
  const idlest = new Set(spare.toSorted((a, b) => b.idleDays - a.idleDays).slice(0, excess));
  return spare.filter((one) => idlest.has(one)).map(({ id }) => id);
}

/** The inverse of salience: days since it was last said or served, shortened by how often either has happened. */
function idleDaysOf(occurrences: readonly Memory[], usageOf: ReadonlyMap<string, MemoryUsage>, now: Instant): number {
  let lastTouched = -Infinity;
  let touches = 0;
  for (const { id, evidence } of occurrences) {
    const usage = usageOf.get(id);
    lastTouched = Math.max(lastTouched, evidence.recordedAt, usage?.usedAt ?? -Infinity);
    touches += 1 + (usage?.uses ?? 0);
  }
  return (now - lastTouched) / DAY / (1 + Math.log2(touches));
}

function hasSameLabels({ evidence: a }: Memory, { evidence: b }: Memory): boolean {
  return isDeepStrictEqual(
    [a.metadata, a.purposes, a.expiresAt, a.origin],
    [b.metadata, b.purposes, b.expiresAt, b.origin],
  );
}
