import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { DAY, toDay } from "../../../../src/domain/time.ts";
import { setParams } from "../../route.ts";

const AT_LEAST_DAYS = 365;

export function endOf(day: string | undefined): string | undefined {
  return day && `${day}T23:59:59.999Z`;
}

/** A slider and a date for the same thing. At the slider's right end is now. */
export function AsOf({ day, earliest }: { day?: string; earliest?: string }): JSX.Element {
  const today = Math.floor(Date.now() / DAY);
  const dayNumber = (time?: string): number => Math.floor(Date.parse(time ?? "") / DAY) || today;
  // It only ever widens, or the slider would move under the hand as the list changes.
  const first = useRef(today - AT_LEAST_DAYS);
  first.current = Math.min(first.current, dayNumber(earliest), dayNumber(day));
  return (
    <div class="as-of">
      <label>
        As of
        <input
          type="date"
          value={day ?? toDay(today * DAY)}
          onChange={({ currentTarget }) => setParams({ asOf: currentTarget.value })}
        />
      </label>
      <input
        type="range"
        aria-label="Move through time"
        aria-valuetext={day ?? "now"}
        min={first.current}
        max={today}
        value={dayNumber(day)}
        onInput={({ currentTarget: { valueAsNumber: chosen } }) =>
          setParams({ asOf: chosen === today ? undefined : toDay(chosen * DAY) })
        }
      />
    </div>
  );
}
