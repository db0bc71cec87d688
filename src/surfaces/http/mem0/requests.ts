import { z } from "zod";
import { MemvouchError } from "../../../domain/errors.ts";
import { metadataSchema, nameSchema, ownerSchema, parseInput, timeSchema } from "../../../domain/input.ts";
import { LIMITS } from "../../../domain/limits.ts";
import { querySchema } from "../../../engine/read/request.ts";
import { contentSchema, messagesSchema } from "../../../engine/write/remember.ts";
import { isRecord } from "../../../util/reply-json.ts";
import { conditionsIn, withTextOnly } from "./wire.ts";

export function unsupported(what: string, remedy = "Leave it out"): MemvouchError {
  return new MemvouchError("INVALID_INPUT", `memvouch does not support ${what}. ${remedy}.`);
}

/** An object whose other options are refused by name. An option that is null counts as left out. */
function options<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `memvouch does not support ${issue.keys.join(", ")}. Leave it out`
        : undefined,
  });
  return z.preprocess(
    (given) =>
      isRecord(given) ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) : given,
    known,
  );
}

/** Unix seconds, or ISO 8601. */
const time = z.preprocess((given) => (typeof given === "number" ? new Date(given * 1000) : given), timeSchema);
/** A memory lasts through its last day. */
const expiry = z.iso.date().transform((day) => `${day}T23:59:59.999Z`);
const ownMetadata = metadataSchema.refine((given) => !("mem0" in given), 'the key "mem0" is reserved. Use another');

const entityFields = z
  .object({ user_id: ownerSchema, agent_id: ownerSchema, app_id: ownerSchema, run_id: ownerSchema })
  .partial().shape;
export const entitiesSchema = options(entityFields);
export type Entities = z.output<typeof entitiesSchema>;

/** The ids in a deletion's query. Whatever else its `filters` hold is refused, since ignoring it would erase too much. */
export function idsToDelete({ filters = "{}", ...ids }: Record<string, string>): Entities {
  const given = conditionsIn(filters);
  const conditions = [...Object.entries(ids), ...(given ?? [])];
  const entities = Object.fromEntries(conditions);
  if (!given || conditions.some(([key, value]) => value === null || entities[key] !== value))
    throw unsupported("these filters in a deletion", "Give one id for any of user_id, agent_id, app_id and run_id");
  return parseInput(entitiesSchema, entities, "query");
}

/**
 * Options that are accepted and ignored: a reply is always v1.1, complete, and found by keywords as well as by meaning.
 */
const formalities = {
  output_format: z.literal("v1.1", "only v1.1 is supported").optional(),
  source: nameSchema.optional(),
};

export const addSchema = options({
  messages: z.preprocess((given) => (Array.isArray(given) ? given.map(withTextOnly) : given), messagesSchema.min(1)),
  ...entityFields,
  filters: entitiesSchema.optional(),
  metadata: ownMetadata.optional(),
  infer: z.boolean().optional(),
  async_mode: z.boolean().optional(),
  timestamp: time.optional(),
  expiration_date: expiry.optional(),
  ...formalities,
});

const selection = {
  filters: metadataSchema.default({}),
  categories: z.array(nameSchema).max(LIMITS.listLength).optional(),
  latest_only: z.boolean().default(true),
  show_expired: z.literal(false, "memvouch does not serve what has expired. Leave it out").optional(),
  fields: z.array(nameSchema).max(LIMITS.listLength).optional(),
  ...formalities,
};

export const listSchema = options({ ...selection, start_date: time.optional(), end_date: time.optional() });

export const searchSchema = options({
  query: querySchema,
  ...selection,
  metadata: metadataSchema.optional(),
  top_k: z.int().min(1).max(LIMITS.pageSize).default(10),
  threshold: z.number().min(0).max(1).default(0),
  rerank: z.boolean().optional(),
  keyword_search: z.boolean().optional(),
  reference_date: time.optional(),
});

const change = {
  text: contentSchema.optional(),
  metadata: ownMetadata.optional(),
  timestamp: time.optional(),
};
export const updateSchema = z.strictObject({ ...change, expiration_date: expiry.nullish() });
export type Update = z.output<typeof updateSchema>;

export const batchUpdateSchema = options({
  memories: z.array(options({ memory_id: z.string(), ...change })).max(LIMITS.pageSize),
});
export const batchDeleteSchema = options({
  memories: z.array(options({ memory_id: z.string() })).max(LIMITS.pageSize),
});

export const deleteSchema = options({ delete_linked: z.stringbool().default(false) });

export const pagingSchema = options({
  page: z.coerce.number().int().min(1).default(1),
  page_size: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
});
