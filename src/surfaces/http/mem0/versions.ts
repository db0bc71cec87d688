import { MemvouchError } from "../../../domain/errors.ts";
import type { ListedMemory } from "../../../engine/read/listing.ts";
import type { Account } from "./account.ts";
import {
  addressOf,
  lastingId,
  type Mem0Record,
  mem0TagsOf,
  noSuchMemory,
  ownMetadataOf,
  publicId,
  textOf,
  toRecord,
  versionsOf,
} from "./record.ts";
import { type Update, unsupported } from "./requests.ts";

type Version = [ListedMemory, ...ListedMemory[]];

/** What an id stands for: the memory that was added, and each update of it. */
export interface Lineage {
  readonly subject: string;
  readonly id: string;
  /** Oldest first. */
  readonly versions: readonly Version[];
  readonly latest: Version;
}

export async function lineageOf(account: Account, given: string): Promise<Lineage> {
  const { subject, id: named } = addressOf(given);
  const added = await account.call("get", subject, { id: named }).catch((error: MemvouchError) => {
    if (error.code !== "NOT_FOUND") throw error;
  });
  // A repeated statement has two ids, and both resolve to the first.
  const id = added && !mem0TagsOf(added).id ? added.id : named;
  const updates = await account.memories(subject, { metadata: { mem0: { id } }, shelves: undefined });
  const isServed = added && added.status !== "held" && added.status !== "rejected";
  const versions = [...(isServed ? [[added] as Version] : []), ...versionsOf(updates).reverse()];
  const latest = versions.at(-1);
  if (!latest) throw noSuchMemory();
  return { subject, id, versions, latest };
}

export function lineageRecord({ subject, versions, latest }: Lineage): Mem0Record {
  return { ...toRecord(subject, latest), created_at: (versions[0] ?? latest)[0].observedAt };
}

/** Every version, those that later messages brought about included. */
export async function lineageHistory(account: Account, { subject, id, versions, latest }: Lineage): Promise<object[]> {
  const { items } = await account.call("history", subject, { id: latest[0].id });
  const others = items.filter((item) => !versions.flat().some((part) => part.id === item.id));
  const all = [...versions, ...versionsOf(others)].sort(([a], [b]) => a.observedAt.localeCompare(b.observedAt));
  return all.map((parts, index) => {
    const { user_id, role, memory, categories, metadata, created_at, updated_at } = toRecord(subject, parts);
    const before = all[index - 1];
    return {
      id: parts[0].id,
      memory_id: publicId(subject, id),
      input: [{ role, content: memory }],
      old_memory: before ? textOf(before) : null,
      new_memory: memory,
      event: before ? "UPDATE" : "ADD",
      ...{ user_id, categories, metadata, created_at, updated_at },
    };
  });
}

export async function update(account: Account, { subject, id, latest }: Lineage, change: Update): Promise<void> {
  const [first, ...rest] = latest;
  if (change.expiration_date === null && first.expiresAt)
    throw unsupported("clearing expiration_date", "Give a later date");
  // New text has the user's trust. An update without text keeps the old trust, so that relabelling cannot raise it.
  const role = change.text === undefined ? first.trust : "user";
  if (role !== "user" && role !== "agent")
    throw unsupported("an update without text of what the assistant or a document said", "Give the text too");
  const { promoted, held, rejected } = await account.call("correct", subject, {
    id: first.id,
    text: change.text ?? textOf(latest),
    role,
    at: change.timestamp,
    expiresAt: change.expiration_date ?? undefined,
    session: first.sources[0]?.session,
    metadata: { ...(change.metadata ?? ownMetadataOf(first)), mem0: { ...mem0TagsOf(first), id } },
  });
  if (promoted.length === 0) {
    const outcome = held.length > 0 ? "held for review" : "rejected";
    const reason = (held[0] ?? rejected[0])?.reason;
    throw new MemvouchError("CONFLICT", `The new text was ${outcome} (${reason}), so the memory is as it was.`);
  }
  // A correction replaces only one memory, so the version's other parts are archived.
  for (const part of rest) await account.call("archive", subject, { id: part.id });
}

/** Erases every version under the id, or an earlier one would come back. `linked` adds what it had superseded. */
export async function eraseLineage(
  account: Account,
  { subject, id, versions, latest }: Lineage,
  linked: boolean,
): Promise<number> {
  const { items } = linked ? await account.call("history", subject, { id: latest[0].id }) : { items: [] };
  const older = items.filter(
    (item) => lastingId(item) !== id && item.status === "superseded" && item.observedAt <= latest[0].observedAt,
  );
  // The latest is erased last, so that an interruption does not make an older version current again.
  for (const memory of [...older, ...versions.flat()]) {
    const { held } = await account.call("forget", subject, { memory: memory.id });
    // mem0's clients read any success as a completed deletion, so one that is held for review has to be an error.
    if (held)
      throw new MemvouchError("FORBIDDEN", "The policy has sent this erasure to review. Ask a reviewer to decide it.");
  }
  return older.length;
}
