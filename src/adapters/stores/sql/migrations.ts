import type { ColumnDefinitionBuilder } from "kysely";
import { MemvouchError } from "../../../domain/errors.ts";
import type { Sql, VectorColumn } from "./database.ts";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

async function createTables({ schema }: Sql, vectors: VectorColumn): Promise<void> {
  await schema
    .createTable("settings")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "text", required)
    .execute();
  await schema
    .createTable("scopes")
    .addColumn("scope", "text", (column) => column.primaryKey())
    .addColumn("tenant", "text", required)
    .addColumn("subject", "text")
    .addColumn("seq", "bigint", required)
    .addColumn("hash", "text", required)
    .addColumn("built", "bigint", required)
    .addColumn("version", "bigint", required)
    .addColumn("epoch", "bigint", required)
    .addColumn("embedder", "text")
    .addColumn("dimensions", "integer")
    .execute();
  await schema
    .createTable("ledger")
    .addColumn("scope", "text", required)
    .addColumn("seq", "bigint", required)
    .addColumn("id", "text", required)
    .addColumn("type", "text", required)
    .addColumn("recorded_at", "bigint", required)
    .addColumn("ref_digest", "text")
    .addColumn("payload", "text")
    .addColumn("salt", "text")
    .addColumn("digest", "text", required)
    .addColumn("hash", "text", required)
    .addPrimaryKeyConstraint("ledger_key", ["scope", "seq"])
    .execute();
  await schema
    .createTable("memories")
    .addColumn("scope", "text", required)
    .addColumn("seq", "bigint", required)
    .addColumn("start", "integer", required)
    .addColumn("version", "bigint", required)
    .addColumn("outcome", "text", required)
    .addColumn("detail", "text", required)
    .addColumn("embedding", vectors.type)
    .addPrimaryKeyConstraint("memories_key", ["scope", "seq", "start"])
    .execute();
  await schema.createIndex("memories_by_version").on("memories").columns(["scope", "version"]).execute();
  await schema
    .createTable("runs")
    .addColumn("scope", "text", required)
    .addColumn("id", "text", required)
    .addColumn("at", "bigint", required)
    .addColumn("detail", "text", required)
    .addColumn("words", "text")
    .addPrimaryKeyConstraint("runs_key", ["scope", "id"])
    .execute();
  await schema.createIndex("runs_by_time").on("runs").columns(["scope", "at"]).execute();
  await schema
    .createTable("usage")
    .addColumn("scope", "text", required)
    .addColumn("memory", "text", required)
    .addColumn("uses", "bigint", required)
    .addColumn("used_at", "bigint", required)
    .addPrimaryKeyConstraint("usage_key", ["scope", "memory"])
    .execute();
  await schema
    .createTable("requests")
    .addColumn("scope", "text", required)
    .addColumn("id", "text", required)
    .addColumn("fingerprint", "text", required)
    .addColumn("at", "bigint", required)
    .addColumn("state", "text", required)
    .addColumn("reply", "text")
    .addPrimaryKeyConstraint("requests_key", ["scope", "id"])
    .execute();
  await schema.createIndex("requests_by_time").on("requests").columns(["scope", "at"]).execute();
  await schema
    .createTable("keys")
    .addColumn("digest", "text", (column) => column.primaryKey())
    .addColumn("id", "text", required)
    .addColumn("name", "text", required)
    .addColumn("role", "text", required)
    .addColumn("tenant", "text", required)
    .addColumn("subject", "text")
    .addColumn("created_at", "text", required)
    .addColumn("revoked_at", "text")
    .execute();
}

/** A store's format version is the number of these that it has been through. Released ones are never edited. */
const MIGRATIONS = [createTables];

export const FORMAT_VERSION = MIGRATIONS.length;

export function refuseNewer(version: number, name: string): void {
  if (version <= FORMAT_VERSION) return;
  throw new MemvouchError(
    "STORE_NEWER",
    `${name} is in format ${version}, and this memvouch reads up to ${FORMAT_VERSION}. Upgrade memvouch to open it.`,
  );
}

/** Brings a store up from a version. The caller holds the lock on the schema, and records the new version. */
export async function migrate(sql: Sql, from: number, vectors: VectorColumn): Promise<void> {
  for (const migration of MIGRATIONS.slice(from)) await migration(sql, vectors);
}
