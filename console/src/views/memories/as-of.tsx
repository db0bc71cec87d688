import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DAY, parseTime, toDay } from "../../../../src/domain/time.ts";
import { localDay } from "../../format.ts";
import { setParams } from "../../route.ts";

const AT_LEAST_DAYS = 365;

/** The last moment of a day on the reader's clock. */
export function endOf(day: string | undefined): string | undefined {
  return day && parseTime(day) ? new Date(`${day}T23:59:59.999`).toJSON() : undefined;
}

/** A slider and a date for the same thing. At the slider's right end is now. */
export function AsOf({ day, earliest }: { day?: string; earliest?: string }): JSX.Element {
  const today = localDay(Date.now());
  const dayNumber = (date: string): number => Date.parse(date) / DAY;
  // It only ever widens, or the slider would move under the hand as the list changes.
  const first = useRef(dayNumber(today) - AT_LEAST_DAYS);
  if (earliest) first.current = Math.min(first.current, dayNumber(localDay(earliest)));
  // Setting the field while a date is typed into it would start its year anew.
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = day ?? "";
  }, [day]);
  return (
    <div class="as-of">
      <label>
        As of
        <input
          ref={field}
          type="date"
          min="1900-01-01"
          max="9999-12-31"
          onChange={({ currentTarget: { validity, value } }) => validity.valid && setParams({ asOf: value })}
        />
      </label>
      <input
        type="range"
        aria-label="Move through time"
        aria-valuetext={day ?? "now"}
        min={first.current}
        max={dayNumber(today)}
        value={dayNumber(day ?? today)}
        onInput={({ currentTarget: { valueAsNumber: chosen } }) =>
          setParams({ asOf: chosen === dayNumber(today) ? undefined : toDay(chosen * DAY) })
        }
      />
    </div>
  );
}
