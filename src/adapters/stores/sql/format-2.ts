import { sql as raw } from "kysely";
import { INDEXING_SETTING } from "../../../ports/store.ts";
import type { Dialect, Sql } from "./database.ts";

/**
 * Gives the indexes their tables. The engine fills them as it opens the store. Every write of an earlier release names the column
 * `epoch`, so one that is still running can store nothing from here on.
 */
export async function addIndexes(sql: Sql, dialect: Dialect): Promise<void> {
  const { schema } = sql;
  await schema.alterTable("scopes").renameColumn("epoch", "erased").execute();
  await schema.alterTable("scopes").addColumn("floor", "double precision").execute();
  // Earlier releases knew an embedder's scale by its name, and a replay has to decide as they did.
  const floor = raw<number>`case when lower(embedder) like '%minilm%' or lower(embedder) like '%mpnet%' then 0 end`;
  await sql.updateTable("scopes").set({ floor, erased: raw`seq` }).execute();

  await schema.dropIndex("memories_by_version").execute();
  await schema.alterTable("memories").dropColumn("version").execute();
  await schema
    .createIndex("memories_held")
    .on("memories")
    .column("scope")
    .where(raw<boolean>`outcome = 'held'`)
    .execute();
  await schema.createIndex("ledger_by_id").on("ledger").columns(["scope", "id"]).execute();
  await schema
    .createIndex("ledger_by_ref")
    .on("ledger")
    .columns(["scope", "ref_digest"])
    .where("ref_digest", "is not", null)
    .execute();
  await schema
    .createTable("lists")
    .addColumn("scope", "text", (column) => column.notNull())
    .addColumn("key", "bigint", (column) => column.notNull())
    .addColumn("chunk", "integer", (column) => column.notNull())
    .addColumn("width", "integer", (column) => column.notNull())
    .addColumn("padding", dialect.bytes)
    .addColumn("bytes", dialect.bytes, (column) => column.notNull())
    .addPrimaryKeyConstraint("lists_key", ["scope", "key", "chunk"])
    .modifyEnd(dialect.keyedTable)
    .execute();
  if (await sql.selectFrom("scopes").select("scope").limit(1).executeTakeFirst())
    await sql.insertInto("settings").values({ name: INDEXING_SETTING, value: "from " }).execute();
}
