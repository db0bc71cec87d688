import { DAY, type LocalTime, MINUTE, type Period } from "../../domain/time.ts";

export type CalendarUnit = "day" | "week" | "month" | "year";

/** The calendar of whoever is speaking, seen from the day on which they speak. Weeks start on Monday. */
export class Calendar {
  readonly year: number;
  /** From 0. */
  readonly month: number;
  readonly #day: number;
  /** From 0, which is Monday. */
  readonly weekday: number;
  readonly #offset: number;

  constructor({ at, utcOffset }: LocalTime) {
    this.#offset = utcOffset * MINUTE;
    const wallClock = new Date(at + this.#offset);
    this.year = wallClock.getUTCFullYear();
    this.month = wallClock.getUTCMonth();
    this.#day = wallClock.getUTCDate();
    this.weekday = (wallClock.getUTCDay() + 6) % 7;
  }

  date(year: number, month: number, day: number, length = 1): Period {
    const from = Date.UTC(year, month, day) - this.#offset;
    return { from, to: from + length * DAY };
  }

  /** `length` days, starting `ahead` days from today. */
  days(ahead: number, length = 1): Period {
    return this.date(this.year, this.month, this.#day + ahead, length);
  }

  months(year: number, month: number, length = 1): Period {
    return { from: this.date(year, month, 1).from, to: this.date(year, month + length, 1).from };
  }

  /** The calendar unit that lies `ahead` of the present one. */
  unit(unit: CalendarUnit, ahead: number): Period {
    if (unit === "day") return this.days(ahead);
    if (unit === "week") return this.days(7 * ahead - this.weekday, 7);
    return unit === "month" ? this.months(this.year, this.month + ahead) : this.months(this.year + ahead, 0, 12);
  }

  /** The day that is `count` units from today. */
  shifted(unit: CalendarUnit, count: number): Period {
    if (unit === "day" || unit === "week") return this.days(unit === "day" ? count : 7 * count);
    return this.date(this.year, this.month + (unit === "month" ? count : 12 * count), this.#day);
  }
}
