import type { Access } from "../../domain/access.ts";
import type { Actor, Event } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import type { Instant } from "../../domain/time.ts";
import { selects } from "../../gate/selector.ts";
import { toEntry } from "../../ledger/chain.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { ScopeWrite } from "../state/scope-write.ts";
import type { ErasurePlan } from "./erasure.ts";

/** A request is a note on its memory, and so is erased with it. */
export const ERASURE_REQUESTS = "memvouch/erasure-requests";

type RequestNote = { readonly askedBy: Actor; readonly keptBy?: string; readonly note?: string };

/** Whether an agent is asking to erase something that the policy protects, itself or through what derives from it. */
export function needsReview({ review }: Policy, { memories }: ErasurePlan, { actor }: Access): boolean {
  const isProtected = (memory: Memory): boolean =>
    review.agentErasures?.some((rule) => selects(rule, memory, memory.decision.classifications)) ?? false;
  return actor?.role === "agent" && [...memories].some(isProtected);
}

export async function askToErase(
  write: ScopeWrite,
  { memory, actor }: Access & { memory?: string },
  now: Instant,
): Promise<undefined> {
  if (memory === undefined) {
    const message = "The policy sends this erasure to review, which takes one memory at a time. Forget each by its id.";
    throw new MemvouchError("FORBIDDEN", message);
  }
  if ((await write.read(({ ledger }) => openRequests(ledger))).has(memory)) return;
  await write.append([toEntry(requestEvent(memory, { askedBy: { id: actor?.id, role: actor?.role } }), now)]);
}

export function requestEvent(memory: string, request: RequestNote): Event {
  return { type: "note", payload: { collection: ERASURE_REQUESTS, key: memory, memory, value: request } };
}

/** The requests that no reviewer has decided, by memory. */
export function openRequests(ledger: Ledger): Map<string, { askedBy: Actor; at: Instant }> {
  return new Map(
    [...ledger.notes(ERASURE_REQUESTS)].flatMap(([memory, { payload, recordedAt: at }]) => {
      const { askedBy, keptBy } = payload.value as Partial<RequestNote>;
      return askedBy && keptBy === undefined ? [[memory, { askedBy, at }] as const] : [];
    }),
  );
}
