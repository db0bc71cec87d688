import { z } from "zod";
import { SHELVES } from "../domain/entry.ts";
import { ERROR_CODES } from "../domain/errors.ts";
import { metadataSchema } from "../domain/input.ts";
import { STATUSES } from "../domain/item.ts";
import { TRUST_LEVELS } from "../domain/memory.ts";
import { ROLES } from "../domain/message.ts";
import { KINDS } from "../domain/proposal.ts";
import { LEVELS } from "../domain/trace.ts";
import { STATES } from "../engine/read/listing.ts";
import { ENTRY_TYPES, verdictSchema } from "../engine/transfer/export-format.ts";
import type { ImportSummary } from "./import.ts";
import type { OperationName, OutputOf } from "./table.ts";

const text = z.string();
const maybe = text.optional();
const time = z.string().meta({ format: "date-time" });
const count = z.number();
const kind = z.enum(KINDS);
const influence = z.enum(["control", "bound"]);
const level = z.enum(LEVELS);
const servedUpTo = count.optional();
const step = z.enum(["filter", "rank", "expand", "arbitrate", "calibrate", "compile"]);
const outcomes = z.object({ promoted: count, held: count, rejected: count });

function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: typeof maybe }> {
  return z.object({ items: z.array(item), nextCursor: maybe });
}

const source = z
  .object({
    id: text,
    ref: maybe,
    channel: z.enum(ROLES),
    at: time,
    name: maybe,
    origin: maybe,
    session: maybe,
    span: z.object({ start: count, end: count }),
  })
  .meta({ id: "Source" });

const view = z.object({
  id: text,
  text,
  kind,
  status: z.enum(STATUSES),
  trust: z.enum(TRUST_LEVELS),
  about: maybe,
  classifications: z.array(text).optional(),
  sources: z.array(source),
  observedAt: time,
  learnedAt: time,
  validFrom: time,
  validTo: time.optional(),
  expiresAt: time.optional(),
  dates: z.array(text),
  supersededBy: maybe,
  metadata: metadataSchema.optional(),
});
const item = view.extend({ score: count }).meta({ id: "Item" });
const listed = view
  .extend({
    status: z.enum(STATES),
    shelf: z.enum(SHELVES),
    pinned: z.literal(true).optional(),
    rewordedBy: maybe,
    entities: z.array(text),
    proposer: text,
    decision: z.object({ rule: text, reason: text, policy: text }),
  })
  .meta({ id: "Memory" });
const queued = listed.extend({ tenant: text, subject: text }).meta({ id: "QueuedMemory" });
const detail = listed
  .extend({
    derivesFrom: z.array(text),
    confidence: count,
    rationale: text,
    evidence: z.array(z.object({ id: text, content: text })),
    conflicts: z.array(listed),
    verdicts: z.array(verdictSchema),
    reviews: z.array(z.object({ verdict: z.enum(["approved", "rejected"]), reviewer: text, note: maybe, at: time })),
  })
  .meta({ id: "MemoryDetail" });

const decided = z.array(z.object({ id: text, text, kind, reason: text, evidence: text }));
const receipt = z
  .object({
    evidence: z.array(z.object({ id: text, ref: maybe, status: z.enum(["stored", "known", "erased"]) })),
    promoted: decided,
    held: decided,
    rejected: decided,
    seq: count,
    deferred: z.literal(true).optional(),
    extraction: z
      .object({
        status: z.enum(["complete", "partial", "failed"]),
        model: text,
        prompt: text,
        proposed: count,
        faults: z.record(text, count),
        error: maybe,
        calls: count,
        inputTokens: count,
        outputTokens: count,
      })
      .optional(),
  })
  .meta({ id: "Receipt" });

const staleness = z.object({ entries: count, ms: count });

const recalled = z.object({
  context: text,
  tokens: count,
  items: z.array(item.extend({ influence, sharedBy: maybe, question: z.object({ text, source }).optional() })),
  run: text,
  staleness,
});
const overview = recalled.extend({ omitted: count });
const traced = z.object({
  id: text,
  text,
  score: count,
  signals: z.record(text, count),
  influence: level,
  reason: text,
  droppedAt: step.optional(),
});

const state = z.enum(STATES).optional();
const changes = z.object({
  changes: z.array(z.object({ id: text, text, from: state, to: state, reason: text })),
  applied: z.boolean(),
});
const undoing = changes.extend({ seq: count.optional(), undone: z.record(text, count).optional() });
const permissions = z.object({
  consents: z.array(z.object({ purpose: text, granted: z.boolean() })),
  grants: z.array(z.object({ with: text, kinds: z.array(kind).optional() })),
});
const run = z.object({
  id: text,
  at: time,
  action: z.enum(["search", "recall"]),
  actor: z.object({ id: maybe, role: maybe, claims: z.record(text, text).optional() }).optional(),
  intent: maybe,
  purpose: maybe,
  grantee: maybe,
  policy: text,
  seq: count,
  query: maybe,
  served: z.array(z.object({ id: text, influence: influence.optional(), servedUpTo })),
  dropped: z.array(z.object({ id: text, step, reason: text, servedUpTo })),
  verdict: z.object({ served: z.boolean(), reason: text }).optional(),
});
const entry = z.object({
  seq: count,
  id: text,
  type: z.enum(ENTRY_TYPES),
  recordedAt: time,
  status: z.enum(["stands", "erased", "rolled-back"]),
  message: source
    .pick({ at: true, name: true, ref: true, session: true, origin: true })
    .extend({
      key: maybe,
      role: z.enum(ROLES),
      content: text,
      withheld: z.literal(true).optional(),
      metadata: metadataSchema.optional(),
      proposer: maybe,
      rewordedBy: maybe,
      memories: z.array(text),
    })
    .optional(),
  detail: metadataSchema.optional(),
  quotes: z.array(text).optional(),
});
const note = z.object({ key: text, value: metadataSchema, version: count, at: time });
const oneNote = z.object({ note: note.optional() });
const latency = z.object({ calls: count, totalMs: count, p50Ms: count, p95Ms: count }).meta({ id: "Latency" });
const costs = z
  .object({
    remember: latency,
    build: latency,
    recall: latency,
    search: latency,
    embeddedTexts: count,
    contextTokens: count,
    modelCalls: count,
    modelTokens: count,
    invalidWrites: count,
  })
  .meta({ id: "Costs" });
const scores = z
  .object({
    runs: count,
    labels: count,
    scs: count,
    exact: count,
    overUse: count,
    underUse: count,
    leans: z.enum(["over-use", "under-use", "neither"]),
  })
  .meta({ id: "Scores" });
const label = z.object({ run: text, id: text, target: level, used: level.optional(), served: level, servedUpTo });
const fault = z.object({ seq: count, problem: text });

const erased = z.object({
  evidence: count,
  memories: count,
  applied: z.boolean(),
  held: z.literal(true).optional(),
  changes: changes.shape.changes.optional(),
  seq: count.optional(),
});

const SCHEMAS = {
  remember: receipt,
  propose: receipt,
  correct: receipt,
  extract: receipt.required({ extraction: true }),
  recall: recalled,
  profile: overview,
  recap: overview,
  pin: listed,
  unpin: listed,
  explain: recalled.extend({ trace: z.array(traced) }),
  search: z.object({ items: z.array(item), run: text, staleness }),
  list: pageOf(listed),
  get: detail,
  history: pageOf(listed),
  reassign: z.object({ reassigned: count }),
  supersede: z.object({ superseded: count }),
  forget: erased,
  "review.list": pageOf(listed),
  "review.inspect": detail,
  "review.approve": listed,
  "review.edit": listed,
  "review.reject": listed,
  "review.erasures": pageOf(listed.extend({ askedBy: maybe, askedAt: text })),
  "review.erase": erased,
  "review.keep": listed,
  "review.queue": pageOf(queued),
  "review.decide": z.object({
    decided: z.array(queued),
    failed: z.array(z.object({ id: text, code: z.enum(ERROR_CODES), message: text })),
  }),
  revisions: pageOf(z.object({ relation: z.enum(["replaced", "disputed"]), memory: listed, by: listed })),
  resolve: pageOf(listed),
  revoke: undoing,
  rollback: undoing,
  replay: changes,
  rejudge: changes,
  ledger: pageOf(entry),
  origins: pageOf(
    outcomes.extend({
      origin: maybe,
      proposer: maybe,
      role: z.enum(ROLES),
      messages: count,
      lastAt: time,
      revoked: count,
    }),
  ),
  audit: pageOf(run),
  consent: permissions,
  share: permissions,
  permissions,
  maintain: z.object({ erased: count, moved: z.record(z.enum(SHELVES), count), applied: z.boolean() }),
  archive: listed,
  unarchive: listed,
  "notes.set": oneNote,
  "notes.get": oneNote,
  "notes.list": pageOf(note),
  "notes.versions": pageOf(note),
  subjects: pageOf(z.object({ tenant: text, subject: text, entries: count })),
  stats: z.object({
    subjects: count,
    entries: count,
    erasedEntries: count,
    unbuiltEntries: count,
    unembeddedMemories: count,
    memories: outcomes,
    lagMs: count,
    reviewAgeMs: count,
    bytes: count,
    bytesPerSubject: count,
    bytesPerSubjectPerDay: count,
    costs,
    days: z.array(z.object({ day: text, entries: count, bytes: count, held: count, unbuiltEntries: count, costs })),
    embedder: maybe,
    policy: text,
  }),
  verify: z.object({
    ok: z.boolean(),
    scopes: z.array(z.object({ tenant: text, subject: maybe, entries: count, hash: text, faults: z.array(fault) })),
  }),
  feedback: z.object({ labelled: count }),
  calibrate: z.object({
    labels: count,
    recall: scores.optional(),
    answers: scores.optional(),
    strictness: count,
    refit: z.object({ strictness: count, expected: scores, applied: z.boolean() }).optional(),
    runs: z.array(z.object({ run: text, labels: z.array(label), rewards: z.record(text, count) })).optional(),
  }),
  reindex: z.object({ embedder: text, embedded: count }),
};

/** The paths of the fields that `Result` has and `Described` lacks, such as "recall.items.score". */
type Missing<Result, Described, Path extends string> = Described extends readonly (infer Item)[]
  ? Missing<Extract<Result, readonly unknown[]>[number], Item, Path>
  : string extends keyof Described
    ? never
    : Result extends object
      ? {
          [Key in keyof Result & string]: Key extends keyof Described
            ? Missing<Result[Key], NonNullable<Described[Key]>, `${Path}.${Key}`>
            : `${Path}.${Key}`;
        }[keyof Result & string]
      : never;

/** Fields of the library's result types that have no schema, less those that the OpenAPI document is known to omit. */
type Undescribed = Exclude<
  { [Name in OperationName]: Missing<OutputOf<Name>, z.output<(typeof SCHEMAS)[Name]>, Name> }[OperationName],
  `${"replay" | "rejudge"}.${"seq" | "undone"}`
>;

/**
 * What each operation returns, for OpenAPI. This fails to compile if a field's schema does not fit its type in the
 * library, or if a result gains a field that has no schema.
 */
export const OUTPUTS: { readonly [Name in OperationName]: z.ZodType<Partial<OutputOf<Name>>> } =
  SCHEMAS satisfies Record<Undescribed, never>;

export const importSummarySchema: z.ZodType<ImportSummary> = outcomes.extend({
  stored: count,
  known: count,
  skipped: count,
  superseded: count,
  erased: count,
  reassigned: count,
  warnings: z.array(z.object({ where: text, message: text })),
  skips: z.array(z.object({ where: text, reason: text })),
  restored: z.array(z.object({ scopes: count, added: count, known: count })),
  speakers: z.array(text).optional(),
});
