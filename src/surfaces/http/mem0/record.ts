import { MemvouchError } from "../../../domain/errors.ts";
import type { Metadata } from "../../../domain/message.ts";
import type { ListedMemory } from "../../../engine/read/listing.ts";
import { entityOf } from "./account.ts";
import type { Entities } from "./requests.ts";

/** What is kept under the metadata key `mem0`. `id` is set on an update, and names the memory that was first added. */
export type Tags = Omit<Entities, "user_id"> & { readonly id?: string };

/** What a listing and a search result have in common. */
export type Shown = Pick<
  ListedMemory,
  "id" | "text" | "kind" | "status" | "sources" | "metadata" | "observedAt" | "learnedAt" | "expiresAt"
>;

export interface Mem0Record {
  readonly id: string;
  readonly memory: string;
  readonly created_at: string;
  readonly [field: string]: unknown;
}

export function mem0TagsOf({ metadata }: { metadata?: Metadata }): Tags {
  return (metadata?.mem0 ?? {}) as Tags;
}

export function ownMetadataOf({ metadata: { mem0: _tags, ...own } = {} }: Shown): Metadata {
  return own;
}

/** The id that a memory keeps through its updates. */
export function lastingId(memory: Pick<Shown, "id" | "metadata">): string {
  return mem0TagsOf(memory).id ?? memory.id;
}

/** mem0's routes name a memory by its id alone, so the id carries the subject. */
export function publicId(subject: string, id: string): string {
  return `${id}~${Buffer.from(subject).toString("base64url")}`;
}

export function noSuchMemory(): MemvouchError {
  return new MemvouchError("NOT_FOUND", "There is no memory with this id. Use an id from add, search or getAll.");
}

export function addressOf(given: string): { subject: string; id: string } {
  const [id = "", encoded = ""] = given.split("~");
  const subject = Buffer.from(encoded, "base64url").toString();
  if (id === "" || subject === "" || publicId(subject, id) !== given) throw noSuchMemory();
  return { subject, id };
}

/** The text of an update can be cut into several memories. To mem0's clients they are still one. */
export function versionsOf<T extends Shown>(memories: readonly T[]): [T, ...T[]][] {
  const versions = new Map<string, [T, ...T[]]>();
  for (const memory of memories) {
    const key = `${lastingId(memory)} ${memory.sources[0]?.id}`;
    const parts = versions.get(key);
    if (parts) parts.push(memory);
    else versions.set(key, [memory]);
  }
  return [...versions.values()];
}

export function textOf(parts: readonly Shown[]): string {
  return parts.map(({ text }) => text).join(" ");
}

export function toRecord(subject: string, parts: readonly [Shown, ...Shown[]]): Mem0Record {
  const [first] = parts;
  const { type, name } = entityOf(subject);
  const { agent_id = null, app_id = null, run_id = null } = mem0TagsOf(first);
  return {
    id: publicId(subject, lastingId(first)),
    memory: textOf(parts),
    user_id: type === "user" ? name : null,
    agent_id,
    app_id,
    run_id,
    session_id: run_id,
    role: first.sources[0]?.channel,
    metadata: ownMetadataOf(first),
    categories: [...new Set(parts.map(({ kind }) => kind))],
    lifecycle_state: first.status === "current" ? "active" : first.status,
    created_at: first.observedAt,
    updated_at: first.learnedAt,
    expiration_date: first.expiresAt?.slice(0, 10) ?? null,
  };
}
