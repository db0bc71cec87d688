/** Milliseconds since 1970 in UTC. The public interface speaks ISO 8601 instead. */
export type Instant = number;

/** From `from` up to, and not including, `to`. */
export interface Period {
  readonly from: Instant;
  readonly to: Instant;
}

/** An instant with the clock offset of whoever stated it, which decides what their "yesterday" means. */
export interface LocalTime {
  readonly at: Instant;
  /** Minutes east of UTC. */
  readonly utcOffset: number;
}

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|([+-])(\d\d):?(\d\d)?)?)?$/i;

/** Reads an ISO 8601 date or time. One with no offset is UTC, so that results never depend on the machine. */
export function parseTime(text: string): LocalTime | undefined {
  const match = ISO_TIME.exec(text.trim());
  if (!match) return undefined;
  const [, day, clock = "00:00", sign, hours = "0", minutes = "0"] = match;
  const wallClock = Date.parse(`${day}T${clock}Z`);
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(wallClock) || toDay(Date.parse(`${day}T00:00Z`)) !== day) return undefined;
  if (Number(hours) > 23 || Number(minutes) > 59) return undefined;
  const east = Number(hours) * 60 + Number(minutes);
  const utcOffset = sign === "-" ? 0 - east : east;
  return { at: wallClock - utcOffset * MINUTE, utcOffset };
}

export function toIso(instant: Instant): string {
  return new Date(instant).toISOString();
}

/** The calendar day, as YYYY-MM-DD, on a clock with the given offset. */
export function toDay(instant: Instant, utcOffset = 0): string {
  return toIso(instant + utcOffset * MINUTE).slice(0, 10);
}
