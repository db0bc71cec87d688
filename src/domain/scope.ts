import { createHash } from "node:crypto";

/** Whose memory it is. Nothing is read or written outside one. */
export interface Scope {
  /** Leads every key in the store. Being a digest, it can outlive the name of an erased subject. */
  readonly key: string;
  readonly tenant: string;
  /** Absent once the subject has been erased. */
  readonly subject?: string;
}

export const DEFAULT_TENANT = "default";

function digestOf(names: readonly string[], length: number): string {
  return createHash("sha256").update(JSON.stringify(names)).digest("base64url").slice(0, length);
}

/** The key starts with a digest of the tenant, so it can be held to its tenant even when the subject's name is gone. */
export function scopeOf(tenant: string, subject: string): Scope {
  return { key: digestOf([tenant], 11) + digestOf([tenant, subject], 16), tenant, subject };
}

export function keyFitsNames({ key, tenant, subject }: Scope): boolean {
  return subject === undefined ? key.startsWith(digestOf([tenant], 11)) : key === scopeOf(tenant, subject).key;
}
