/** "agent" is a memory that a model wrote for itself, as opposed to something that it said. */
export const ROLES = ["user", "assistant", "tool", "system", "document", "agent"] as const;
export type Role = (typeof ROLES)[number];

/** How the ref of a rule from the user's own file begins. Like a passage, it lasts as long as its file has it. */
export const RULE_REF = "rule#";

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
  /** A label such as "health", on top of those that the gate finds. Policy says who may recall it. */
  readonly classification?: string;
  /** The purposes that it may be recalled for. Any, by default. */
  readonly purposes?: readonly string[];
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
  /** Names a record, such as "order/17". A later message with the same role, origin and key replaces this one. */
  readonly key?: string;
}

/** A message as chat APIs write it. Of a list of parts the text is kept, and a tool's data is kept as JSON. */
export interface ApiMessage extends Omit<Message, "content"> {
  readonly content: string | object | null;
}

export function isJsonObject(value: Json | undefined): value is Metadata {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
