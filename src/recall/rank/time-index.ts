import { DAY, type Instant, type Period } from "../../domain/time.ts";

/** People tell of things some days after they happen. */
const TELLING_DELAY = 7 * DAY;
/** A mention of a time this many times longer than the one asked about says too little: "in 2024" for a day. */
const VAGUEST_MENTION = 32;

/** When each message was said, and the times that each unit mentions. */
export class TimeIndex {
  readonly #saidAt: Instant[] = [];
  readonly #mentions: { readonly unit: number; readonly period: Period }[] = [];

  addMessage(at: Instant): void {
    this.#saidAt.push(at);
  }

  addMentions(unit: number, periods: readonly Period[]): void {
    for (const period of periods) this.#mentions.push({ unit, period });
  }

  /** For every message, `closeness` to the periods. */
  saidIn(periods: readonly Period[]): Float32Array {
    const scores = new Float32Array(this.#saidAt.length);
    for (let message = 0; message < scores.length; message++) {
      scores[message] = closeness(this.#saidAt[message] as Instant, periods);
    }
    return scores;
  }

  unitsMentioning(periods: readonly Period[]): number[] {
    return this.#mentions.filter(({ period }) => fallsIn(period, periods)).map(({ unit }) => unit);
  }
}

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
