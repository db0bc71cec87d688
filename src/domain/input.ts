import { z } from "zod";
import { type Piece, resultText, splitContent } from "./content.ts";
import { MemvouchError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { type Metadata, ROLES } from "./message.ts";
import { type Instant, type LocalTime, parseTime } from "./time.ts";

const OVER_LIMIT = { params: { overLimit: true } };

/** Checks a caller's input, and names the first thing that is wrong with it. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { issues } = result.error;
  // A field that is missing is most often one that is misspelt.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  const isOverLimit = issue.code === "too_big" || (issue.code === "custom" && issue.params?.overLimit);
  const path = issue.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const isOfShape = path === "" && (issue.code === "unrecognized_keys" || issue.code === "invalid_type");
  const fields = isOfShape && schema instanceof z.ZodObject ? Object.keys(schema.shape).join(", ") : "";
  const problem = issue.message.replace(/^Invalid (input|option): /, "") + (fields && `. Its fields are ${fields}`);
  throw new MemvouchError(isOverLimit ? "LIMIT_EXCEEDED" : "INVALID_INPUT", `${what}${path}: ${problem}.`);
}

export function textSchema(maxCharacters: number): z.ZodString {
  return z
    .string()
    .max(
      maxCharacters,
      `longer than the limit of ${maxCharacters.toLocaleString("en")} characters. Shorten or split it`,
    );
}

export function filledTextSchema(maxCharacters: number): z.ZodString {
  return textSchema(maxCharacters).regex(/\S/, "is empty. Give some text");
}

export const nameSchema = filledTextSchema(LIMITS.nameCharacters);
export const originSchema = filledTextSchema(LIMITS.originCharacters);

/** A tenant or subject. These are stored in columns of their own, which cannot hold every string. */
export const ownerSchema = nameSchema.refine(
  (name) => !/[\p{Cc}\p{Cs}]/u.test(name),
  "holds a control character or half of a surrogate pair. Use printable text",
);

export const timeSchema = z.preprocess(
  (time: string | Date) => (time instanceof Date ? (time.toJSON() ?? "") : time),
  z
    .string("is not a time. Give a Date, or ISO 8601 text such as 2026-03-01T10:00:00Z")
    .refine(parseTime, "is not an ISO 8601 time that exists. Write it like 2026-03-01 or 2026-03-01T10:00:00Z"),
);

/** For a time that `timeSchema` has passed. */
export function localTimeOf(time: string): LocalTime {
  return parseTime(time) as LocalTime;
}

export function instantOf(time: string | undefined): Instant | undefined {
  return time === undefined ? undefined : localTimeOf(time).at;
}

function fitsDepth(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => fitsDepth(inner, depth - 1));
}

function isJson(value: unknown): boolean {
  if (typeof value !== "object")
    return ["string", "boolean", "undefined"].includes(typeof value) || Number.isFinite(value);
  if (value === null || value instanceof Date) return true;
  const isPlain = Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]";
  return isPlain && Object.values(value).every(isJson);
}

export function jsonObjectSchema(maxCharacters: number, maxDepth: number): z.ZodType<Metadata, Metadata> {
  return z
    .record(z.string(), z.unknown())
    .refine((value) => fitsDepth(value, maxDepth), {
      ...OVER_LIMIT,
      abort: true,
      message: `nested deeper than the limit of ${maxDepth} levels. Flatten it`,
    })
    .refine(isJson, {
      abort: true,
      message: "holds a value that JSON cannot. Use text, numbers, booleans, lists and objects",
    })
    .refine((value) => JSON.stringify(value).length <= maxCharacters, {
      ...OVER_LIMIT,
      message: `larger than the limit of ${maxCharacters} characters of JSON. Make it smaller`,
    }) as z.ZodType<Metadata, Metadata>;
}

export const metadataSchema = jsonObjectSchema(LIMITS.metadataCharacters, LIMITS.metadataDepth);

export const labelsSchema = z.object({
  session: nameSchema.optional().describe("The conversation that it belongs to"),
  origin: originSchema.optional().describe("The tool, URL or file that it came from"),
  metadata: metadataSchema.optional().describe("Your own labels, to filter on"),
  expiresAt: timeSchema.optional().describe("The time after which it is no longer recalled"),
  classification: nameSchema.optional().describe('A label such as "health", for policy to act on'),
  purposes: z
    .array(nameSchema)
    .max(LIMITS.listLength)
    .readonly()
    .optional()
    .describe("The only purposes that it may be recalled for"),
});

export const messageSchema = labelsSchema.extend({
  role: z.enum(ROLES).describe("The channel that it came by, which decides how far it is trusted"),
  content: textSchema(LIMITS.messageCharacters),
  name: nameSchema.optional().describe("The speaker"),
  at: timeSchema.optional().describe("When it was said (default: now)"),
  ref: nameSchema.optional().describe("Your id for it. A known ref is not stored again"),
  key: nameSchema.optional().describe("Names a record. A later message with the same role, origin and key replaces it"),
});

const looseSpelling = (field: string): string => field.toLowerCase().replace(/[_-]|s$/g, "");
const MESSAGE_FIELDS = new Map([
  ...Object.keys(messageSchema.shape).map((field) => [looseSpelling(field), field] as const),
  // Unlike "refs" or "purpose", a field called "keys" seldom stands for one of ours.
  ["key", undefined],
  ["timestamp", "at"],
  ["sessionid", "session"],
]);

/** Other fields, such as a chat API's tool_call_id, are dropped. A misspelt time or restriction must not be. */
export const spellCheckedMessageSchema = z.preprocess((message: z.input<typeof messageSchema>, context) => {
  for (const [field, value] of typeof message === "object" ? Object.entries(message ?? {}) : []) {
    const meant = MESSAGE_FIELDS.get(looseSpelling(field)) ?? field;
    if (value !== undefined && !(meant in message))
      context.addIssue({ code: "custom", path: [field], message: `is not a field. Write ${meant}` });
  }
  return message;
}, messageSchema);

/** A chat API's message as messages of plain text: its own, and one for each tool result in it. Anything else is left to be refused. */
export function withTextContent(message: unknown): unknown[] {
  const { role, content, ref } = Object(message) as Record<string, unknown>;
  if (typeof content !== "object" || !fitsDepth(content, LIMITS.noteDepth)) return [message];
  const isBlock = (block: unknown): boolean =>
    typeof Object(block).type === "string" || typeof Object(block).text === "string";
  const isSpeech = content === null ? role === "assistant" : Array.isArray(content) && content.every(isBlock);
  if (role === "tool" ? !isJson(content) : !isSpeech) return [message];
  const pieces = role === "tool" ? [{ content: resultText(content) }] : splitContent(content);
  return (pieces.length > 0 ? pieces : [{ content: "" }]).map(({ origin, ...piece }: Piece, index) => ({
    ...(origin && { origin }),
    ...(message as object),
    ...piece,
    ...(index > 0 && typeof ref === "string" && { ref: `${ref}/${index + 1}` }),
  }));
}

export const pageSchema = z.object({
  limit: z.int().min(1).max(LIMITS.pageSize).default(50).describe("The most items to return"),
  cursor: nameSchema.optional().describe("The nextCursor of the page before"),
});

export interface Page<T> {
  readonly items: T[];
  /** Absent on the last page. */
  readonly nextCursor?: string;
}
