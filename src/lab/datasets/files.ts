import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse as parseCsv } from "csv-parse/sync";
import { z } from "zod";
import { MemvouchError, messageOf } from "../../domain/errors.ts";

/** Just under the longest string that Node can hold. LongMemEval's S split takes 280 MB. */
const MAX_FILE_BYTES = 500_000_000;
const MAX_DEPTH = 6;

/** The files under a directory whose path, less any `.gz`, ends as the pattern says. There is at least one. */
export function findFiles(directory: string, pattern: RegExp, description: string): [string, ...string[]] {
  const found = walk(directory, MAX_DEPTH).filter((path) => pattern.test(plainPath(path)));
  const [first, ...rest] = found
    .filter((path) => !(path.endsWith(".gz") && found.includes(path.slice(0, -3))))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  if (first) return [first, ...rest];
  throw new MemvouchError(
    "NOT_FOUND",
    `There is no ${description} under ${directory}. docs/benchmarks.md says where to get each data set.`,
  );
}

export function plainPath(path: string): string {
  return path.replaceAll("\\", "/").replace(/\.gz$/, "");
}

function walk(directory: string, depth: number): string[] {
  if (depth === 0 || !existsSync(`${directory}/.`)) return [];
  return readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = join(directory, entry.name);
      return entry.isFile() ? [path] : [...(entry.isDirectory() ? [] : [path]), ...walk(path, depth - 1)];
    });
}

export function readText(path: string): string {
  return reading(path, () => {
    const raw = readFileSync(path);
    const bytes = raw[0] === 0x1f && raw[1] === 0x8b ? gunzipSync(raw, { maxOutputLength: MAX_FILE_BYTES }) : raw;
    if (bytes.length > MAX_FILE_BYTES) throw new Error("it is over 500 MB; split it");
    return decode(bytes);
  });
}

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text; save it as UTF-8");
  }
}

export function readJsonFile<T>(path: string, schema: z.ZodType<T>): T {
  const text = readText(path);
  return reading(path, () => check(JSON.parse(text), schema));
}

export function readJsonLines<T>(path: string, schema: z.ZodType<T>): T[] {
  return readText(path)
    .split("\n")
    .flatMap((line, i) =>
      line.trim() ? [reading(`${path}, line ${i + 1}`, () => check(JSON.parse(line), schema))] : [],
    );
}

export function readCsvFile<T>(path: string, schema: z.ZodType<T>): T[] {
  const text = readText(path);
  return reading(path, () => check(parseCsv(text, { columns: true, skip_empty_lines: true }), z.array(schema)));
}

export function check<T>(value: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, 3);
  throw new Error(
    problems.map(({ path, message }) => `${z.core.toDotPath(path) || "top level"}: ${message}`).join("; "),
  );
}

/** Names the file in whatever goes wrong while it is read. */
export function reading<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof MemvouchError) throw cause;
    throw new MemvouchError("UNREADABLE_FILE", `Cannot read ${place}: ${messageOf(cause)}`, { cause });
  }
}
