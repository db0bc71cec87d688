import type { Estimate } from "../score/statistics.ts";
import { type Markup, markup } from "./markup.ts";
import { compact } from "./rows.ts";

/** Mostly Okabe and Ito's colours, which stay apart under colour blindness. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8a8f98", "#7a5195"];
const GRID = markup`stroke="currentColor" stroke-opacity=".12"`;
const FAINT = markup`fill-opacity=".7"`;
/** A high estimate of the mean width, since text cannot be measured here. */
const CHARACTER_WIDTH = 7;

export function colourOf(position: number): string {
  return COLOURS[position % COLOURS.length] as string;
}

export interface Key {
  readonly name: string;
  readonly colour: string;
}

/** Adds the legend. Text takes the colour of the page around it. */
function frame(title: string, width: number, height: number, keys: readonly Key[], body: Markup): Markup {
  let x = 0;
  let y = height + 16;
  const legend = keys.map(({ name, colour }) => {
    const span = 34 + name.length * CHARACTER_WIDTH;
    if (x + span > width) [x, y] = [0, y + 18];
    const entry = markup`<circle cx="${x + 6}" cy="${y - 4}" r="5" fill="${colour}"/><text x="${x + 15}" y="${y}">${name}</text>`;
    x += span;
    return entry;
  });
  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${y + 8}" role="img" aria-label="${title}"
    font-family="system-ui, sans-serif" font-size="12" fill="currentColor">${body}${legend}</svg>`;
}

function verticalRule(x: number, top: number, bottom: number, label: string, labelY: number): Markup {
  return markup`<path d="M${x} ${top}V${bottom}" ${GRID}/>
    <text x="${x}" y="${labelY}" text-anchor="middle" ${FAINT}>${label}</text>`;
}

export interface DotRow {
  readonly label: string;
  /** One for each key. */
  readonly cells: readonly (Estimate | undefined)[];
}

/** Figures from 0 to 1, each system a dot with its interval. */
export function dotChart(title: string, keys: readonly Key[], rows: readonly DotRow[]): Markup {
  const [width, top] = [900, 22];
  const left = 16 + CHARACTER_WIDTH * Math.max(0, ...rows.map((row) => row.label.length));
  const step = Math.max(26, 10 + keys.length * 5);
  const bottom = top + rows.length * step;
  const x = (value: number): number => left + value * (width - left - 16);
  const grid = [0, 0.2, 0.4, 0.6, 0.8, 1].map((tick) => verticalRule(x(tick), top, bottom, String(tick), 14));
  const lines = rows.map(({ label, cells }, r) => {
    const middle = top + (r + 0.5) * step;
    const dots = keys.map(({ name, colour }, s) => {
      const cell = cells[s];
      if (!cell) return undefined;
      const y = middle + (s - (keys.length - 1) / 2) * 5;
      return markup`<g><title>${name}: ${cell.value.toFixed(3)}</title>
        <path d="M${x(cell.low)} ${y}H${x(cell.high)}" stroke="${colour}" stroke-opacity=".4" stroke-width="2"/>
        <circle cx="${x(cell.value)}" cy="${y}" r="${s === 0 ? 5 : 3.5}" fill="${colour}"/></g>`;
    });
    return markup`<path d="M0 ${middle + step / 2}H${width}" ${GRID}/><text y="${middle + 4}">${label}</text>${dots.reverse()}`;
  });
  return frame(title, width, bottom + 6, keys, markup`${grid}${lines}`);
}

/** A bar for each row, split among the keys in proportion to its counts. */
export function stackChart(
  title: string,
  keys: readonly Key[],
  rows: readonly { label: string; counts: number[] }[],
): Markup {
  const [width, step, longestLabel] = [440, 32, 20];
  const left = 22 + CHARACTER_WIDTH * Math.min(longestLabel, Math.max(...rows.map((row) => row.label.length)));
  const bars = rows.map(({ label, counts }, r) => {
    const total = counts.reduce((all, count) => all + count, 0);
    const y = r * step;
    let end = left;
    const parts = keys.map(({ name, colour }, i) => {
      const count = counts[i] ?? 0;
      if (count === 0) return undefined;
      const span = (count / total) * (width - left);
      end += span;
      const share = markup`<text x="${end - span / 2}" y="${y + 20}" text-anchor="middle" fill="#fff">${Math.round((100 * count) / total)}%</text>`;
      return markup`<g><title>${name}: ${count} of ${total}</title>
        <rect x="${end - span}" y="${y + 4}" width="${span}" height="24" fill="${colour}"/>${span > 32 && share}</g>`;
    });
    return markup`<text y="${y + 20}">${label.slice(0, longestLabel)}</text>${parts}`;
  });
  return frame(title, width, rows.length * step + 4, keys, markup`${bars}`);
}

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly label: string;
}

export interface Series extends Key {
  readonly line: readonly Point[];
  /** Drawn as a ring, apart from the line. */
  readonly ring?: Point;
}

export interface Axes {
  readonly x: string;
  readonly y: string;
  /** A logarithmic x axis that fits the data. Otherwise both run from 0 to 1. */
  readonly logarithmic?: boolean;
  readonly labelPoints?: boolean;
}

export function lineChart(title: string, series: readonly Series[], axes: Axes): Markup {
  const [width, left, right, top, bottom] = [440, 50, 422, 14, 230];
  const position = (value: number): number => (axes.logarithmic ? Math.log10(Math.max(value, 1)) : value);
  const positions = series
    .flatMap(({ line, ring }) => (ring ? [...line, ring] : line))
    .map((point) => position(point.x));
  const from = axes.logarithmic ? Math.floor(Math.min(...positions)) : 0;
  const to = axes.logarithmic ? Math.max(Math.ceil(Math.max(...positions)), from + 1) : 1;
  const x = (value: number): number => left + ((position(value) - from) / (to - from)) * (right - left);
  const y = (value: number): number => bottom - value * (bottom - top);
  const quarters = [0, 0.25, 0.5, 0.75, 1];
  const ticks = axes.logarithmic ? Array.from({ length: to - from + 1 }, (_, i) => 10 ** (from + i)) : quarters;
  const grid = [
    ...ticks.map((tick) => verticalRule(x(tick), top, bottom, compact(tick), bottom + 18)),
    ...quarters.map(
      (tick) => markup`<path d="M${left} ${y(tick)}H${right}" ${GRID}/>
        <text x="${left - 8}" y="${y(tick) + 4}" text-anchor="end" ${FAINT}>${tick}</text>`,
    ),
    markup`<text x="${(left + right) / 2}" y="${bottom + 35}" text-anchor="middle" ${FAINT}>${axes.x}</text>
      <text transform="translate(10 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle" ${FAINT}>${axes.y}</text>`,
  ];
  const drawn = series.map(({ name, colour, line, ring }) => {
    const mark = (point: Point, style: Markup): Markup => markup`<circle cx="${x(point.x)}" cy="${y(point.y)}" ${style}>
      <title>${name}, ${point.label}: ${compact(point.x)}, ${point.y.toFixed(3)}</title></circle>`;
    const label = (point: Point): Markup =>
      markup`<text x="${x(point.x) + 7}" y="${y(point.y) - 6}" font-size="10" ${FAINT}>${point.label}</text>`;
    const path = line.map((point) => markup`${x(point.x)},${y(point.y)} `);
    return markup`<polyline points="${path}" fill="none" stroke="${colour}" stroke-width="2"/>
      ${line.map((point) => mark(point, markup`r="3" fill="${colour}"`))}${axes.labelPoints && line.map(label)}
      ${ring && mark(ring, markup`r="6" fill="transparent" stroke="${colour}" stroke-width="2.5"`)}`;
  });
  return frame(title, width, bottom + 40, series, markup`${grid}${drawn.reverse()}`);
}
