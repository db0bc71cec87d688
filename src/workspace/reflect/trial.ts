import { ROLES } from "../../domain/message.ts";
import {
  type Access,
  type LanguageModel,
  type LedgerEntry,
  LIMITS,
  type MemoryOptions,
  MemvouchError,
  type Message,
  openMemory,
  type Permissions,
  type ScopedMemory,
} from "../../index.ts";
import { firstItems } from "../pages.ts";
import { type Probe, probes, runProbe } from "../probes.ts";
import { keepStrategy, type Strategy, type TrialScore } from "../strategy.ts";
import { workspaceTools } from "../tools/tools.ts";
import type { Budget } from "./budget.ts";
import { runLoop } from "./loop.ts";

export interface StrategyTrial {
  readonly llm: LanguageModel;
  readonly budget: Budget;
  readonly access: Access;
  /** How the throwaway copies are opened. */
  readonly copies: Pick<MemoryOptions, "embedder" | "comparer" | "policy" | "strictness">;
}

export interface Revision {
  readonly text: string;
  readonly kept: boolean;
  readonly reason: string;
  readonly trial?: TrialScore;
}

/** What both copies start from. */
interface Original {
  readonly messages: readonly Message[];
  readonly policy: MemoryOptions["policy"];
  /** A policy can make access depend on these. */
  readonly consents: Permissions["consents"];
}

const MESSAGES_COPIED = 300;

/**
 * Has the agent organise two fresh copies of the ledger, one under each note, and asks both the held-out probes. The
 * copies hold no probes, and nothing that happens in them reaches the store.
 */
export async function tryRevision(
  scope: ScopedMemory,
  current: Strategy,
  revised: { text: string; evidence: readonly string[] },
  trial: StrategyTrial,
): Promise<Revision> {
  const { text } = revised;
  const refuse = (reason: string, score?: TrialScore): Revision => ({ text, kept: false, reason, trial: score });
  const evidence = [...new Set([...current.evidence, ...revised.evidence])];
  if (evidence.length > LIMITS.pageSize) return refuse("Its author read more messages than it could be erased with.");
  const heldOut = (await probes(scope).list()).filter((probe) => probe.heldOut);
  if (heldOut.length === 0) return refuse("There are no held-out probes to judge it by.");

  const original: Original = {
    messages: await messagesFor(scope, heldOut, trial.access),
    policy: trial.copies.policy ?? (await scope.policy?.()),
    consents: (await scope.permissions()).consents,
  };
  const before = await answeredUnder(current.text, original, heldOut, trial);
  const after = before === undefined ? undefined : await answeredUnder(text, original, heldOut, trial);
  if (before === undefined || after === undefined) return refuse("Its trial was cut short.");
  const score = { probes: heldOut.length, before, after };
  if (after <= before) return refuse("It answered no more held-out probes than the note before it.", score);
  try {
    await keepStrategy(scope, { text, evidence, version: current.version, trial: score });
    return { text, kept: true, reason: "It answered more held-out probes than the note before it.", trial: score };
  } catch (error) {
    if (!(error instanceof MemvouchError) || !["CONFLICT", "NOT_FOUND"].includes(error.code)) throw error;
    return refuse("The note, or what its author read, changed during the trial.", score);
  }
}

/** The latest messages and those that answer the probes, without what agents have written. */
async function messagesFor(scope: ScopedMemory, heldOut: readonly Probe[], access: Access): Promise<Message[]> {
  const roles = ROLES.filter((role) => role !== "agent");
  const entries = await firstItems(MESSAGES_COPIED, (page) => scope.ledger({ ...page, ...access, roles }));
  for (const id of new Set(heldOut.flatMap(({ evidence }) => evidence))) {
    if (!entries.some((entry) => entry.id === id))
      entries.push(...(await scope.ledger({ id, roles, ...access })).items);
  }
  return entries.sort((a, b) => a.seq - b.seq).flatMap(toMessage);
}

function toMessage({ status, message }: LedgerEntry): Message[] {
  // A message is blank when the policy withholds all of it.
  if (status !== "stands" || !message?.content.trim()) return [];
  const { role, content, at, name, session, origin, key } = message;
  return [{ role, content, at, name, session, origin, key }];
}

/**
 * How many probes are answered under a strategy. Nothing if the run was cut off, since the comparison would be unfair.
 */
async function answeredUnder(
  strategy: string,
  { messages, policy, consents }: Original,
  heldOut: readonly Probe[],
  { llm, budget, access, copies }: StrategyTrial,
): Promise<number | undefined> {
  const memory = await openMemory({ ...copies, policy, url: ":memory:" });
  try {
    const copy = memory.scope({ subject: "trial" });
    for (const { purpose, granted } of consents) await copy.consent({ purpose, withdraw: !granted });
    for (const message of messages) {
      if (budget.isOutOfTime) return undefined;
      await copy.remember(message);
    }
    // The manifest would show the note that every subject starts with, and not the one on trial.
    const tools = workspaceTools(copy, { access }).filter(({ name }) => name !== "manifest");
    const { stopped } = await runLoop(llm, tools, strategy, budget);
    if (stopped !== "finished" && stopped !== "stuck") return undefined;
    let answered = 0;
    for (const probe of heldOut) answered += (await runProbe(copy, probe, access)).found ? 1 : 0;
    return answered;
  } finally {
    await memory.close();
  }
}
