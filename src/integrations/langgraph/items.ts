import { createHash, randomUUID } from "node:crypto";
import { getTextAtPath, type Item, type PutOperation } from "@langchain/langgraph-checkpoint";
import { LIMITS } from "../../domain/limits.ts";
import type { Metadata, Note, NoteAddress, ScopedMemory } from "../../index.ts";

export interface ItemOptions {
  /** Whose words the values are. A model's, by default. Say "user" only if you store the user's words as they came. */
  readonly role?: "agent" | "user";
  /** The fields that a query looks in, or false for none. All text, by default. */
  readonly index?: false | readonly string[];
}

const LABEL = "langgraph";
const COLLECTION = `memvouch/${LABEL}`;

/** An item as a note holds it. */
interface Kept {
  readonly namespace: string[];
  readonly key: string;
  readonly value: Item["value"];
  readonly createdAt?: string;
  /** Marks this version's note and its text, so that they are erased together. */
  readonly session: string;
  /** The namespace and then the key, as labels, which are never redacted. Older notes lack them. */
  readonly [LABEL]?: Record<number, string>;
}

export interface StoredItem {
  readonly item: Item;
  readonly session: string;
}

function addressOf(namespace: readonly string[], key: string): NoteAddress {
  return {
    collection: COLLECTION,
    key: createHash("sha256")
      .update(JSON.stringify([namespace, key]))
      .digest("base64url"),
  };
}

function fromNote(note: Note): StoredItem {
  const { value, createdAt = note.at, session, ...kept } = note.value as unknown as Kept;
  const namespace = kept.namespace.map((label, index) => kept[LABEL]?.[index + 1] ?? label);
  const key = kept[LABEL]?.[namespace.length + 1] ?? kept.key;
  return { item: { namespace, key, value, createdAt: new Date(createdAt), updatedAt: new Date(note.at) }, session };
}

/** A sentence stands alone. A word or two need the name of their field to mean anything. */
function linesOf(value: unknown, field?: string): string[] {
  if (Array.isArray(value)) return value.flatMap((inner) => linesOf(inner, field));
  if (typeof value === "object" && value !== null)
    return Object.entries(value).flatMap(([key, inner]) => linesOf(inner, key));
  if (typeof value !== "string" || value.trim() === "") return [];
  return [field && value.trim().split(/\s+/, 3).length < 3 ? `${field.replaceAll("_", " ")}: ${value}` : value];
}

/** Metadata that every item under a namespace matches. */
export function namespaceMetadata(namespace: readonly string[]): Metadata {
  return { [LABEL]: Object.fromEntries(["", ...namespace].entries()) };
}

export async function getItem(scope: ScopedMemory, namespace: string[], key: string): Promise<Item | null> {
  const note = await scope.notes.get(addressOf(namespace, key));
  return note ? fromNote(note).item : null;
}

export async function listItems(scope: ScopedMemory): Promise<StoredItem[]> {
  return (await scope.notes.list(COLLECTION)).items.map(fromNote);
}

/** Sets the note. An item keeps the time at which it was first put. */
async function swap(scope: ScopedMemory, address: NoteAddress, kept: Kept | null): Promise<void> {
  for (;;) {
    const note = await scope.notes.get(address);
    if (!note && !kept) return;
    const createdAt = note && fromNote(note).item.createdAt.toISOString();
    const value = kept && ({ ...kept, createdAt } as unknown as Metadata);
    try {
      await scope.notes.set({ ...address, value, session: kept?.session, ifVersion: note?.version ?? 0 });
      return;
    } catch (error) {
      if ((error as { code?: string }).code !== "CONFLICT") throw error;
    }
  }
}

/** Erases every version but the current one, so that a retry also finishes what a failed call left. */
async function eraseReplaced(scope: ScopedMemory, address: NoteAddress): Promise<void> {
  const { items } = await scope.notes.versions(address);
  const current = await scope.notes.get(address);
  for (const note of items)
    if (note.version !== current?.version) await scope.forget({ session: fromNote(note).session });
}

/** The value is kept as a note, so it reads back whatever the gate says. Its text goes before the gate. */
export async function putItem(scope: ScopedMemory, put: PutOperation, options: ItemOptions): Promise<void> {
  const { namespace, key, value, index = options.index } = put;
  const session = `${LABEL}:${randomUUID()}`;
  await swap(
    scope,
    addressOf(namespace, key),
    value === null ? null : { namespace, key, value, session, ...namespaceMetadata([...namespace, key]) },
  );
  await eraseReplaced(scope, addressOf(namespace, key));
  if (value === null || index === false) return;
  const lines = index ? index.flatMap((path) => getTextAtPath(value, path)) : linesOf(value);
  const content = lines.join("\n").slice(0, LIMITS.messageCharacters);
  if (content.trim() === "") return;
  const labels = { session, origin: "agent:langgraph", metadata: namespaceMetadata(namespace), wait: true };
  await scope.remember({ role: options.role ?? "agent", content }, labels);
  // If another writer has replaced this version meanwhile, it could not yet erase this text, so that is done here.
  const now = await scope.notes.get(addressOf(namespace, key));
  if (!now || fromNote(now).session !== session) await scope.forget({ session });
}
