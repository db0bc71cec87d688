import type { JSX } from "preact";
import type { DayStats } from "../../../../src/index.ts";

const PLOT = { left: 58, right: 392, top: 12, bottom: 132 };

export interface Series {
  readonly name: string;
  /** Undefined on a day with nothing to measure. */
  of(day: DayStats): number | undefined;
}

interface ChartProps {
  readonly title: string;
  readonly days: readonly DayStats[];
  readonly series: readonly Series[];
  readonly shape: "line" | "bars";
  readonly whenEmpty: string;
  format(value: number): string;
}

/** A round number at or above the largest value, whose half is round too. */
function ceilingFor(largest: number): number {
  const unit = 10 ** Math.floor(Math.log10(largest));
  return Math.max(2, ([2, 4, 6, 8, 10].find((step) => step * unit >= largest) ?? 10) * unit);
}

export function Chart({ title, days, series, shape, whenEmpty, format }: ChartProps): JSX.Element {
  const largest = Math.max(...series.flatMap((one) => days.map((day) => one.of(day) ?? 0)));
  const top = ceilingFor(largest);
  const width = (PLOT.right - PLOT.left) / days.length;
  const x = (index: number): number => PLOT.left + (index + 0.5) * width;
  const y = (value: number): number => PLOT.bottom - (value / top) * (PLOT.bottom - PLOT.top);
  return (
    <section class="card chart">
      <div class="title">
        <h2>{title}</h2>
        <span class="legend">
          {series.map(({ name }, index) => (
            <span key={name} class={`series-${index}`}>
              {name}
            </span>
          ))}
        </span>
      </div>
      {largest === 0 ? (
        <p class="hint blank">{whenEmpty}</p>
      ) : (
        <svg
          viewBox="0 0 400 156"
          role="img"
          aria-label={`${title} over ${days.length} days, at most ${format(largest)}`}
        >
          {[0, top / 2, top].map((value) => (
            <g key={value}>
              <line x1={PLOT.left} x2={PLOT.right} y1={y(value)} y2={y(value)} />
              <text x={PLOT.left - 6} y={y(value) + 4} text-anchor="end">
                {format(value)}
              </text>
            </g>
          ))}
          <text x={PLOT.left} y={150}>
            {days[0]?.day}
          </text>
          <text x={PLOT.right} y={150} text-anchor="end">
            today
          </text>
          {series.map(({ name, of }, order) => {
            const points = days.flatMap((day, index) => {
              const value = of(day);
              return value === undefined
                ? []
                : { x: x(index), y: y(value), label: `${day.day}, ${name}: ${format(value)}` };
            });
            return (
              <g key={name} class={`series-${order}`}>
                {shape === "line" && <polyline points={points.map((point) => `${point.x},${point.y}`).join(" ")} />}
                {points.map((point) =>
                  shape === "line" ? (
                    <circle key={point.x} cx={point.x} cy={point.y} r={2}>
                      <title>{point.label}</title>
                    </circle>
                  ) : (
                    <rect
                      key={point.x}
                      x={point.x - width * 0.35}
                      y={point.y}
                      width={width * 0.7}
                      height={PLOT.bottom - point.y}
                      rx={1.5}
                    >
                      <title>{point.label}</title>
                    </rect>
                  ),
                )}
              </g>
            );
          })}
        </svg>
      )}
    </section>
  );
}
