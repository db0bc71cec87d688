import { digestOf } from "../util/digest.ts";

/** Whose memory it is. Nothing is read or written outside one. */
export interface Scope {
  /** Leads every key in the store. Being a digest, it can outlive the name of an erased subject. */
  readonly key: string;
  readonly tenant: string;
  /** Absent once the subject has been erased. */
  readonly subject?: string;
}

export const DEFAULT_TENANT = "default";

const TENANT_PART = 11;
const SUBJECT_PART = 16;

/** The key is a digest of the tenant and one of the subject, so either can be checked or kept without the other's name. */
export function scopeOf(tenant: string, subject: string): Scope {
  return { key: tenantPart(tenant) + digestOf(subject).slice(0, SUBJECT_PART), tenant, subject };
}

/** The same subject's scope in another tenant. */
export function inTenant({ key, subject }: Scope, tenant: string): Scope {
  return { key: tenantPart(tenant) + key.slice(TENANT_PART), tenant, subject };
}

export function keyFitsNames({ key, tenant, subject }: Scope): boolean {
  return subject === undefined ? key.startsWith(tenantPart(tenant)) : key === scopeOf(tenant, subject).key;
}

function tenantPart(tenant: string): string {
  return digestOf(tenant).slice(0, TENANT_PART);
}
