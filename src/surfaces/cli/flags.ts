import { InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

function flagName(field: string): string {
  return `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function toNumber(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text))) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

function toJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`Give JSON, quoted for the shell, as in '{"team":"ops"}'.`);
  }
}

function toList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => item.trim())];
}

/** The flag for one field of an input. Defaults and checks are left to the schema. */
function flagFor(
  field: string,
  { type, items, enum: choices, default: fallback, description = "" }: JsonSchema,
): Option {
  const flag = flagName(field);
  const item = items as JsonSchema | undefined;
  const options = choices ?? item?.enum;
  const help = description + (options ? `: ${options.join(", ")}` : "") + (fallback ? ` (default: ${fallback})` : "");
  if (type === "boolean") return new Option(flag, description);
  if (type === "integer" || type === "number") return new Option(`${flag} <number>`, help).argParser(toNumber);
  if (type === "string") return new Option(`${flag} <value>`, help);
  if (item?.type === "string") return new Option(`${flag} <a,b>`, help).argParser(toList);
  return new Option(`${flag} <json>`, help).argParser(toJson);
}

export function flagsFor(input: z.ZodObject, except: readonly string[] = []): Option[] {
  const { properties = {} } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  return Object.entries(properties)
    .filter(([field]) => !except.includes(field))
    .map(([field, schema]) => flagFor(field, schema as JsonSchema));
}

/** Checks a command's input, and speaks of a field as the flag that the user typed. */
export function parseFlags<Input extends z.ZodObject>(
  schema: Input,
  given: unknown,
  positional: readonly string[] = [],
): z.output<Input> {
  try {
    return parseInput(schema, given, "");
  } catch (error) {
    const { code, message } = error as MemvouchError;
    const named = message.replace(/^\.(\w+)/, (_, field: string) =>
      positional.includes(field) ? field : flagName(field),
    );
    throw new MemvouchError(
      code,
      named.replace(/^: (.)/, (_, first: string) => first.toUpperCase()),
    );
  }
}
