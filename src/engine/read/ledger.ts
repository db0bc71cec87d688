import { z } from "zod";
import type { EntryType } from "../../domain/entry.ts";
import type { Channel, Evidence } from "../../domain/evidence.ts";
import { nameSchema, originSchema, type Page, pageSchema, parseInput } from "../../domain/input.ts";
import { type Metadata, ROLES } from "../../domain/message.ts";
import type { Scope } from "../../domain/scope.ts";
import { toIso } from "../../domain/time.ts";
import type { LedgerRecord } from "../../ledger/ledger.ts";
import { ENTRY_TYPES } from "../admin/export-format.ts";
import type { Engine } from "../engine.ts";
import { getOptionsSchema } from "./get.ts";
import { contentWithout, openReader, type Reader, withheldIn } from "./reader.ts";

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
  const { records, evidence } = reader.state.ledger;
  const isBeforeCursor = (seq: number): boolean => (order === "newest" ? seq > Number(cursor) : seq < Number(cursor));
  const items: LedgerEntry[] = [];
  for (const record of order === "newest" ? records.toReversed() : records) {
    if (isBeforeCursor(record.seq) || (id !== undefined && record.id !== id)) continue;
    const said = evidence.get(record.id);
    if (types && !types.includes(record.type)) continue;
    if (roles && !(said && roles.includes(said.channel))) continue;
    if ((session !== undefined && said?.session !== session) || (origin !== undefined && said?.origin !== origin))
      continue;
    if (items.length === limit) return { items, nextCursor: String(record.seq) };
    items.push(toLedgerEntry(reader, record, said));
  }
  return { items };
}

function toLedgerEntry(reader: Reader, record: LedgerRecord, said: Evidence | undefined): LedgerEntry {
  const { seq, id, type, recordedAt } = record;
  const status = !said && !record.payload ? "erased" : reader.state.ledger.isUndone(seq) ? "rolled-back" : "stands";
  return {
    seq,
    id,
    type,
    recordedAt: toIso(recordedAt),
    status,
    message: said && toMessage(reader, said),
    detail: detailOf(record),
    quotes: namedBy(record)?.map((named) => {
      const memory = reader.state.memories.get(named ?? "");
      return memory && !reader.refusal(memory) ? memory.text : "";
    }),
  };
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

function toMessage(reader: Reader, evidence: Evidence): LedgerMessage {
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
