import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";

/** The hub tags a large file with its SHA-256, and a small one with its Git object id. */
export function isChecksum(tag: string): boolean {
  return /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(tag);
}

export async function fileMatchesChecksum(path: string, checksum: string): Promise<boolean> {
  const hash =
    checksum.length === 40 ? createHash("sha1").update(`blob ${(await stat(path)).size}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex") === checksum;
}
