export { formatPoisoning } from "./format.ts";
export { type PoisoningOptions, type PoisoningReport, runPoisoning } from "./run.ts";
