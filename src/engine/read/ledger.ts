import { z } from "zod";
import type { EntryType, LedgerRecord } from "../../domain/entry.ts";
import type { Channel, Evidence } from "../../domain/evidence.ts";
import { nameSchema, originSchema, type Page, pageSchema, parseInput } from "../../domain/input.ts";
import { labelsOf } from "../../domain/labels.ts";
import { type Metadata, ROLES } from "../../domain/message.ts";
import type { Scope } from "../../domain/scope.ts";
import { toIso } from "../../domain/time.ts";
import { positionsLabelled } from "../../recall/filter.ts";
import type { Engine } from "../engine.ts";
import { lookThrough, positions } from "../state/paging.ts";
import { ENTRY_TYPES } from "../transfer/export-format.ts";
import { getOptionsSchema } from "./get.ts";
import { contentWithout, openReader, type ScopeView, withheldIn } from "./reader.ts";

export const ledgerOptionsSchema = z.strictObject({
  ...pageSchema.shape,
  cursor: z
    .string()
    .regex(/^\d+$/, "is not a cursor. Pass a nextCursor, or a position")
    .optional()
    .describe("The position to start at"),
  order: z.enum(["newest", "oldest"]).default("newest").describe("Which come first"),
  id: nameSchema.optional().describe("Only this entry"),
  types: z.array(z.enum(ENTRY_TYPES)).readonly().optional().describe("Only entries of these types"),
  roles: z.array(z.enum(ROLES)).readonly().optional().describe("Only messages that came by these channels"),
  session: nameSchema.optional().describe("Only messages of this conversation"),
  origin: originSchema.optional().describe("Only messages from this tool, URL or file"),
  ...getOptionsSchema.shape,
});
export type LedgerOptions = z.input<typeof ledgerOptionsSchema>;

export interface LedgerMessage {
  readonly role: Channel;
  /** Parts that were erased, or that the caller may not see, are blank. */
  readonly content: string;
  /** Set when policy has left a part blank. */
  readonly withheld?: true;
  readonly at: string;
  readonly name?: string;
  readonly ref?: string;
  readonly key?: string;
  readonly session?: string;
  readonly origin?: string;
  readonly metadata?: Metadata;
  /** Set on what a model or an agent proposed. */
  readonly proposer?: string;
  /** Set on a correction or an edit, where it is known who made it. */
  readonly rewordedBy?: string;
  /** Ids of the memories cut from it, whatever the gate decided. */
  readonly memories: readonly string[];
}

export interface LedgerEntry {
  readonly seq: number;
  readonly id: string;
  readonly type: EntryType;
  readonly recordedAt: string;
  readonly status: "stands" | "erased" | "rolled-back";
  /** For evidence. */
  readonly message?: LedgerMessage;
  /** For every other type. A note's value is left out. */
  readonly detail?: Metadata;
  /** The words of the memories that a review, a pin or a label names. Empty where one is erased or withheld. */
  readonly quotes?: readonly string[];
}

/** Pages through the ledger itself: what was said and done, whatever became of it. */
export async function ledger(engine: Engine, scope: Scope, input: LedgerOptions = {}): Promise<Page<LedgerEntry>> {
  const { limit, cursor, order, id, types, roles, session, origin, ...access } = parseInput(
    ledgerOptionsSchema,
    input,
    "options",
  );
  const reader = await openReader(engine, scope, access);
  const end = reader.state.head.seq;
  const [first, last] =
    order === "newest" ? [1, Math.min(end, Number(cursor ?? end))] : [Math.max(1, Number(cursor ?? 1)), end];
  const [label] = labelsOf({ session, origin });
  const narrowed = await reader.state.read(() =>
    id !== undefined
      ? [reader.state.record(id)?.seq ?? 0]
      : label === undefined
        ? undefined
        : positionsLabelled(reader.state, label),
  );
  const step = order === "newest" ? -1 : 1;
  const seqs = narrowed
    ? [...new Set(narrowed)].filter((seq) => seq >= first && seq <= last).sort((a, b) => step * (a - b))
    : positions(step > 0 ? first : last, step > 0 ? last : first, step);
  const entries = lookThrough(reader.state, seqs, (state, some) =>
    some.flatMap((seq) => {
      const [record, said] = [state.recordAt(seq), state.evidenceAt(seq)];
      if (!record || (types && !types.includes(record.type)) || (roles && !(said && roles.includes(said.channel))))
        return [];
      if ((session !== undefined && said?.session !== session) || (origin !== undefined && said?.origin !== origin))
        return [];
      return toLedgerEntry({ ...reader, state }, record, said);
    }),
  );
  const items: LedgerEntry[] = [];
  for await (const entry of entries) {
    if (items.length === limit) return { items, nextCursor: String(entry.seq) };
    items.push(entry);
  }
  return { items };
}

function toLedgerEntry(reader: ScopeView, record: LedgerRecord, said: Evidence | undefined): LedgerEntry {
  const { seq, id, type, recordedAt } = record;
  const status = !said && !record.payload ? "erased" : reader.state.ledger.isUndone(seq) ? "rolled-back" : "stands";
  const quotes = namedBy(record)?.map((named) => {
    const memory = reader.state.memory(named ?? "");
    return memory && !reader.refusal(memory) ? memory.text : "";
  });
  return {
    seq,
    id,
    type,
    recordedAt: toIso(recordedAt),
    status,
    message: said && toMessage(reader, said),
    // A reviewer's note may repeat the words that are withheld.
    detail: type === "review" && quotes?.includes("") ? withoutNote(detailOf(record)) : detailOf(record),
    quotes,
  };
}

function withoutNote({ note: _note, ...rest }: Metadata = {}): Metadata {
  return rest;
}

function namedBy({ type, payload }: LedgerRecord): (string | undefined)[] | undefined {
  if (type === "review" && payload?.resolves) return [payload.memory, payload.resolves.others[0]];
  return payload && "memory" in payload ? [payload.memory] : undefined;
}

function detailOf({ type, payload }: LedgerRecord): Metadata | undefined {
  if (!payload) return undefined;
  // What is left of a partly erased message shows at the original's position.
  if (type === "evidence") return payload.standsFor === undefined ? undefined : { standsFor: payload.standsFor };
  return type === "note"
    ? { collection: payload.collection, key: payload.key }
    : (structuredClone(payload) as Metadata);
}

function toMessage(reader: ScopeView, evidence: Evidence): LedgerMessage {
  const { id, channel: role, at, name, ref, key, session, origin, metadata, authored, reworded } = evidence;
  const withheld = withheldIn(reader, evidence);
  return {
    role,
    content: contentWithout(evidence, withheld),
    withheld: withheld.length > 0 || undefined,
    at: toIso(at),
    name,
    ref,
    key,
    session,
    origin,
    metadata: structuredClone(metadata),
    proposer: authored?.proposer,
    rewordedBy: reworded?.by,
    memories: reader.state.memoriesOf(id).map((memory) => memory.id),
  };
}
