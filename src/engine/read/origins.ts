import type { Channel } from "../../domain/evidence.ts";
import type { Outcome } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { toIso } from "../../domain/time.ts";
import type { Engine } from "../engine.ts";
import { lookThrough, positions } from "../state/paging.ts";
import { openReader } from "./reader.ts";

export interface OriginSummary extends Readonly<Record<Outcome, number>> {
  /** Absent for what came with no origin. */
  readonly origin?: string;
  /** Set for what a model or an agent proposed. */
  readonly proposer?: string;
  readonly role: Channel;
  readonly messages: number;
  readonly lastAt: string;
  /** How many of the rejected were withdrawn by a revocation. */
  readonly revoked: number;
}

/** What each origin and proposer has caused, the latest first. */
export async function origins(engine: Engine, scope: Scope): Promise<{ items: OriginSummary[] }> {
  const { state } = await openReader(engine, scope, {});
  const groups = new Map<
    string,
    Pick<OriginSummary, "origin" | "proposer" | "role"> & Record<Outcome | "messages" | "revoked" | "last", number>
  >();
  const messages = lookThrough(state, positions(1, state.head.seq, 1), (at, seqs) =>
    seqs
      .flatMap((seq) => at.evidenceAt(seq) ?? [])
      .map((evidence) => ({ evidence, memories: at.memoriesAt(evidence.seq) })),
  );
  for await (const { evidence, memories } of messages) {
    const { origin, channel: role, authored, recordedAt } = evidence;
    const source = { origin, proposer: authored?.proposer, role };
    const key = JSON.stringify(source);
    const group = groups.get(key) ?? {
      ...source,
      messages: 0,
      promoted: 0,
      held: 0,
      rejected: 0,
      revoked: 0,
      last: recordedAt,
    };
    groups.set(key, group);
    group.messages += 1;
    group.last = Math.max(group.last, recordedAt);
    for (const { decision } of memories) {
      group[decision.outcome] += 1;
      if (decision.rule === "revoked") group.revoked += 1;
    }
  }
  return {
    items: [...groups.values()]
      .sort((a, b) => b.last - a.last)
      .map(({ last, ...group }) => ({ ...group, lastAt: toIso(last) })),
  };
}
