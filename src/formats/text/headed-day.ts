import { DAY } from "../../domain/time.ts";
import { readTime } from "../turns/times.ts";
import type { RawTurn } from "../turns/turn.ts";
import { isClock } from "./turn-line.ts";

/** A clock that falls by less may only be out of order, or count 12 hours with no "pm". */
const FALL_PAST_MIDNIGHT = 0.75 * DAY;

/** Dates the turns under one day heading of a transcript, in order. A chat may run on past midnight. */
export class HeadedDay {
  readonly #heading: string;
  #lastClock = 0;
  #daysLater = 0;

  constructor(heading: string) {
    this.#heading = heading;
  }

  timeOf(written: string | undefined): Pick<RawTurn, "daysLater"> & { time: string } {
    if (written === undefined) return { time: this.#heading, daysLater: this.#daysLater };
    if (!isClock(written)) return { time: written };
    const clock = readTime(`1970-01-01 ${written}`, {});
    if (typeof clock === "object") {
      if (this.#lastClock - clock.at > FALL_PAST_MIDNIGHT) this.#daysLater++;
      this.#lastClock = clock.at;
    }
    return { time: `${this.#heading.replace(/T?\d\d?:\d\d.*/, "")} ${written}`, daysLater: this.#daysLater };
  }
}
