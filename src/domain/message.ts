export const ROLES = ["user", "assistant", "tool", "system", "document"] as const;
export type Role = (typeof ROLES)[number];

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** The caller's own labels. They can be filtered on, and never decide ownership or trust. */
export type Metadata = { readonly [key: string]: Json };

/** What a message can be labelled with, on its own or together with the rest of its call. */
export interface Labels {
  /** The conversation that it belongs to. */
  readonly session?: string;
  /** The tool, URL or file that it came from. */
  readonly origin?: string;
  readonly metadata?: Metadata;
  /** ISO time after which it is no longer recalled. */
  readonly expiresAt?: string | Date;
}

export interface Message extends Labels {
  readonly role: Role;
  readonly content: string;
  /** The speaker. */
  readonly name?: string;
  /** When it was said, in ISO 8601. Now, by default. */
  readonly at?: string | Date;
  /** The caller's id for it. A message whose ref is known is not stored again. */
  readonly ref?: string;
}
