export const KEY_ROLES = ["agent", "app", "reviewer", "admin"] as const;
export type KeyRole = (typeof KEY_ROLES)[number];

/** Who is on the other end of a surface, and how far they reach. */
export interface Caller {
  /** Stands on the ledger and in the audit trail for what this caller does. */
  readonly name: string;
  readonly role: KeyRole;
  readonly tenant: string;
  /** Set for a caller that is bound to one subject. */
  readonly subject?: string;
}

export interface ApiKey extends Caller {
  readonly id: string;
  readonly createdAt: string;
  readonly revokedAt?: string;
}
