import { type ColumnDefinitionBuilder, sql as raw } from "kysely";
import type { Dialect, Sql } from "./database.ts";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** The first storage format. */
export async function createTables({ schema }: Sql, { vectors }: Dialect): Promise<void> {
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
    .addColumn("claimed_until", "bigint", required)
    .execute();
  await schema.createIndex("scopes_unbuilt").on("scopes").column("scope").where(raw<boolean>`built < seq`).execute();
  await schema.createIndex("scopes_by_tenant").on("scopes").columns(["tenant", "scope"]).execute();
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
    .createTable("tallies")
    .addColumn("scope", "text", required)
    .addColumn("day", "integer", required)
    .addColumn("name", "text", required)
    .addColumn("bucket", "integer", required)
    .addColumn("count", "bigint", required)
    .addColumn("total", "double precision", required)
    .addPrimaryKeyConstraint("tallies_key", ["scope", "day", "name", "bucket"])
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
