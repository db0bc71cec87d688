import type { Run } from "../../../domain/audit.ts";
import type { Entry, SealedEntry } from "../../../domain/entry.ts";
import type { Head } from "../../../ports/store.ts";
import type { Tables } from "./tables.ts";

export function toHead({
  subject,
  seq,
  hash,
  built,
  version,
  erased,
  embedder,
  dimensions,
  floor,
}: Tables["scopes"]): Head {
  const vectors =
    embedder === null || dimensions === null ? undefined : { embedder, dimensions, floor: floor ?? undefined };
  return { subject: subject ?? undefined, seq, hash, built, version, erased, vectors };
}

export function entryFromRow(row: Omit<Tables["ledger"], "scope" | "salt" | "digest" | "hash">): Entry {
  return {
    seq: row.seq,
    id: row.id,
    type: row.type,
    recordedAt: row.recorded_at,
    refDigest: row.ref_digest ?? undefined,
    payload: row.payload ?? undefined,
  };
}

export function toSealedEntry(row: Tables["ledger"]): SealedEntry {
  return { ...entryFromRow(row), salt: row.salt ?? undefined, digest: row.digest, hash: row.hash };
}

export function toRun({ id, at, detail, words }: Tables["runs"]): Run {
  return { id, at, ...JSON.parse(detail), words: words === null ? undefined : JSON.parse(words) };
}
