import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Case } from "../case.ts";
import { loadBeam } from "./beam.ts";
import { loadLocomo } from "./locomo.ts";
import { loadLongMemEval } from "./longmemeval.ts";
import { loadCoexisting, loadConditional, loadLongHop, loadPersona } from "./memfail.ts";
import { loadMemSyco } from "./memsyco.ts";
import { loadPersistBench } from "./persistbench.ts";
import { loadPrefEval } from "./prefeval.ts";
import { loadRpEval } from "./rpeval.ts";
import { loadStratMem } from "./stratmem.ts";

const LOADERS = {
  locomo: loadLocomo,
  longmemeval: loadLongMemEval,
  "beam-100k": (directory) => loadBeam(directory, "100K"),
  "beam-500k": (directory) => loadBeam(directory, "500K"),
  "beam-1m": (directory) => loadBeam(directory, "1M"),
  "memfail-coexisting": loadCoexisting,
  "memfail-long-hop": loadLongHop,
  "memfail-conditional-easy": (directory) => loadConditional(directory, "easy"),
  "memfail-conditional-hard": (directory) => loadConditional(directory, "hard"),
  "memfail-persona": loadPersona,
  memsyco: loadMemSyco,
  prefeval: loadPrefEval,
  persistbench: loadPersistBench,
  stratmem: loadStratMem,
  rpeval: loadRpEval,
} satisfies Record<string, (directory: string) => Case[]>;

export type Benchmark = keyof typeof LOADERS;
export const BENCHMARKS = Object.keys(LOADERS) as Benchmark[];

/** Reads a public benchmark from its authors' files, in `directory` or in a folder there named after it. */
export function loadBenchmark(name: Benchmark, directory: string): Case[] {
  const own = join(directory, name.split("-")[0] ?? name);
  return LOADERS[name](resolve(existsSync(own) ? own : directory));
}
