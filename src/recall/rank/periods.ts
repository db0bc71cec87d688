import { DAY, type Instant, type Period } from "../../domain/time.ts";

/** People tell of things some days after they happen. */
const TELLING_DELAY = 7 * DAY;
/** A mention of a time this many times longer than the one asked about says too little: "in 2024" for a day. */
const VAGUEST_MENTION = 32;

/** 1 for something said within one of the periods, fading to 0 over the days that follow. */
export function closeness(at: Instant, periods: readonly Period[]): number {
  let best = 0;
  for (const { from, to } of periods) {
    if (at >= from) best = Math.max(best, Math.min(1, 1 - (at - to) / TELLING_DELAY));
    else if (at >= from - DAY) best = Math.max(best, 0.5);
  }
  return best;
}

export function fallsIn(mention: Period, periods: readonly Period[]): boolean {
  const length = mention.to - mention.from;
  return periods.some(
    ({ from, to }) => mention.from < to && mention.to > from && length <= VAGUEST_MENTION * (to - from),
  );
}
