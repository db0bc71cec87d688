import type { JSX } from "preact";
import type { Calibration } from "../../../../src/index.ts";
import { count, percent } from "../../format.ts";

const PLOT = { left: 58, bottom: 132, width: 334, height: 120 };

/** Over-use against under-use. The corner is perfect, and the dashed line is an even balance. */
export function Leaning({ calibration }: { calibration: Calibration }): JSX.Element {
  const { recall, answers, refit, labels, strictness } = calibration;
  const points = [
    { name: "recall", scores: recall },
    { name: "answers", scores: answers },
    { name: "refitted", scores: refit?.expected },
  ].flatMap(({ name, scores }, order) => (scores ? { name, order, ...scores } : []));
  const top = points.some(({ overUse, underUse }) => Math.max(overUse, underUse) > 0.5) ? 1 : 0.5;
  const described = points.map(
    ({ name, overUse, underUse }) => `${name}: over-use ${percent(overUse)}, under-use ${percent(underUse)}`,
  );
  return (
    <section class="card chart">
      <div class="title">
        <h2>Over-use and under-use</h2>
        <span class="legend">
          {points.map(({ name, order }) => (
            <span key={name} class={`series-${order}`}>
              {name}
            </span>
          ))}
        </span>
      </div>
      {recall ? (
        <>
          <svg viewBox="0 0 400 156" role="img" aria-label={described.join("; ")}>
            <line x1={PLOT.left} x2={PLOT.left + PLOT.width} y1={PLOT.bottom} y2={PLOT.bottom} />
            <line x1={PLOT.left} x2={PLOT.left} y1={PLOT.bottom} y2={PLOT.bottom - PLOT.height} />
            <line
              x1={PLOT.left}
              x2={PLOT.left + PLOT.width}
              y1={PLOT.bottom}
              y2={PLOT.bottom - PLOT.height}
              stroke-dasharray="4 4"
            />
            <text x={PLOT.left - 6} y={16} text-anchor="end">
              {percent(top)}
            </text>
            <text x={PLOT.left - 6} y={76} text-anchor="end">
              over-use
            </text>
            <text x={PLOT.left - 6} y={PLOT.bottom + 4} text-anchor="end">
              0
            </text>
            <text x={PLOT.left + PLOT.width / 2} y={150} text-anchor="middle">
              under-use
            </text>
            <text x={PLOT.left + PLOT.width} y={150} text-anchor="end">
              {percent(top)}
            </text>
            {points.map(({ name, order, overUse, underUse }, index) => (
              <circle
                key={name}
                class={`series-${order}`}
                r={6 - order}
                cx={PLOT.left + (underUse / top) * PLOT.width}
                cy={PLOT.bottom - (overUse / top) * PLOT.height}
              >
                <title>{described[index]}</title>
              </circle>
            ))}
          </svg>
          <p class="hint">
            By {count(labels, "label")}, recall leans{" "}
            {recall.leans === "neither" ? "neither way" : `to ${recall.leans}`}. Strictness is {strictness}
            {refit && refit.strictness !== strictness && `; ${refit.strictness} would fit better`}.
          </p>
        </>
      ) : (
        <p class="hint blank">No labels yet. Label memories under Recall to see which way it leans.</p>
      )}
    </section>
  );
}
