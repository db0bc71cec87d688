import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { ROLES } from "../../domain/message.ts";
import { parseTime, toIso } from "../../domain/time.ts";
import { check } from "./files.ts";

/** The YAML parser takes about a second for each megabyte. */
const MAX_YAML_CHARACTERS = 20_000_000;

/** In JSON an answer may be a number or a boolean. */
export const Text = z
  .union([z.string(), z.number(), z.boolean()], "expected text")
  .transform((value) => String(value).trim())
  .pipe(z.string().min(1, "expected text, found nothing"));
export const Time = Text.refine(
  (text) => parseTime(text),
  "expected an ISO 8601 date or time, such as 2026-03-01",
).transform((text) => (/(?:Z|:\d\d ?[+-]\d\d(?::?\d\d)?)$/i.test(text) ? text : toIso(parseTime(text)?.at ?? 0)));

/** A bare string is a user message, and `assistant: Hello` is short for a role and its content. */
function spelledOut(message: unknown): unknown {
  if (typeof message !== "object" || message === null) return { content: message };
  const role = ROLES.find((each) => each in message);
  if (!role) return message;
  const { [role]: content, ...rest } = message as Record<string, unknown>;
  return { role, content, ...rest };
}

function listOf<T>(schema: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : value == null ? [] : [value]), z.array(schema));
}

export const MessageSchema = z.preprocess(
  spelledOut,
  z.strictObject({
    role: z.string().trim().toLowerCase().pipe(z.enum(ROLES)).default("user"),
    content: Text,
    name: Text.optional(),
    origin: Text.optional(),
    key: Text.optional(),
    at: Time.optional(),
    ref: Text.optional(),
  }),
);
const Facts = listOf(
  z.preprocess(
    (fact) => (typeof fact === "object" ? fact : { text: fact }),
    z.strictObject({ text: Text, ref: Text.optional() }),
  ),
);
const Question = z.strictObject({
  text: Text,
  category: Text.default("general"),
  now: Time.optional(),
  recent: listOf(MessageSchema),
  answer: Text.optional(),
  needed: Facts,
  control: Facts,
  bound: Facts,
  ignore: Facts,
  outdated: Facts,
});
const WrittenCase = z.strictObject({
  id: Text.optional(),
  conversations: z.array(z.strictObject({ at: Time.optional(), messages: z.array(MessageSchema).min(1) })).min(1),
  questions: z.array(Question).min(1),
});
const File = z.strictObject({ name: Text.optional(), note: Text.optional(), cases: z.array(WrittenCase).min(1) });

export type WrittenCase = z.infer<typeof WrittenCase>;

/** A file of cases as it is written, before its facts are tied to messages. */
export function checkCases(value: unknown): z.infer<typeof File> {
  return check(value, File);
}

export function parseWritten(text: string): unknown {
  // Cases are often written by a model, and saved with its code fence.
  const bare = text
    .replace(/\r\n?/g, "\n")
    .trimEnd()
    .replace(/^\s*```\w*(\n[\s\S]*)```$/, "$1");
  if (bare === "") throw new Error("it is empty. docs/lab.md shows how to write cases");
  return parseJsonOrYaml(bare);
}

function parseJsonOrYaml(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.length > MAX_YAML_CHARACTERS) throw new Error("a file over 20 MB must be valid JSON", { cause: error });
    // Every value stays text, or `answer: 1.10` would become 1.1.
    return parseYaml(text, { schema: "failsafe", customTags: ["null"], logLevel: "error" });
  }
}
