import type { Candidate } from "../domain/memory.ts";
import { inOrderSaid } from "../domain/revision.ts";
import { DAY } from "../domain/time.ts";

/** "I moved to Lyon in 2015" is older than "I live in Porto", though it may be said later. */
export function inOrderHeld(a: Candidate, b: Candidate): [older: Candidate, newer: Candidate] {
  const heldBy = ({ dates, validFrom, evidence, text }: Candidate): number => {
    const began = /\bsince\b/i.test(text) ? undefined : dates.find(({ from }) => from === validFrom);
    return Math.min(evidence.at, began?.to ?? Infinity);
  };
  const [earlier, later] = inOrderSaid(a, b) < 0 ? [a, b] : [b, a];
  // People repeat outdated facts for a while, so the order is reversed only on a large gap between the dates.
  const predates =
    heldBy(later) + 365 * DAY < heldBy(earlier) ||
    (heldBy(earlier) < earlier.evidence.at && heldBy(later) < heldBy(earlier));
  return predates ? [later, earlier] : [earlier, later];
}

/** A stay in Rome does not end a home in Lisbon, and what has run out needs nothing to end it. */
export function canCompete(older: Candidate, newer: Candidate): boolean {
  return older.validTo === undefined ? newer.validTo === undefined : older.validTo > newer.evidence.at;
}

/** Whether the older one looked ahead to a day that has passed, as last week's meeting is not this week's. */
export function isOvertaken({ dates, validFrom, evidence }: Candidate, newer: Candidate): boolean {
  const isPast = ({ to }: { to: number }): boolean => to > evidence.at && to + DAY < newer.evidence.at;
  return dates.length > 0 && validFrom === undefined && newer.dates.length > 0 && dates.every(isPast);
}

export function isSameTalk({ evidence: a }: Candidate, { evidence: b }: Candidate): boolean {
  return (a.session !== undefined && a.session === b.session) || Math.abs(a.at - b.at) <= DAY;
}
