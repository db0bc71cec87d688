import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { endpointEmbedder, localComparer, localEmbedder, localReranker } from "../../adapters/models/index.ts";
import { MemvouchError } from "../../domain/errors.ts";
import type { PolicyInput } from "../../domain/policy.ts";
import { POLICY_NAMES } from "../../domain/ready-policies.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import type { ScopedMemory } from "../../engine/scoped-memory.ts";
import type { Comparer } from "../../ports/comparer.ts";
import type { Embedder } from "../../ports/embedder.ts";
import type { Reranker } from "../../ports/reranker.ts";
import { DEFAULT_URL, openMemory } from "../../setup/open-memory.ts";
import { languageModelFromEnvironment } from "./language-model.ts";
import { remark, showNotice } from "./terminal.ts";

export const DEFAULT_SUBJECT = "default";

export interface CliSettings {
  readonly db: string;
  readonly tenant?: string;
  readonly subject?: string;
  /** When the subject is a repository: the person's own subject, whose memory applies in every repository. */
  readonly person?: string;
  readonly json?: boolean;
  readonly policy?: string | PolicyInput;
  readonly embedder?: string;
  readonly comparer?: string;
  readonly examples?: string;
  readonly reranker?: string;
  readonly deferred?: boolean;
  readonly clock?: () => number;
}

export function addSettings(program: Command): Command {
  return program
    .addOption(
      new Option("--db <url>", "The store: a file, or a postgres:// URL").env("MEMVOUCH_DB").default(DEFAULT_URL),
    )
    .addOption(new Option("--tenant <name>", 'The tenant ("default" if not given)').env("MEMVOUCH_TENANT"))
    .addOption(
      new Option("--subject <name>", `Whose memory ("${DEFAULT_SUBJECT}" if not given)`).env("MEMVOUCH_SUBJECT"),
    )
    .addOption(
      new Option("--policy <file>", `A policy, or one of ${POLICY_NAMES.join(", ")}. The store then keeps it`).env(
        "MEMVOUCH_POLICY",
      ),
    )
    .addOption(
      new Option("--embedder <model>", 'A model\'s name or folder, "multilingual", or "none" for keywords alone').env(
        "MEMVOUCH_EMBEDDER",
      ),
    )
    .addOption(
      new Option("--comparer <folder>", 'A folder with the revision model, or "none" for plain wordings alone').env(
        "MEMVOUCH_COMPARER",
      ),
    )
    .addOption(new Option("--examples <file>", "Your own examples of what bears on what").env("MEMVOUCH_EXAMPLES"))
    .addOption(new Option("--reranker <model>", 'A model for --effort thorough, or "default"').env("MEMVOUCH_RERANKER"))
    .option("--repo <folder>", "Use a coding agent's memory of the repository that this folder is in")
    .option("--json", "Print the result as JSON");
}

export function embedderFor({ embedder: model }: Pick<CliSettings, "embedder">): Embedder | false {
  const { MEMVOUCH_EMBEDDER_URL: url, MEMVOUCH_EMBEDDER_KEY: key } = process.env;
  const { MEMVOUCH_EMBEDDER_QUERY_PREFIX: query, MEMVOUCH_EMBEDDER_PASSAGE_PREFIX: passage } = process.env;
  const prefixes = query || passage ? { query, passage } : undefined;
  if (model === "none") return false;
  if (!url) return localEmbedder({ model, prefixes, notify: showNotice });
  if (model) return endpointEmbedder({ url, model, key, prefixes });
  throw new MemvouchError(
    "INVALID_INPUT",
    "MEMVOUCH_EMBEDDER_URL is set, but no model is named. Set MEMVOUCH_EMBEDDER too.",
  );
}

export function comparerFor({
  embedder,
  comparer: model,
}: Pick<CliSettings, "embedder" | "comparer">): Comparer | false {
  return (model ?? embedder) !== "none" && localComparer({ model, notify: showNotice });
}

function rerankerFor({ reranker: model }: CliSettings): Reranker | undefined {
  return model ? localReranker({ model: model === "default" ? undefined : model, notify: showNotice }) : undefined;
}

/** What to do when `--db` names a file that does not exist. Only a write creates one. */
export type IfMissing = "create" | "treat as empty" | "refuse";

export async function withMemory<T>(
  settings: CliSettings,
  ifMissing: IfMissing,
  work: (memory: MemoryStore) => Promise<T>,
): Promise<T> {
  let url = settings.db;
  if (ifMissing !== "create" && url !== ":memory:" && !url.includes("://") && !existsSync(url)) {
    const problem = `There is no store at ${url}. Name one with --db, or start one with remember or import.`;
    if (ifMissing === "refuse") throw new MemvouchError("NOT_FOUND", problem);
    remark(problem);
    url = ":memory:";
  }
  const memory = await openMemory({
    url,
    policy: settings.policy,
    examples: settings.examples,
    llm: languageModelFromEnvironment(),
    deferred: settings.deferred,
    clock: settings.clock,
    embedder: embedderFor(settings),
    comparer: comparerFor(settings),
    reranker: rerankerFor(settings),
    notify: showNotice,
  });
  try {
    return await work(memory);
  } finally {
    await memory.close();
  }
}

export function scopeIn(memory: MemoryStore, { tenant, subject = DEFAULT_SUBJECT }: CliSettings): ScopedMemory {
  return memory.scope({ tenant, subject });
}
