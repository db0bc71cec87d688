import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type ApiKey, KEY_ROLES } from "../../domain/api-key.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { ownerSchema, parseInput } from "../../domain/input.ts";
import { DEFAULT_TENANT } from "../../domain/scope.ts";
import { toIso } from "../../domain/time.ts";
import { sha256 } from "../../util/digest.ts";
import type { Engine } from "../engine.ts";

export const keyOptionsSchema = z.strictObject({
  role: z.enum(KEY_ROLES).describe("What it may do"),
  name: ownerSchema
    .optional()
    .describe("Who holds it, as reviews and the audit trail will show (default: its role and id)"),
  tenant: ownerSchema.default(DEFAULT_TENANT),
  subject: ownerSchema.optional(),
});
export type KeyOptions = z.input<typeof keyOptionsSchema>;

/** The result is the only place where the key itself ever appears. */
export async function createKey(engine: Engine, input: KeyOptions): Promise<ApiKey & { key: string }> {
  const options = parseInput(keyOptionsSchema, input, "key");
  const id = randomBytes(6).toString("hex");
  const key = `mv_${randomBytes(32).toString("base64url")}`;
  const record = { id, ...options, name: options.name ?? `${options.role}-${id}`, createdAt: toIso(engine.now()) };
  // A key is 256 random bits, so a fast hash guards it as well as a slow one would.
  await engine.store.keys.add(record, sha256(key));
  return { key, ...record };
}

export async function authenticate(engine: Engine, key: string): Promise<ApiKey | undefined> {
  const record = await engine.store.keys.byDigest(sha256(key));
  return record?.revokedAt === undefined ? record : undefined;
}

export async function listKeys(engine: Engine): Promise<{ items: ApiKey[] }> {
  return { items: await engine.store.keys.list() };
}

export async function revokeKey(engine: Engine, id: string): Promise<ApiKey> {
  const key = (await listKeys(engine)).items.find((known) => known.id === id);
  if (!key)
    throw new MemvouchError(
      "NOT_FOUND",
      `There is no key with the id ${JSON.stringify(id)}. List the keys to see their ids.`,
    );
  const revokedAt = key.revokedAt ?? toIso(engine.now());
  await engine.store.keys.revoke(id, revokedAt);
  return { ...key, revokedAt };
}
