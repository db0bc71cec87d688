import { z } from "zod";
import { type EntryType, type Payloads, SHELVES } from "../../domain/entry.ts";
import { metadataSchema, ownerSchema } from "../../domain/input.ts";
import { TRUST_LEVELS } from "../../domain/memory.ts";
import { ROLES } from "../../domain/message.ts";
import { KINDS } from "../../domain/proposal.ts";
import { RELATIONS } from "../../domain/revision.ts";

export const EXPORT_VERSION = 2;

const text = z.string();
const texts = z.array(text);
const instant = z.number().min(-8.64e15).max(8.64e15);
const kind = z.enum(KINDS);
const span = z.object({ start: z.int(), end: z.int() });
const mark = z.literal(true).optional();
const actor = z.object({ id: text.optional(), role: text.optional() });
const citation = z.object({ evidence: text, span });

export const PAYLOAD_SCHEMAS: { [T in EntryType]: z.ZodType<Payloads[T]> } = {
  evidence: z.object({
    channel: z.enum(ROLES),
    content: text,
    at: instant,
    utcOffset: z.int().min(-1440).max(1440),
    name: text.optional(),
    ref: text.optional(),
    key: text.optional(),
    origin: text.optional(),
    session: text.optional(),
    metadata: metadataSchema.optional(),
    expiresAt: instant.optional(),
    classification: text.optional(),
    purposes: texts.optional(),
    replaces: texts.optional(),
    standsFor: text.optional(),
    pieces: z.array(span).optional(),
    survivors: z.array(z.object({ span, quoted: mark, pretended: mark })).optional(),
    authored: z
      .object({
        proposer: text,
        kind: kind.optional(),
        about: text.optional(),
        rationale: text.optional(),
        cites: z.array(citation),
      })
      .optional(),
    reworded: z
      .object({
        of: text,
        trust: z.enum(TRUST_LEVELS),
        by: text.optional(),
        owner: z.object({ readAs: text.optional(), is: text }).optional(),
      })
      .optional(),
  }),
  review: z.object({
    memory: text,
    verdict: z.enum(["approved", "rejected"]),
    reviewer: text,
    note: text.optional(),
    resolves: z.object({ memories: texts, others: texts, keep: z.enum(["this", "both"]) }).optional(),
  }),
  erasure: z.object({
    entries: texts,
    distrusted: texts.optional(),
    actor: actor.optional(),
    askedBy: actor.optional(),
  }),
  revocation: z.object({ origin: text.optional(), proposer: text.optional() }),
  rollback: z.object({ from: text, to: text }),
  consent: z.object({ purpose: text, granted: z.boolean() }),
  grant: z.object({ to: text, granted: z.boolean(), kinds: z.array(kind).optional() }),
  shelving: z.object({ shelf: z.enum(SHELVES), memories: texts, onPurpose: z.boolean().optional() }),
  pin: z.object({ memory: text, pinned: z.boolean(), byAgent: mark }),
  edition: z.object({ origin: text, evidence: texts }),
  note: z.object({
    collection: text,
    key: text,
    value: z.json(),
    session: text.optional(),
    memory: text.optional(),
    cites: texts.optional(),
  }),
};

export const ENTRY_TYPES = Object.keys(PAYLOAD_SCHEMAS) as [EntryType];

const token = z.string().regex(/^[\w-]{1,64}$/);

export const verdictSchema = z.object({
  relation: z.enum(RELATIONS),
  probability: z.number().min(0).max(1),
  safety: mark,
  elliptical: mark,
  older: text,
  newer: text,
  model: text,
  context: texts.readonly().optional(),
});

export const headerSchema = z.object({ memvouch: z.literal("export"), version: z.int() });

/** The lines that follow the header: a scope, then its ledger in order, then its verdicts and usage; and last of all the end. */
export const lineSchema = z.discriminatedUnion("line", [
  z.object({ line: z.literal("scope"), key: token, tenant: ownerSchema, subject: ownerSchema.optional() }),
  z.object({
    line: z.literal("entry"),
    seq: z.int(),
    id: token,
    type: z.enum(ENTRY_TYPES),
    recordedAt: instant,
    refDigest: token.optional(),
    payload: z.unknown().optional(),
    salt: token.optional(),
    digest: token,
    hash: token,
  }),
  z.object({ line: z.literal("verdicts"), memory: text, verdicts: z.array(verdictSchema) }),
  z.object({ line: z.literal("usage"), memory: text, uses: z.int().min(0), usedAt: instant }),
  z.object({ line: z.literal("end") }),
]);

export type ExportLine = z.output<typeof headerSchema> | z.output<typeof lineSchema>;
