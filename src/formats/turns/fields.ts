import { isRecord } from "../../util/reply-json.ts";

export type JsonObject = { readonly [key: string]: unknown };

export function objectOf(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A string or number as trimmed text, unless it is blank. */
export function labelOf(value: unknown): string | undefined {
  return (typeof value === "string" || typeof value === "number") && String(value).trim() !== ""
    ? String(value).trim()
    : undefined;
}

/** One spelling for "createdAt", "created_at" and "Created At (UTC)". */
export function plainKey(key: string): string {
  const folded = /^[\w ]*$/.test(key)
    ? key
    : key
        .slice(0, 100)
        .normalize("NFKD")
        .replace(/\(.*\)/, "");
  return folded.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** A record's values, looked up by lists of plain keys in order of preference. */
export class Fields {
  readonly #values = new Map<string, unknown>();

  constructor(record: JsonObject) {
    for (const [key, value] of Object.entries(record)) this.#values.set(plainKey(key), value);
  }

  has(keys: readonly string[]): boolean {
    return keys.some((key) => this.#values.has(key));
  }

  /** The first value that is not null or blank. */
  value(keys: readonly string[]): unknown {
    for (const key of keys) {
      const value = this.#values.get(key);
      if (value !== undefined && value !== null && value !== "") return value;
    }
    return undefined;
  }

  label(keys: readonly string[]): string | undefined {
    return labelOf(this.value(keys));
  }
}
