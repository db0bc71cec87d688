import { existsSync } from "node:fs";
import { Command } from "commander";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import { type Message, openMemory } from "../../../index.ts";
import { count } from "../../../util/count.ts";
import { languageModelFromEnvironment } from "../language-model.ts";
import { type CliSettings, comparerFor, embedderFor, withMemory } from "../settings.ts";
import { paint, plain, print, printJson } from "../terminal.ts";

interface Diagnosis {
  readonly status: "ok" | "weak" | "skipped" | "failed";
  readonly detail: string;
}

const OLDEST_NODE = [20, 20] as const;
const COLOURS = { ok: "green", weak: "yellow", skipped: "dim", failed: "red" } as const;

/** Its sentences depend on each other through "she", so a working model has something to extract. */
const SAMPLE: Message = {
  role: "user",
  content: "My niece is called Edda. She plays the oboe. She cannot eat walnuts.",
};

const CHANGE = { earlier: { text: "Edda plays the oboe." }, later: { text: "Edda has given up music." } };

const CHECKS: Record<string, (settings: CliSettings) => Promise<Diagnosis>> = {
  node: checkNode,
  installation: checkInstallation,
  store: checkStore,
  embedder: checkEmbedder,
  comparer: checkComparer,
  "language model": checkLanguageModel,
};

export function doctorCommand(): Command {
  return new Command("doctor")
    .description("Check the installation, the store, and whether the configured models work")
    .action(async (_flags: unknown, command: Command) => {
      const settings = command.optsWithGlobals<CliSettings>();
      const checks = [];
      for (const [name, check] of Object.entries(CHECKS)) {
        const { status, detail } = await check(settings).catch((error) => failed(messageOf(error)));
        checks.push({ name, status, detail });
        if (!settings.json) print(`${paint(COLOURS[status], status.padEnd(7))} ${name.padEnd(14)} ${plain(detail)}`);
      }
      const ok = checks.every(({ status }) => status !== "failed");
      if (settings.json) printJson({ ok, checks });
      if (!ok) process.exitCode = 1;
    });
}

function failed(detail: string): Diagnosis {
  return { status: "failed", detail };
}

async function checkNode(): Promise<Diagnosis> {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const isOld = (major - OLDEST_NODE[0] || minor - OLDEST_NODE[1]) < 0;
  if (isOld) return failed(`${process.version} is too old. Install Node.js ${OLDEST_NODE.join(".")} or later.`);
  return { status: "ok", detail: `${process.version} on ${process.platform} ${process.arch}` };
}

async function checkInstallation(): Promise<Diagnosis> {
  const memory = await openMemory({ url: ":memory:", embedder: false });
  try {
    const scope = memory.scope({ subject: "doctor" });
    await scope.remember(SAMPLE);
    if ((await scope.search("oboe")).items.length === 0) return failed("A sample was not found. Reinstall memvouch.");
    return { status: "ok", detail: "a sample was stored and found in a throwaway store" };
  } finally {
    await memory.close();
  }
}

async function checkStore(settings: CliSettings): Promise<Diagnosis> {
  const { db } = settings;
  if (!db.includes("://") && !existsSync(db)) return { status: "skipped", detail: `there is none at ${db} yet` };
  // Opening with a policy would replace the one that the store keeps.
  return withMemory({ ...settings, policy: undefined }, "refuse", async (memory) => {
    const [{ ok }, { subjects, entries }] = [await memory.verify(), await memory.stats()];
    if (!ok) return failed("Its ledger does not verify. Run memvouch verify to see where.");
    return { status: "ok", detail: `${count(subjects, "subject")}, ${count(entries, "entry", "entries")}, verified` };
  });
}

async function checkEmbedder(settings: CliSettings): Promise<Diagnosis> {
  const embedder = embedderFor(settings);
  if (!embedder) return { status: "skipped", detail: "none is set, so search uses keywords alone" };
  const [vector] = await embedder.embed([SAMPLE.content], "passage");
  if (!vector?.length) throw new MemvouchError("MODEL_FAILED", `${embedder.id} gave no vector. Choose another model.`);
  return { status: "ok", detail: `${embedder.id}, ${vector.length} dimensions` };
}

async function checkComparer(settings: CliSettings): Promise<Diagnosis> {
  const comparer = comparerFor(settings);
  if (!comparer) return { status: "skipped", detail: "none is set, so only plainly worded changes are noticed" };
  const [found] = await comparer.compare([CHANGE]);
  if (found?.relation !== "replaces")
    return failed(`${comparer.id} missed a change. Give it the model that its adapter was trained on.`);
  return { status: "ok", detail: `${comparer.id} noticed a sample change` };
}

async function checkLanguageModel(): Promise<Diagnosis> {
  const llm = languageModelFromEnvironment();
  if (!llm) return { status: "skipped", detail: "none is set (MEMVOUCH_LLM_URL), and none is needed" };
  const memory = await openMemory({ url: ":memory:", embedder: false, llm, notify: () => {} });
  try {
    const { extraction, promoted, evidence } = await memory.scope({ subject: "doctor" }).remember(SAMPLE);
    if (extraction?.error) return failed(extraction.error);
    const faults = Object.entries(extraction?.faults ?? {}).map(([fault, times]) => `${times} ${fault}`);
    const valid = promoted.filter((item) => item.evidence !== evidence[0]?.id).length;
    const detail = [`${llm.id} added ${count(valid, "valid write")} to a sample`, ...faults].join(", ");
    if (extraction?.status === "failed") return failed(`${detail}. Choose a stronger model, or unset it.`);
    return {
      status: valid > 0 ? "ok" : "weak",
      detail: valid > 0 ? detail : `${detail}, though its reply was in order`,
    };
  } finally {
    await memory.close();
  }
}
