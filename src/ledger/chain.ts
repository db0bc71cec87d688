import { randomBytes } from "node:crypto";
import type { Event, SealedEntry } from "../domain/entry.ts";
import type { Json } from "../domain/message.ts";
import type { Scope } from "../domain/scope.ts";
import type { Instant } from "../domain/time.ts";
import { digestOf, sha256 } from "../util/digest.ts";

/** An entry that has no place in a chain yet. */
export type LooseEntry = Omit<SealedEntry, "seq" | "hash">;

export function digestOfRef(ref: Json): string {
  return digestOf(ref).slice(0, 22);
}

export function digestOfPayload(salt: string, payload: string): string {
  return sha256(salt + payload);
}

/** Covers the payload only through its salted digest, so the chain still holds once payload and salt are gone. */
export function entryHash(scope: Scope, previousHash: string, entry: Omit<SealedEntry, "hash">): string {
  const { seq, id, type, recordedAt, refDigest = "", digest } = entry;
  return digestOf([scope.key, previousHash, seq, id, type, recordedAt, refDigest, digest]);
}

export function toEntry(event: Event, recordedAt: Instant): LooseEntry {
  const random = randomBytes(24);
  const salt = random.toString("base64url", 8);
  const payload = JSON.stringify(event.payload);
  const ref = event.type === "evidence" && !event.payload.standsFor ? event.payload.ref : undefined;
  return {
    id: random.toString("hex", 0, 8),
    type: event.type,
    recordedAt,
    refDigest: ref === undefined ? undefined : digestOfRef(ref),
    payload,
    salt,
    digest: digestOfPayload(salt, payload),
  };
}

/** Chains entries onto the end of a ledger. */
export function seal(
  scope: Scope,
  end: Pick<SealedEntry, "seq" | "hash">,
  entries: readonly LooseEntry[],
): SealedEntry[] {
  let { seq, hash } = end;
  return entries.map((entry) => {
    seq += 1;
    hash = entryHash(scope, hash, { ...entry, seq });
    return { ...entry, seq, hash };
  });
}
