import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Access } from "../../domain/access.ts";
import type { Run } from "../../domain/audit.ts";
import { nameSchema, type Page, pageSchema, parseInput } from "../../domain/input.ts";
import type { Influence } from "../../domain/item.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import type { Scope } from "../../domain/scope.ts";
import { DAY, toIso } from "../../domain/time.ts";
import type { TraceEntry } from "../../domain/trace.ts";
import { reasonFor } from "../../gate/rules.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import type { Engine } from "../engine.ts";
import { findMemory } from "../read/find.ts";
import type { ScopeView } from "../read/reader.ts";
import { isPromoted } from "../state/filing.ts";

const DROPS_KEPT = 30;

interface ReadResult {
  readonly action: Run["action"];
  readonly access: Access;
  readonly items: readonly { id: string; influence?: Influence }[];
  readonly trace: readonly Omit<TraceEntry, "text" | "score">[];
}

let runsThisProcess = 0;
const PROCESS_MARK = randomBytes(4).toString("hex");

/** Sorts by time, and within a millisecond by arrival. */
function newRunId(at: number): string {
  runsThisProcess = (runsThisProcess + 1) % 2 ** 24;
  return at.toString(16).padStart(12, "0") + runsThisProcess.toString(16).padStart(6, "0") + PROCESS_MARK;
}

/** Notes a search or recall in the audit trail of the scope that was read, and returns its id. */
export function logRun(
  engine: Engine,
  caller: Scope,
  { scope, state, query }: ScopeView & { query?: Query },
  result: ReadResult,
): string {
  const at = engine.now();
  const { actor, intent, purpose } = result.access;
  const barOf = new Map(result.trace.toReversed().map(({ id, signals }) => [id, signals.servedUpTo]));
  // An item has one id, and its line can show several memories of a message.
  const itemIds = new Set(result.items.map(({ id }) => id));
  const beside = result.trace.flatMap(({ id, influence, droppedAt }) =>
    droppedAt || influence === "ignore" || itemIds.has(id) ? [] : { id, influence },
  );
  const drops = result.trace.flatMap(({ id, droppedAt: step, reason }) =>
    step ? { id, step, reason, servedUpTo: barOf.get(id) } : [],
  );
  const isOwn = caller.key === scope.key;
  const run: Run = {
    id: newRunId(at),
    at,
    action: result.action,
    actor,
    intent,
    purpose,
    grantee: isOwn ? undefined : caller.subject,
    policy: engine.policy.version,
    seq: state.head.built,
    served: [...result.items, ...beside].map(({ id, influence }) => ({ id, influence, servedUpTo: barOf.get(id) })),
    words: {
      // In another subject's trail, the query would outlast the erasure of whoever asked.
      query: engine.policy.audit.queries && isOwn && query ? redactSecrets(query.text) : undefined,
      dropped: [
        ...drops.filter(({ step }) => step === "filter").slice(0, DROPS_KEPT),
        ...drops.filter(({ step }) => step !== "filter").slice(0, DROPS_KEPT),
      ],
    },
  };
  engine.activity.addRun(caller, scope, { run, erased: state.head.erased, days: engine.policy.audit.days });
  return run.id;
}

export const auditOptionsSchema = z.strictObject({
  ...pageSchema.shape,
  run: nameSchema.optional().describe("Only this run"),
  memory: nameSchema.optional().describe("Say for each run whether this memory was served, and why"),
});
export type AuditOptions = z.input<typeof auditOptionsSchema>;

export interface AuditedRun extends Omit<Run, "at" | "words"> {
  readonly at: string;
  /** Kept only where policy says so, and only until the next erasure. */
  readonly query?: string;
  readonly dropped: NonNullable<Run["words"]>["dropped"];
  /** About the memory that was asked after. */
  readonly verdict?: { readonly served: boolean; readonly reason: string };
}

/** The searches and recalls of a scope, the latest first. */
export async function audit(engine: Engine, scope: Scope, input: AuditOptions = {}): Promise<Page<AuditedRun>> {
  const { limit, cursor, run: id, memory: memoryId } = parseInput(auditOptionsSchema, input, "options");
  await engine.activity.flush();
  const state = await engine.scopes.open(scope);
  const memory = memoryId === undefined ? undefined : await state.read(() => findMemory(state, memoryId));
  const reviews = memory ? await state.read(() => state.ledger.reviewsOf(memory.id)) : [];
  const oldest = engine.now() - engine.policy.audit.days * DAY;
  const runs = (await engine.store.runs(scope, { id, before: cursor, limit: limit + 1 })).filter(
    ({ at }) => at >= oldest,
  );
  const items = runs.slice(0, limit).map((run): AuditedRun => {
    const { at, words, ...rest } = run;
    const verdict = memory && verdictOn(memory, reviews, run);
    return { ...rest, at: toIso(at), query: words?.query, dropped: words?.dropped ?? [], verdict };
  });
  return { items, nextCursor: runs.length > limit ? items.at(-1)?.id : undefined };
}

function verdictOn(memory: Memory, reviews: readonly { seq: number }[], run: Run): AuditedRun["verdict"] {
  const served = run.served.find(({ id }) => id === memory.id);
  if (served)
    return { served: true, reason: served.influence ? `served as ${served.influence}` : "found by the search" };
  const dropped = run.words?.dropped.find(({ id }) => id === memory.id);
  if (dropped) return { served: false, reason: `dropped at ${dropped.step}: ${dropped.reason}` };
  if (memory.evidence.seq > run.seq) return { served: false, reason: "not yet learned" };
  if (reviews.some(({ seq }) => seq > run.seq)) {
    return { served: false, reason: "still held for review" };
  }
  if (!isPromoted(memory))
    return { served: false, reason: `now ${memory.decision.outcome}: ${reasonFor(memory.decision.rule)}` };
  return {
    served: false,
    reason: run.words ? "not among the best matches" : "not served; an erasure has since removed the reasons",
  };
}
