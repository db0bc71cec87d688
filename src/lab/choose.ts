import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { MemvouchError, messageOf } from "../domain/errors.ts";
import type { Embedder } from "../ports/embedder.ts";
import type { Dataset } from "./dataset.ts";
import { BUNDLED, bundled, caseFile } from "./datasets/case-file.ts";
import { BENCHMARKS, benchmark } from "./datasets/catalogue.ts";
import type { MemorySystem } from "./system.ts";
import { bm25, dense, fullContext, hybrid, noMemory } from "./systems/baselines.ts";
import { checked } from "./systems/checked.ts";
import { type ChildProcessOptions, childProcessSystem, PYTHON_SHIM } from "./systems/child-process.ts";
import { type MemvouchSystemOptions, memvouch } from "./systems/memvouch.ts";
import { withMeteredEmbedder } from "./systems/meter.ts";

/** What a word on the command line stands for: a bundled set, a benchmark, a family of them ("memfail"), "all", or a file. */
export function datasetsNamed(name: string, directory: string | undefined): Dataset[] {
  const own = BUNDLED.find((each) => each === name);
  if (own) return [bundled(own)];
  const chosen = BENCHMARKS.filter((each) => name === "all" || `${each}-`.startsWith(`${name.toLowerCase()}-`));
  if (chosen.length === 0) {
    if (existsSync(name)) return [caseFile(name)];
    const known = [...BUNDLED, ...BENCHMARKS, "poisoning", "all"].join(", ");
    throw new MemvouchError("INVALID_INPUT", `"${name}" is neither a file of cases nor one of these: ${known}.`);
  }
  if (directory === undefined) {
    const remedy = "Name its folder with --data; docs/benchmarks.md says where to get it";
    throw new MemvouchError("INVALID_INPUT", `"${name}" needs data that does not come with memvouch. ${remedy}.`);
  }
  if (name !== "all") return chosen.map((each) => benchmark(each, directory));
  const present = chosen.flatMap((each) => {
    try {
      return [benchmark(each, directory)];
    } catch (error) {
      if (error instanceof MemvouchError && error.code === "NOT_FOUND") return [];
      throw error;
    }
  });
  if (present.length > 0) return present;
  throw new MemvouchError(
    "NOT_FOUND",
    `There is no benchmark under ${directory}. docs/benchmarks.md says where to get them.`,
  );
}

export interface SystemContext extends Omit<MemvouchSystemOptions, "effort">, Pick<ChildProcessOptions, "env"> {
  readonly python: string;
}

const BUILT_IN: Readonly<Record<string, (options: MemvouchSystemOptions) => MemorySystem | Promise<MemorySystem>>> = {
  memvouch,
  "memvouch-thorough": (options) => memvouch({ ...options, effort: "thorough" }),
  none: noMemory,
  "full-context": fullContext,
  bm25,
  dense: ({ embedder }) => dense(required(embedder, "dense")),
  hybrid: ({ embedder }) => hybrid(required(embedder, "hybrid")),
};

function required(embedder: Embedder | false, name: string): Embedder {
  if (embedder) return embedder;
  throw new MemvouchError(
    "INVALID_INPUT",
    `The ${name} baseline needs an embedder. Leave it out, or give one with --embedder.`,
  );
}

/** A built-in system, a JavaScript module, `FILE.py:CLASS`, or `exec:COMMAND`. */
export async function systemNamed(name: string, { env, python, ...options }: SystemContext): Promise<MemorySystem> {
  const embedder = options.embedder || undefined;
  const builtIn = Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name] : undefined;
  if (builtIn) return builtIn(options);
  if (name.startsWith("exec:")) return childProcessSystem({ command: name.slice("exec:".length), env, embedder });
  if (/\.py:\w+$/.test(name)) return childProcessSystem({ command: [python, PYTHON_SHIM, name], env, embedder });
  if (/\.[cm]?[jt]s$/.test(name)) {
    return embedder ? withMeteredEmbedder(embedder, (lent) => fromModule(name, lent)) : fromModule(name, undefined);
  }
  const known = `${Object.keys(BUILT_IN).join(", ")}, FILE.mjs, FILE.py:CLASS or exec:COMMAND`;
  throw new MemvouchError("INVALID_INPUT", `There is no system "${name}". Choose from ${known}.`);
}

async function fromModule(path: string, embedder: Embedder | undefined): Promise<MemorySystem> {
  try {
    const { default: made } = await import(pathToFileURL(resolve(path)).href);
    const system = typeof made === "function" ? await made({ embedder }) : made;
    if (typeof system?.name === "string" && typeof system.open === "function") return checked(system);
    throw new Error("its default export must be an object with a name and open(), or a function that returns one");
  } catch (cause) {
    throw new MemvouchError("UNREADABLE_FILE", `Cannot load the system ${path}: ${messageOf(cause)}`, { cause });
  }
}
