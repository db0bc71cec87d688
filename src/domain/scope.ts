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

export function scopeOf(tenant: string, subject: string): Scope {
  const digest = createHash("sha256").update(JSON.stringify([tenant, subject]));
  return { key: digest.digest("base64url").slice(0, 22), tenant, subject };
}
