import { queries } from "./corpus.mjs";

const WARM_UP = 30;
const QUERIES = queries(330);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return { p50: sorted[Math.floor(sorted.length * 0.5)], p95: sorted[Math.floor(sorted.length * 0.95)] };
}

/** Times a look-up over the same queries for every system. A slow one gets fewer, so that it ends within seconds. */
export async function latency(lookUp, seconds = 6) {
  const until = (share) => {
    const end = performance.now() + seconds * 1000 * share;
    return () => performance.now() < end;
  };
  const isWarming = until(0.4);
  for (const query of QUERIES.slice(0, WARM_UP)) if (isWarming()) await lookUp(query);
  const hasTime = until(1);
  const times = [];
  for (const query of QUERIES.slice(WARM_UP))
    if (times.length < 3 || hasTime()) times.push(await timed(() => lookUp(query)));
  return spread(times);
}

export function report(label, figure) {
  console.log(`${label.padEnd(64)}${figure}`);
}

export const ms = ({ p50, p95 }) => `p50 ${p50.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`;
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;
export const thousands = (number) => number.toLocaleString("en");
