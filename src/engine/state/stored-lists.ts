import { type Place, type Posting, Postings, seqOf } from "../../indexing/postings.ts";
import type { Chunk, Transaction } from "../../ports/store.ts";
import { hashOf } from "../../util/digest.ts";
import { groupBy } from "../../util/group-by.ts";
import { pace } from "../../util/pace.ts";
import { type Edits, listName } from "./lists.ts";

/** A list is stored in chunks, each for a stretch of the ledger, so that a write touches little of it. */
const ENTRIES_PER_CHUNK = 1024;
/** Every message adds to the list of units, and its postings are wide. */
const ENTRIES_PER_UNIT_CHUNK = 64;
const UNITS = listName("unit");

/** The store knows a list by a hash of its name, so its indexes hold no word of anyone's. */
export const keyOf = hashOf;

function chunkOf(name: string, seq: number): number {
  return Math.floor(seq / (name === UNITS ? ENTRIES_PER_UNIT_CHUNK : ENTRIES_PER_CHUNK));
}

/** The chunks of one list, which may come in any order. */
export function joined(chunks: readonly Chunk[]): Postings {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.bytes.length, 0));
  let end = 0;
  for (const chunk of chunks.toSorted((a, b) => a.chunk - b.chunk)) {
    bytes.set(chunk.bytes, end);
    end += chunk.bytes.length;
  }
  return new Postings(chunks[0]?.width, new Int32Array(bytes.buffer));
}

interface Part extends Pick<Chunk, "key" | "chunk"> {
  readonly changes: readonly (readonly [Place, Posting | undefined])[];
  readonly isAppended: boolean;
}

/** Stores edits. `isNew` says that a list can have nothing at a place or after it, which spares reading the chunk. */
export async function storeEdits(
  transaction: Transaction,
  edits: Edits,
  isNew: (name: string, place: Place) => boolean,
): Promise<void> {
  const parts: Part[] = [];
  for (const [name, changes] of edits) {
    const key = keyOf(name);
    for (const [chunk, some] of groupBy(changes, ([place]) => chunkOf(name, seqOf(place))))
      parts.push({ key, chunk, changes: some, isAppended: some.every(([place]) => isNew(name, place)) });
    if (parts.length % 256 === 0) await pace();
  }
  const [appended, replaced] = [parts.filter((part) => part.isAppended), parts.filter((part) => !part.isAppended)];
  const stored = groupBy(await transaction.chunks(replaced), ({ key, chunk }) => `${key} ${chunk}`);
  const edited = ({ key, chunk, changes }: Part): Chunk => {
    const list = joined(stored.get(`${key} ${chunk}`) ?? []);
    for (const [place, posting] of changes) list.set(place, posting);
    return {
      key,
      chunk,
      width: list.width,
      bytes: new Uint8Array(list.numbers.buffer, 0, 4 * list.width * list.length),
    };
  };
  await transaction.putChunks(
    appended.map(edited).filter(({ bytes }) => bytes.length > 0),
    "append",
  );
  await transaction.putChunks(replaced.map(edited), "replace");
}
