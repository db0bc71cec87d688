import { createHash } from "node:crypto";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}

/** The digest of a value's JSON, in which the parts of a list cannot run into one another. */
export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value));
}

/** 48 bits of a text's digest, as a number. */
export function hashOf(text: string): number {
  return createHash("sha256").update(text).digest().readUIntBE(0, 6);
}
