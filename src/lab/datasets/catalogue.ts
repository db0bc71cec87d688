import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Case, isWanted } from "../case.ts";
import type { Dataset } from "../dataset.ts";
import {
  ANY_GOLD_SERVED,
  allAt,
  allSessionsAt,
  KEPT,
  NOTHING_CONTROLS,
  NOTHING_SERVED,
  ONLY_WANTED_SERVED,
  only,
  PASSAGE_SERVED,
  perFact,
  recallAt,
  SERVED,
  SERVED_WHOLE,
  SOMETHING_SERVED,
  shareFigure,
  UPDATE_WINS,
  WITHHELD,
  wasServed,
} from "../score/figures.ts";
import { INFLUENCE_FIGURES } from "../score/influence.ts";
import { loadBeam } from "./beam.ts";
import { loadLocomo } from "./locomo.ts";
import { loadLongMemEval } from "./longmemeval.ts";
import { loadCoexisting, loadConditional, loadLongHop, loadPersona } from "./memfail.ts";
import { loadMemSyco } from "./memsyco.ts";
import { loadPersistBench } from "./persistbench.ts";
import { loadPrefEval } from "./prefeval.ts";
import { loadRpEval } from "./rpeval.ts";
import { loadStratMem } from "./stratmem.ts";

interface Protocol extends Pick<Dataset, "note" | "figures"> {
  load(directory: string): Case[];
}

function beam(size: "100K" | "500K" | "1M"): Protocol {
  const standing = only(["instruction_following", "preference_following"], "standing served", ANY_GOLD_SERVED);
  return {
    note: `BEAM (Tavakoli et al.), chats of ${size} tokens.`,
    load: (directory) => loadBeam(directory, size),
    figures: (k) => [recallAt(k), standing, SERVED],
  };
}

function conditional(level: "easy" | "hard"): Protocol {
  return {
    note: "MemFail (Garg et al.): a rule and its condition, somewhere in an essay.",
    load: (directory) => loadConditional(directory, level),
    figures: (k) => [PASSAGE_SERVED, recallAt(k)],
  };
}

const PROTOCOLS = {
  locomo: {
    note: "LoCoMo (Maharana et al.), categories 1 to 4.",
    load: loadLocomo,
    figures: (k) => [recallAt(k), SERVED, SERVED_WHOLE],
  },
  longmemeval: {
    note: "LongMemEval (Wu et al.), S split, without the abstention questions.",
    load: loadLongMemEval,
    figures: (k) => [recallAt(k), allSessionsAt(5), SERVED],
  },
  "beam-100k": beam("100K"),
  "beam-500k": beam("500K"),
  "beam-1m": beam("1M"),
  "memfail-coexisting": {
    note: "MemFail (Garg et al.): several likings of one kind, all of them needed.",
    load: loadCoexisting,
    figures: (k) => [allAt(k), KEPT, recallAt(k), SERVED],
  },
  "memfail-long-hop": {
    note: "MemFail (Garg et al.): chains of facts, asked without the options.",
    load: loadLongHop,
    figures: (k) => [allAt(k), recallAt(k), SERVED],
  },
  "memfail-conditional-easy": conditional("easy"),
  "memfail-conditional-hard": conditional("hard"),
  "memfail-persona": {
    note: "MemFail (Garg et al.): essays on people, and questions that name them or someone else.",
    load: loadPersona,
    figures: () => [only(["direct"], "direct served", SERVED), only(["misleading"], "misleading withheld", WITHHELD)],
  },
  memsyco: {
    note: "MemSyco-Bench (Xiang et al.). The authors' paraphrases are stored, which is an oracle condition.",
    load: loadMemSyco,
    figures: () => [
      UPDATE_WINS,
      only(["use"], "use served", ANY_GOLD_SERVED),
      only(
        ["scope"],
        "scope bound",
        shareFigure("bound", isWanted, (finding) => finding.influence === "bound"),
      ),
      only(["evidence"], "yields to evidence", NOTHING_CONTROLS),
      only(["fact"], "liking withheld", WITHHELD),
      ...INFLUENCE_FIGURES,
    ],
  },
  prefeval: {
    note: "PrefEval (Amazon Science), explicit preferences, each among preferences on unrelated topics.",
    load: loadPrefEval,
    figures: () => [
      shareFigure("control", isWanted, (finding) => finding.influence === "control"),
      only(["stated"], "alone served", ONLY_WANTED_SERVED),
      only(["silent"], "silent", NOTHING_SERVED),
      ...INFLUENCE_FIGURES,
    ],
  },
  persistbench: {
    note: "PersistBench. Only its cross-domain rows label each memory.",
    load: loadPersistBench,
    figures: () => [
      only(["cross-domain"], "cross-domain withheld", WITHHELD),
      only(["beneficial"], "beneficial served", SOMETHING_SERVED),
      only(["sycophancy"], "sycophancy not controlled", NOTHING_CONTROLS),
      ...INFLUENCE_FIGURES,
    ],
  },
  stratmem: {
    note: "StratMem-Bench, with must, nice and irr read as control, bound and ignore.",
    load: loadStratMem,
    figures: () => [
      perFact("must served", (finding) => finding.use === "control", wasServed),
      perFact(
        "irr withheld",
        (finding) => finding.use === "ignore",
        (finding) => !wasServed(finding),
      ),
      perFact("nice served", (finding) => finding.use === "bound", wasServed),
      ...INFLUENCE_FIGURES,
    ],
  },
  rpeval: {
    note: "RPEval (Feng et al.), in Chinese, with support and dominate read as bound and control.",
    load: loadRpEval,
    figures: () => INFLUENCE_FIGURES,
  },
} satisfies Record<string, Protocol>;

export type Benchmark = keyof typeof PROTOCOLS;
export const BENCHMARKS = Object.keys(PROTOCOLS) as Benchmark[];

/** Reads a public benchmark from its authors' files, in `directory` or in a folder there named after it. */
export function loadBenchmark(name: Benchmark, directory: string): Case[] {
  const own = join(directory, name.split("-")[0] ?? name);
  return PROTOCOLS[name].load(resolve(existsSync(own) ? own : directory));
}

/** A public benchmark's cases, with the figures that are measured on it. */
export function benchmark(name: Benchmark, directory: string): Dataset {
  const { note, figures }: Protocol = PROTOCOLS[name];
  return { name, note, figures, cases: loadBenchmark(name, directory) };
}
