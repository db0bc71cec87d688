import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { MemvouchError } from "../../domain/errors.ts";
import { LIMITS } from "../../domain/limits.ts";
import { isPolicyName, READY_POLICIES } from "../../domain/ready-policies.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { type CliSettings, DEFAULT_SUBJECT, scopeIn } from "./settings.ts";

export function homeFolder(): string {
  return join(homedir(), ".memvouch");
}

/** A coding agent's settings: one store for all repositories, which starts with the developer policy. */
export function codingSettings(command: Command): CliSettings {
  const settings = command.optsWithGlobals<CliSettings>();
  const db =
    command.getOptionValueSourceWithGlobals("db") === "default" ? join(homeFolder(), "memory.db") : settings.db;
  const policy = settings.policy ?? (db.includes("://") || existsSync(db) ? undefined : "developer");
  // A file of that name in the repository must not pass for the ready policy.
  return { ...settings, db, policy: isPolicyName(policy) ? READY_POLICIES[policy] : policy };
}

/** The settings for the repository that a folder is in. The subject that was named becomes the person. */
export function inRepository(settings: CliSettings, folder: string): CliSettings & { person: string; subject: string } {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new MemvouchError("NOT_FOUND", `There is no folder ${folder}. Name one in the repository.`);
  return { ...settings, person: settings.subject ?? DEFAULT_SUBJECT, subject: `repo:${rootOf(folder)}` };
}

/** All worktrees of a repository have one root. A folder outside any is its own. */
function rootOf(folder: string): string {
  const options = { cwd: folder, encoding: "utf8" } as const;
  const git = spawnSync("git", ["rev-parse", "--git-common-dir"], options);
  const path = realpathSync(git.status === 0 ? resolve(realpathSync(folder), git.stdout.trimEnd()) : folder);
  return basename(path) === ".git" ? dirname(path) : path;
}

/** Lets the repository read the person's memory, unless they have withdrawn that, and gives the `alongside` that does so. */
export async function sharePerson(memory: MemoryStore, settings: CliSettings): Promise<string[] | undefined> {
  const { person, subject } = settings;
  if (person === undefined || subject === undefined) return undefined;
  const own = scopeIn(memory, { ...settings, subject: person });
  if ((await own.permissions()).grants.some((grant) => grant.with === subject)) return [person];
  const { items } = await own.ledger({ types: ["grant"], limit: LIMITS.pageSize });
  if (items.some(({ detail }) => detail?.to === subject)) return undefined;
  await own.share({ with: subject });
  return [person];
}
